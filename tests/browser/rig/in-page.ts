// Functions that run inside a test page. Each stands alone, since it is sent there as source.
import type { Point } from "./desktop";

/** The characters under a highlight, one string for each range. */
export function highlighted(name: string): string[] {
  const value = document.querySelector("textarea")?.value ?? "";
  return Array.from(CSS.highlights.get(name) ?? [], (range) =>
    range instanceof Range ? range.toString() : value.slice(range.startOffset, range.endOffset),
  );
}

export function selectContents(element: Element): void {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const first = walker.nextNode() as Text;
  let last = first;
  while (walker.nextNode()) last = walker.currentNode as Text;
  getSelection()?.setBaseAndExtent(first, 0, last, last.length);
}

/** Where Chromium's viewport starts on the screen. The window is at the screen's left edge. */
export function viewportOrigin(): Point {
  return { x: screenX, y: screenY + outerHeight - innerHeight * devicePixelRatio };
}
