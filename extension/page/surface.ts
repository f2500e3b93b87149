// Text that marks can be drawn on: ordinary page content here, a text area in field-surface.ts.
import type { Span } from "../result/span";
import { lineage } from "./flat-tree";
import { type PageText, rangesOf, readPageText } from "./page-text";

type MarkRange = AbstractRange & Pick<Range, "getClientRects">;

/** How a span is drawn, and the elements that it lies in. */
export interface Placement {
  ranges: MarkRange[];
  elements: Element[];
}

export interface Surface {
  /** The text as it stands now. Later spans refer to this text. */
  read(): string;
  place(span: Span): Placement;
  /** Calls back when the text may have changed, until the signal aborts. */
  watch(changed: () => void, signal: AbortSignal): void;
}

const CHANGES = {
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden"],
  subtree: true,
};

export class ContentSurface implements Surface {
  constructor(
    private readonly root: Element,
    private page: PageText,
  ) {}

  read(): string {
    this.page = this.root.isConnected ? readPageText(this.root) : { text: "", blocks: [], pieces: [] };
    return this.page.text;
  }

  place(span: Span): Placement {
    const ranges = rangesOf(this.page, span);
    return { ranges, elements: ranges.flatMap((range) => lineage(range.startContainer).slice(0, 1)) };
  }

  watch(changed: () => void, signal: AbortSignal): void {
    // An observer stops at a shadow boundary. The trees around the root tell when it is removed.
    const nodes = [...lineage(this.root), ...this.page.pieces.map((piece) => piece.node)];
    // A grading page may hide one essay to show the next.
    const holders = new WeakSet<Node>(this.page.pieces.flatMap((piece) => lineage(piece.node)));
    const observer = new MutationObserver((records) => {
      const inside = records.some(({ type, target }) =>
        type === "attributes" ? holders.has(target) : lineage(target).includes(this.root),
      );
      if (inside || !this.root.isConnected) changed();
    });
    for (const tree of new Set(nodes.map((node) => node.getRootNode()))) observer.observe(tree, CHANGES);
    signal.addEventListener("abort", () => observer.disconnect());
  }
}
