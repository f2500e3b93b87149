// Reads the selection, the focused field or the main text of this frame.
import type { PageReading, Scope } from "../protocol";
import { countWords, intersection, type Span } from "../result/span";
import { MIN_WORDS } from "../result/wording";
import { compose } from "./anchors";
import { FieldSurface } from "./field-surface";
import { elementInUse, focusedElement } from "./flat-tree";
import { exportAddress, readExport } from "./google-docs";
import { mainBlocks } from "./main-text";
import type { Anchored } from "./marks";
import { type Block, type PageText, readPageText } from "./page-text";
import { containerOf, currentSelection, selectedSpan } from "./selection";
import { ContentSurface } from "./surface";

// A canvas over this share of the window is the page's content rather than a chart in it.
const CANVAS_EDITOR_SHARE = 0.3;

interface Found {
  text: string;
  anchored?: Anchored;
}

export async function read(scope: Scope): Promise<{ reading: PageReading; anchored?: Anchored }> {
  if (document.contentType === "application/pdf") return { reading: "pdf" };
  const address = exportAddress(new URL(location.href));
  if (address && scope === "page") return { reading: await readExport(address) };

  const found = { selection: readSelection, field: readField, page: readMainText }[scope]();
  const text = found?.text ?? "";
  if (scope === "page" && countWords(text) < MIN_WORDS && hasLargeCanvas()) {
    return { reading: { problem: { code: "canvas" } } };
  }
  if (!text.trim()) return { reading: { problem: { code: "no_text" } } };
  return { reading: { text, source: scope, markable: !!found?.anchored }, anchored: found?.anchored };
}

function readSelection(): Found | null {
  const focused = focusedElement();
  if (focused instanceof HTMLTextAreaElement && focused.selectionStart < focused.selectionEnd) {
    return fromTextArea(focused, { start: focused.selectionStart, end: focused.selectionEnd });
  }
  const selected = currentSelection();
  if (!selected) return null;
  const root = containerOf(selected);
  const page = readPageText(root);
  const span = selectedSpan(page, selected);
  const blocks = page.blocks.flatMap((block) => {
    const part = span && intersection(block, span);
    return part ? [{ ...block, ...part }] : [];
  });
  return fromContent(root, page, blocks);
}

// A right-click focuses the field under the pointer.
function readField(): Found | null {
  const focused = elementInUse();
  if (focused instanceof HTMLTextAreaElement) {
    return fromTextArea(focused, { start: 0, end: focused.value.length });
  }
  // Plain text only: a password is never read.
  if (focused instanceof HTMLInputElement) return focused.type === "text" ? { text: focused.value } : null;
  if (!(focused instanceof HTMLElement && focused.isContentEditable)) return null;
  const page = readPageText(focused);
  return fromContent(focused, page, page.blocks);
}

function readMainText(): Found | null {
  if (!document.body) return null;
  const page = readPageText(document.body);
  return fromContent(document.body, page, mainBlocks(page));
}

function fromTextArea(field: HTMLTextAreaElement, span: Span): Found {
  const { text, anchors } = compose(field.value, [{ ...span, kind: "prose" }]);
  return { text, anchored: { surface: new FieldSurface(field), surfaceText: field.value, anchors } };
}

function fromContent(root: Element, page: PageText, blocks: Block[]): Found {
  const { text, anchors } = compose(page.text, blocks);
  return { text, anchored: { surface: new ContentSurface(root, page), surfaceText: page.text, anchors } };
}

function hasLargeCanvas(): boolean {
  const least = innerWidth * innerHeight * CANVAS_EDITOR_SHARE;
  const canvases = Array.from(document.querySelectorAll("canvas"));
  return canvases.some((canvas) => canvas.clientWidth * canvas.clientHeight > least);
}
