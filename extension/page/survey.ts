// Tells the background what this frame offers, when no right-click has said where to look.
import type { ForeignFrame, Scope, Survey } from "../protocol";
import { countWords } from "../result/span";
import { MIN_WORDS } from "../result/wording";
import { elementInUse } from "./flat-tree";

export function survey(): Survey {
  const focused = elementInUse();
  const focusInChildFrame = focused instanceof HTMLIFrameElement;
  return {
    // A selection outlives the focus, but the user has moved on from it.
    scope: focusInChildFrame ? "page" : scopeAround(focused),
    site: origin,
    words: visibleWords(document.body),
    area: innerWidth * innerHeight,
    focused: document.hasFocus(),
    focusInChildFrame,
    foreignFrames: Array.from(document.querySelectorAll("iframe"))
      .filter((frame) => !frame.contentDocument)
      .map((frame) => describe(frame, frame === focused)),
    viewerArea: Math.max(0, ...Array.from(document.querySelectorAll("embed, object"), areaOf)),
  };
}

function scopeAround(focused: Element | null): Scope {
  const field = focused instanceof HTMLTextAreaElement ? focused : null;
  const selected = field?.value.slice(field.selectionStart, field.selectionEnd) ?? String(getSelection());
  if (countWords(selected) > 1) return "selection";
  const editor = focused instanceof HTMLElement && focused.isContentEditable ? focused : null;
  // The cursor often rests in a search or comment box while the essay is elsewhere.
  return (field ? countWords(field.value) : visibleWords(editor)) >= MIN_WORDS ? "field" : "page";
}

function visibleWords(element: HTMLElement | null): number {
  // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden text must not count
  return countWords(element?.innerText ?? "");
}

function describe(frame: HTMLIFrameElement, focused: boolean): ForeignFrame {
  const address = URL.parse(frame.src);
  const named = address?.protocol.startsWith("http") && address.origin !== origin;
  return {
    site: address && named ? address.origin : null,
    focused,
    area: areaOf(frame),
  };
}

function areaOf(element: Element): number {
  return element.clientWidth * element.clientHeight;
}
