// Finds the user's selection, and the stretch of the page's text that it covers.
import type { Span } from "../result/span";
import { lineage, shadowRootsIn } from "./flat-tree";
import type { PageText, Piece } from "./page-text";

export interface Point {
  node: Node;
  offset: number;
}

export interface Selected {
  start: Point;
  end: Point;
}

export function currentSelection(): Selected | null {
  const [range] = getSelection()?.getComposedRanges({ shadowRoots: shadowRootsIn(document) }) ?? [];
  if (!range || range.collapsed) return null;
  return {
    start: { node: range.startContainer, offset: range.startOffset },
    end: { node: range.endContainer, offset: range.endOffset },
  };
}

/** The element to read and watch: a whole editor, since it replaces its paragraphs, or the nearest block. */
export function containerOf({ start, end }: Selected): Element {
  const aroundEnd = new Set(lineage(end.node));
  const shared = lineage(start.node).filter((element) => aroundEnd.has(element));
  const editor = shared.findLast((element) => element instanceof HTMLElement && element.isContentEditable);
  const block = shared.find((element) => !/^(inline|contents)/.test(getComputedStyle(element).display));
  return editor ?? block ?? document.documentElement;
}

export function selectedSpan({ pieces }: PageText, { start, end }: Selected): Span | null {
  const first = pieces.find((piece) => positionIn(piece, start) < piece.end);
  const last = pieces.findLast((piece) => positionIn(piece, end) > piece.start);
  if (!first || !last) return null;
  const span = { start: positionIn(first, start), end: positionIn(last, end) };
  return span.start < span.end ? span : null;
}

/** Where a point falls in a piece; a point outside it gives the nearer edge. */
function positionIn(piece: Piece, point: Point): number {
  if (point.node !== piece.node) return precedes(point, piece.node) ? piece.start : piece.end;
  return Math.min(Math.max(piece.start + point.offset - piece.offset, piece.start), piece.end);
}

/** Ranges cannot compare across a shadow boundary, so both sides climb to the tree that they share. */
function precedes(point: Point, text: Text): boolean {
  const textSide = withHosts(text);
  for (const node of withHosts(point.node)) {
    const peer = textSide.find((candidate) => candidate.getRootNode() === node.getRootNode());
    if (!peer) continue;
    const caret = new Range();
    caret.setStart(node, node === point.node ? point.offset : 0);
    return caret.comparePoint(peer, 0) >= 0;
  }
  return false;
}

function withHosts(node: Node): Node[] {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? [node, ...withHosts(root.host)] : [node];
}
