// Functions that run inside a test page. Each stands alone, since it is sent there as source.
import type { Point } from "./desktop";

/** The characters under a highlight, one string for each range. */
export function highlighted(name: string): string[] {
  const value = document.querySelector("textarea")?.value ?? "";
  return Array.from(CSS.highlights.get(name) ?? [], (range) =>
    range instanceof Range ? range.toString() : value.slice(range.startOffset, range.endOffset),
  );
}

/** Selects all of an element's text, or from `skip` characters into it. */
export function selectContents(element: Element, skip = 0): void {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const first = walker.nextNode() as Text;
  let last = first;
  while (walker.nextNode()) last = walker.currentNode as Text;
  getSelection()?.setBaseAndExtent(first, skip, last, last.length);
}

/** A point on an element's first line, in the pixels of its own frame. */
export function firstLine(element: Element): Point {
  const box = element.getBoundingClientRect();
  return { x: box.left + 120, y: box.top + 14 };
}

/** Where Chromium's viewport starts on the screen. The window is at the screen's left edge. */
export function viewportOrigin(): Point {
  return { x: screenX, y: screenY + outerHeight - innerHeight * devicePixelRatio };
}
