// A text area, and a way to see in a screenshot that its marks lie on their words.
import { expect } from "@playwright/test";
import { aiSentences } from "./backend";
import { extentOf } from "./pixels";
import { AI, HUMAN } from "./texts";

// Blank lines set the AI paragraph apart, so that it can be scrolled into view alone.
const VALUE = `${HUMAN}${"\n".repeat(30)}${AI}${"\n".repeat(30)}`;
const INK = [0, 0, 0];
// Firefox's marks lie over the letters, and lighten them by up to this much.
const TINT = 50;
// In screen pixels: an underline sits just below its letters, and a line is 30 high.
const SIDEWAYS = 8;
const LINE = 30;

export function fieldPage(): string {
  const style =
    "width: 460px; height: 440px; padding: 9px 13px; border: 3px solid #ddd; outline: none; resize: none; font: bold 14px/20px sans-serif; color: black; caret-color: transparent; scrollbar-color: #ddd #eee";
  return `<textarea spellcheck="false" style="${style}">${VALUE}</textarea>`;
}

interface Driver {
  evaluate(script: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
}

export async function expectUnderlineOnWords(page: Driver): Promise<void> {
  expect((await aiSentences(VALUE)).join(" ")).toContain(AI.slice(-200));
  for (const fromBottom of [570, 535]) {
    await page.evaluate(
      `{ const field = document.querySelector("textarea"); field.scrollTop = field.scrollHeight - field.clientHeight - ${fromBottom}; }`,
    );
    await expect(async () => {
      const screenshot = await page.screenshot();
      const [underline, letters] = [extentOf(screenshot), extentOf(screenshot, INK, TINT)];
      expect(Math.abs(underline.left - letters.left)).toBeLessThan(SIDEWAYS);
      expect(Math.abs(underline.right - letters.right)).toBeLessThan(SIDEWAYS);
      expect(Math.abs(underline.bottom - letters.bottom)).toBeLessThan(LINE / 3);
      expect(underline.top).toBeGreaterThan(letters.top);
    }).toPass({ timeout: 45_000 });
  }
}
