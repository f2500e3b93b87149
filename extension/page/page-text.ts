// Turns part of a page into plain text, and remembers which node each character came from.
import { intersection, type Span } from "../result/span";
import { childrenOf } from "./flat-tree";
import { hidesItsText, isLeftOut } from "./hidden";

export type BlockKind = "prose" | "heading" | "quotation" | "code";

export interface Block extends Span {
  kind: BlockKind;
}

/** Characters that stand, one for one, in `node` from `offset` on. */
export interface Piece extends Span {
  node: Text;
  offset: number;
}

export interface PageText {
  text: string;
  blocks: Block[];
  pieces: Piece[];
}

export const BLOCK_GAP = "\n\n";
// A run of words with single spaces between them, or the white space that a browser collapses.
const RUNS = /([^ \t\r\n\f]+(?: [^ \t\r\n\f]+)*)|[ \t\r\n\f]+/g;

export function readPageText(root: Element): PageText {
  const writer = new Writer();
  visit(root, "prose", writer);
  return { text: writer.text, blocks: writer.blocks, pieces: writer.pieces };
}

/** One range for each text node under a span, so that what was left out between them stays unmarked. */
export function rangesOf({ pieces }: PageText, span: Span): Range[] {
  const ranges: Range[] = [];
  for (const piece of pieces) {
    if (piece.start >= span.end) break;
    const part = piece.end > span.start && intersection(piece, span);
    if (!part) continue;
    let range = ranges.at(-1);
    if (range?.endContainer !== piece.node) {
      range = new Range();
      range.setStart(piece.node, piece.offset + part.start - piece.start);
      ranges.push(range);
    }
    range.setEnd(piece.node, piece.offset + part.end - piece.start);
  }
  return ranges;
}

function visit(element: Element, outerKind: BlockKind, writer: Writer): void {
  const style = getComputedStyle(element);
  if (isLeftOut(element, style)) return;
  if (element.localName === "br") {
    writer.breakLine();
    return;
  }
  const kind = outerKind === "prose" ? kindOf(element) : outerKind;
  const separate = separatorOf(element, style, writer);
  let hidden: boolean | undefined;
  separate();
  for (const child of childrenOf(element)) {
    if (child instanceof Element) visit(child, kind, writer);
    if (!(child instanceof Text)) continue;
    hidden ??= hidesItsText(element, style);
    if (!hidden) writer.write(child, kind, style.whiteSpaceCollapse !== "collapse");
  }
  separate();
}

function kindOf(element: Element): BlockKind {
  if (element.matches('h1, h2, h3, h4, h5, h6, [role="heading"]')) return "heading";
  if (element.localName === "blockquote") return "quotation";
  // A bare <pre> is how browsers and grading pages show an essay handed in as plain text.
  return element.matches("pre:has(code)") ? "code" : "prose";
}

function separatorOf(element: Element, style: CSSStyleDeclaration, writer: Writer): () => void {
  const inline = /^(inline|contents|ruby|math)/.test(style.display);
  // A floated span is a drop cap, and positioned spans are the lines of a document viewer.
  if (inline || (element.localName === "span" && style.cssFloat !== "none")) return () => {};
  if (element.localName === "span" && style.position === "absolute") return () => writer.space(null);
  return () => writer.endBlock();
}

class Writer {
  text = "";
  readonly blocks: Block[] = [];
  readonly pieces: Piece[] = [];
  #block: Block | null = null;
  // White space waits here until more text follows it in the same block.
  #gap = "";
  #gapOrigin: { node: Text; offset: number } | null = null;

  write(node: Text, kind: BlockKind, keepsWhiteSpace: boolean): void {
    if (keepsWhiteSpace) {
      if (this.#block || node.data.trim()) this.#append(node, 0, node.data, kind);
      return;
    }
    for (const run of node.data.matchAll(RUNS)) {
      if (run[1]) this.#append(node, run.index, run[1], kind);
      else this.space({ node, offset: run.index });
    }
  }

  space(origin: { node: Text; offset: number } | null): void {
    if (this.#gap) return;
    this.#gap = " ";
    this.#gapOrigin = origin;
  }

  breakLine(): void {
    this.#gap = this.#gap.includes("\n") ? BLOCK_GAP : "\n";
    this.#gapOrigin = null;
  }

  endBlock(): void {
    this.#block = null;
  }

  #append(node: Text, offset: number, content: string, kind: BlockKind): void {
    if (!this.#block) {
      if (this.text) this.text += BLOCK_GAP;
      this.#block = { kind, start: this.text.length, end: this.text.length };
      this.blocks.push(this.#block);
    } else if (this.#gap && this.#gapOrigin) {
      this.#addPiece(this.#gapOrigin.node, this.#gapOrigin.offset, this.#gap);
    } else {
      this.text += this.#gap;
    }
    this.#gap = "";
    this.#addPiece(node, offset, content);
    this.#block.end = this.text.length;
  }

  #addPiece(node: Text, offset: number, content: string): void {
    this.pieces.push({ node, offset, start: this.text.length, end: this.text.length + content.length });
    this.text += content;
  }
}
