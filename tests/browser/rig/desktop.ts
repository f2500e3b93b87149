// The real pointer and keyboard. Only these grant activeTab, as they do for a user.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { program } from "./programs";

const POLL_MS = 100;
const POPUP_LIMIT_MS = 10_000;
// A menu is on the screen a moment before it takes keys.
const MENU_SETTLE_MS = 300;
const ATTEMPTS = 4;
// Inktrace's item is last in Firefox's menu. Chromium has Inspect after it, and View page source too
// when nothing is selected.
const MENU_KEYS = {
  chromium: ["End", "Up", "Return"],
  chromiumPage: ["End", "Up", "Up", "Return"],
  firefox: ["End", "Return"],
};
export type Menu = keyof typeof MENU_KEYS;
// Where Allow is in Chromium's permission prompt. How far down depends on the fonts.
const ALLOW_BUTTON = { x: 868, ys: [230, 255, 280] };

export interface Point {
  x: number;
  y: number;
}

export async function xdotool(...words: (string | number)[]): Promise<string> {
  return (await promisify(execFile)(program("xdotool"), words.map(String))).stdout;
}

async function visibleWindows(): Promise<string[]> {
  const found = await xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").catch(() => "");
  return found.split("\n").filter(Boolean);
}

/** A menu is a window of its own. */
async function newWindow(before: string[]): Promise<string | null> {
  for (const deadline = Date.now() + POPUP_LIMIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const opened = (await visibleWindows()).find((id) => !before.includes(id));
    if (opened) return opened;
  }
  return null;
}

/** Right-clicks a point on the screen and chooses Inktrace's item. */
export async function chooseFromMenu(menu: Menu, { x, y }: Point): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = await visibleWindows();
    await xdotool("mousemove", Math.round(x), Math.round(y), "click", 3);
    if (!(await newWindow(before))) continue;
    await sleep(MENU_SETTLE_MS);
    await xdotool("key", "--delay", 60, ...MENU_KEYS[menu]);
    return;
  }
  throw new Error("The context menu did not open.");
}

export async function pressShortcut(): Promise<void> {
  // With no window manager, the keyboard goes to the window under the pointer.
  await xdotool("mousemove", 10, 500, "key", "alt+shift+k");
}

/** The prompt ignores clicks at first, so call this until the permission is there. */
export async function clickAllow(): Promise<void> {
  for (const y of ALLOW_BUTTON.ys) await xdotool("mousemove", ALLOW_BUTTON.x, y, "click", 1);
}
