// Draws with CSS Custom Highlights, which leave the page's DOM as it is.
import { type MarkLook, markRules } from "../result/mark-style";
import type { MarkStyle } from "../settings";
import type { Placement } from "./surface";

const LOOKS: MarkLook[] = ["unsure", "ai", "current"];

export class Painter {
  // A constructed sheet passes any content security policy, and can be shared with shadow roots.
  readonly #sheet = new CSSStyleSheet();
  readonly #trees = new Set<Document | ShadowRoot>();

  setStyle(style: MarkStyle): void {
    this.#sheet.replaceSync(markRules(style, (look) => `::highlight(inktrace-${look})`));
  }

  draw(look: MarkLook, placements: Placement[]): void {
    const highlight = new Highlight();
    highlight.priority = LOOKS.indexOf(look);
    for (const { ranges, elements } of placements) {
      for (const range of ranges) highlight.add(range);
      for (const element of elements) this.#styleTree(element.getRootNode());
    }
    this.#styleTree(document);
    CSS.highlights.set(`inktrace-${look}`, highlight);
  }

  erase(): void {
    for (const look of LOOKS) CSS.highlights.delete(`inktrace-${look}`);
    for (const tree of this.#trees) {
      const index = tree.adoptedStyleSheets.indexOf(this.#sheet);
      if (index >= 0) tree.adoptedStyleSheets.splice(index, 1);
    }
    this.#trees.clear();
  }

  #styleTree(tree: Node): void {
    if (!(tree instanceof Document || tree instanceof ShadowRoot)) return;
    if (!tree.adoptedStyleSheets.includes(this.#sheet)) tree.adoptedStyleSheets.push(this.#sheet);
    this.#trees.add(tree);
  }
}
