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
// Inktrace's item is last in Firefox's menu. Chromium has Inspect after it.
const MENU_KEYS = { chromium: ["End", "Up", "Return"], firefox: ["End", "Return"] };

export interface Point {
  x: number;
  y: number;
}

export async function xdotool(...words: (string | number)[]): Promise<string> {
  return (await promisify(execFile)(program("xdotool"), words.map(String))).stdout;
}

export async function visibleWindows(): Promise<string[]> {
  const found = await xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").catch(() => "");
  return found.split("\n").filter(Boolean);
}

async function windowOpens(before: string[]): Promise<boolean> {
  for (const deadline = Date.now() + POPUP_LIMIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if ((await visibleWindows()).some((id) => !before.includes(id))) return true;
  }
  return false;
}

/** Right-clicks a point on the screen and chooses Inktrace's item. */
export async function chooseFromMenu(browser: keyof typeof MENU_KEYS, { x, y }: Point): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = await visibleWindows();
    await xdotool("mousemove", Math.round(x), Math.round(y), "click", 3);
    if (!(await windowOpens(before))) continue;
    await sleep(MENU_SETTLE_MS);
    await xdotool("key", "--delay", 60, ...MENU_KEYS[browser]);
    return;
  }
  throw new Error("The context menu did not open.");
}

export async function pressShortcut(): Promise<void> {
  // With no window manager, the keyboard goes to the window under the pointer.
  await xdotool("mousemove", 10, 500, "key", "alt+shift+k");
}
