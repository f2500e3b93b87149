// Ties the text that was sent to the text on the page, and keeps the tie through edits.
import { diffArrays } from "diff";
import { contains, intersection, type Span, textOf } from "../result/span";
import { BLOCK_GAP, type Block, type BlockKind } from "./page-text";

/** A span of one text whose characters stand unchanged, `shift` further on, in another. */
export interface Anchor extends Span {
  shift: number;
}

// The backend reads structure as Markdown, and skips these blocks with their reason.
const WRAPPERS: Record<BlockKind, [string, string]> = {
  prose: ["", ""],
  heading: ["# ", ""],
  quotation: ["> ", ""],
  code: ["```\n", "\n```"],
};
// A diff costs the square of this. Past it the text was replaced rather than edited.
const MOST_CHANGED_TOKENS = 400;
const TOKENS = /[\p{L}\p{N}]+|[\s\S]/gu;

/** The text to send for some blocks of a page. */
export function compose(pageText: string, blocks: Block[]): { text: string; anchors: Anchor[] } {
  // Someone who selects nothing but a quotation wants it judged.
  const onlyQuoted = blocks.every((block) => block.kind === "quotation" || block.kind === "heading");
  const anchors: Anchor[] = [];
  let text = "";
  for (const block of blocks) {
    const kind = onlyQuoted && block.kind === "quotation" ? "prose" : block.kind;
    const [before, after] = WRAPPERS[kind];
    const content = textOf(pageText, block);
    text += (text && BLOCK_GAP) + before;
    const anchor = {
      start: text.length,
      end: text.length + content.length,
      shift: block.start - text.length,
    };
    const previous = anchors.at(-1);
    if (previous?.shift === anchor.shift && previous.end + BLOCK_GAP.length === anchor.start) {
      previous.end = anchor.end;
    } else {
      anchors.push(anchor);
    }
    // A prefix covers one line only.
    text += (kind === "heading" || kind === "quotation" ? content.replaceAll("\n", " ") : content) + after;
  }
  return { text, anchors };
}

/** Where a span of the sent text is on the page; null once an edit has touched it. */
export function locate(anchors: Anchor[], span: Span): Span | null {
  const anchor = anchors.find((candidate) => contains(candidate, span));
  return anchor ? shifted(span, anchor.shift) : null;
}

/** The anchors that remain when the page's text changes from `before` to `after`. */
export function follow(anchors: Anchor[], before: string, after: string): Anchor[] {
  const unchanged = unchangedParts(before, after);
  return anchors.flatMap((anchor) =>
    unchanged.flatMap((part) => {
      const kept = intersection(anchor, shifted(part, -anchor.shift));
      return kept ? [{ ...kept, shift: anchor.shift + part.shift }] : [];
    }),
  );
}

function shifted({ start, end }: Span, shift: number): Span {
  return { start: start + shift, end: end + shift };
}

function unchangedParts(before: string, after: string): Anchor[] {
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;

  const headLength = lengthOf(old.slice(0, head));
  const parts = [{ start: 0, end: headLength, shift: 0 }];
  const middles = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)] as const;
  let position = headLength;
  let shift = 0;
  for (const change of diffArrays(...middles, { maxEditLength: MOST_CHANGED_TOKENS }) ?? []) {
    const length = lengthOf(change.value);
    if (change.added) shift += length;
    else if (change.removed) shift -= length;
    else parts.push({ start: position, end: position + length, shift });
    if (!change.added) position += length;
  }
  const tailStart = before.length - lengthOf(old.slice(old.length - tail));
  parts.push({ start: tailStart, end: before.length, shift: after.length - before.length });
  return parts;
}

function tokensOf(text: string): string[] {
  // Editors swap spaces and no-break spaces as one types beside them.
  return text.replaceAll("\u00a0", " ").match(TOKENS) ?? [];
}

function lengthOf(tokens: string[]): number {
  return tokens.reduce((sum, token) => sum + token.length, 0);
}
