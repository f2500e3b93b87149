// An invisible copy of a text area's value, laid exactly over it so that it can carry highlights.
import type { Span } from "../result/span";
import { lineage } from "./flat-tree";
import { forceStyle, showOverlay } from "./overlay";

const LAYOUT = `
  font-family font-size font-style font-weight font-stretch font-variant font-kerning font-feature-settings
  font-variation-settings font-size-adjust line-height letter-spacing word-spacing text-align text-indent
  text-transform text-rendering white-space overflow-wrap word-break hyphens tab-size direction
  padding-top padding-right padding-bottom padding-left`
  .trim()
  .split(/\s+/);

export class Mirror {
  readonly #frame = showOverlay("inktrace-mirror", { overflow: "hidden", "transform-origin": "0 0" });
  readonly #sheet = document.createElement("inktrace-text");
  readonly #text: Text;
  #laidOut = "";
  #request = 0;

  constructor(
    private readonly field: HTMLTextAreaElement,
    value: string,
  ) {
    this.#text = new Text(value);
    this.#frame.ariaHidden = "true";
    forceStyle(this.#sheet, {
      all: "initial",
      display: "block",
      "box-sizing": "border-box",
      color: "transparent",
      "forced-color-adjust": "none",
      "pointer-events": "none",
    });
    this.#sheet.append(this.#text);
    this.#frame.append(this.#sheet);
    this.#track();
  }

  show(value: string): void {
    if (this.#text.data !== value) this.#text.data = value;
  }

  range(span: Span): Range {
    const range = new Range();
    range.setStart(this.#text, span.start);
    range.setEnd(this.#text, span.end);
    return range;
  }

  remove(): void {
    cancelAnimationFrame(this.#request);
    this.#frame.remove();
  }

  // No event tells of every way in which a field can move, so it is measured on each frame.
  #track(): void {
    this.#request = requestAnimationFrame(() => this.#track());
    const { field } = this;
    const box = field.getBoundingClientRect();
    const state = JSON.stringify([
      box,
      field.scrollLeft,
      field.scrollTop,
      field.clientWidth,
      devicePixelRatio,
    ]);
    if (state !== this.#laidOut) this.#layOut(box);
    this.#laidOut = state;
  }

  #layOut(box: DOMRect): void {
    const { field } = this;
    const style = getComputedStyle(field);
    // offsetWidth is rounded, and half a pixel is enough to wrap a line elsewhere.
    const scale = Math.abs(box.width - field.offsetWidth) < 1 ? 1 : box.width / field.offsetWidth;
    const width = box.width / scale - (field.offsetWidth - field.clientWidth);
    const left = box.left + field.clientLeft * scale;
    const top = box.top + Number.parseFloat(style.borderTopWidth) * scale;
    const seen = visibleBox(field);
    const edges = [
      seen.top - top,
      left + width * scale - seen.right,
      top + field.clientHeight * scale - seen.bottom,
      seen.left - left,
    ];
    forceStyle(this.#frame, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${field.clientHeight}px`,
      transform: `scale(${scale})`,
      "clip-path": `inset(${edges.map((edge) => `${Math.max(edge, 0) / scale}px`).join(" ")})`,
    });
    forceStyle(this.#sheet, {
      ...Object.fromEntries(LAYOUT.map((name) => [name, style.getPropertyValue(name)])),
      width: `${width}px`,
      translate: `${-field.scrollLeft}px ${-field.scrollTop}px`,
    });
  }
}

/** The part of the field that its scrolling ancestors leave in view. */
function visibleBox(field: Element): { top: number; right: number; bottom: number; left: number } {
  const boxes = lineage(field)
    .filter((element) => element !== document.body && element !== document.documentElement)
    .filter((element) => element === field || getComputedStyle(element).overflowY !== "visible")
    .map((element) => element.getBoundingClientRect());
  return {
    top: Math.max(...boxes.map((box) => box.top)),
    right: Math.min(...boxes.map((box) => box.right)),
    bottom: Math.min(...boxes.map((box) => box.bottom)),
    left: Math.max(...boxes.map((box) => box.left)),
  };
}
