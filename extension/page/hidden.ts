// What a reader of the page does not see as part of its prose.
import { lineage } from "./flat-tree";

const NOT_PROSE = new Set(
  "script style noscript template head button select input textarea svg canvas iframe object video audio rt rp".split(
    " ",
  ),
);
const NOTE_SYMBOLS = /^[\s\d,–*†‡§[\]()-]+$/;
const BRACKETED_NOTE = /^\s*\[[^\]]{1,20}\]\s*$/;
// Text for screen readers is boxed into one pixel, and nobody reads letters under two.
const SMALLEST_VISIBLE_PX = 2;
const TRANSPARENT = "rgba(0, 0, 0, 0)";
const PAPER = "rgb(255, 255, 255)";

/** Whether an element and everything in it is left out. */
export function isLeftOut(element: Element, style: CSSStyleDeclaration): boolean {
  if (NOT_PROSE.has(element.localName) || style.display === "none") return true;
  return isNoteMarker(element) || isFadedOut(style) || isOutOfSight(element, style);
}

/** Whether an element's own text cannot be seen. Its children may undo each of these styles. */
export function hidesItsText(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.visibility !== "visible" || isFolded(element, style)) return true;
  if (Number.parseFloat(style.fontSize) < SMALLEST_VISIBLE_PX) return true;
  return style.color === backdropOf(element);
}

function isNoteMarker(element: Element): boolean {
  if (element.matches('[role="doc-noteref"], [role="doc-backlink"]')) return true;
  if (element.matches('a[href*="#"]')) return BRACKETED_NOTE.test(element.textContent);
  if (element.localName !== "sup") return false;
  const text = element.textContent;
  return NOTE_SYMBOLS.test(text) || BRACKETED_NOTE.test(text) || element.querySelector("a") !== null;
}

function isFadedOut(style: CSSStyleDeclaration): boolean {
  // Many articles fade their paragraphs in as they scroll into view: those are prose.
  return style.opacity === "0" && style.transitionDuration === "0s" && style.animationName === "none";
}

function isOutOfSight(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === "contents") return false;
  if (!element.checkVisibility()) return true;
  const lifted = style.position === "absolute" || style.position === "fixed";
  const clips = style.overflowY !== "visible" && style.display !== "inline" && element !== document.body;
  if (!lifted && !clips) return false;
  const box = element.getBoundingClientRect();
  if (Math.min(box.width, box.height) < SMALLEST_VISIBLE_PX && (clips || style.clip !== "auto")) return true;
  // Scrolling also takes a box off the screen, so the test is on the offset that the page asked for.
  const pushedLeft = Number.parseFloat(style.left) < -box.width && box.right < 0;
  const pushedUp = Number.parseFloat(style.top) < -innerHeight && box.bottom < 0;
  return lifted && (pushedLeft || pushedUp);
}

function isFolded(element: Element, style: CSSStyleDeclaration): boolean {
  return style.contentVisibility === "hidden" || (element instanceof HTMLDetailsElement && !element.open);
}

/** The colour behind an element, or null when it cannot be known. */
function backdropOf(element: Element): string | null {
  for (const ancestor of lineage(element)) {
    const style = getComputedStyle(ancestor);
    // Positioned text is often laid over a picture that is not its ancestor.
    if (style.backgroundImage !== "none") return null;
    if (style.backgroundColor !== TRANSPARENT) return style.backgroundColor;
    if (style.position !== "static" || style.colorScheme.includes("dark")) return null;
  }
  return window === window.top ? PAPER : null;
}
