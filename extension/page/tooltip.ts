// The line that appears over a mark. It is in the page only while the pointer rests on one.
import { forceStyle, showOverlay } from "./overlay";

const GAP_PX = 8;

const LOOK = {
  "max-width": "min(340px, 90vw)",
  padding: "6px 10px",
  // Forced colours drop the background and keep the border.
  border: "1px solid #6b7080",
  "border-radius": "6px",
  background: "#23252e",
  color: "#f6f6f9",
  font: "13px/1.4 system-ui, sans-serif",
};

export class Tooltip {
  #element: HTMLElement | null = null;

  show(text: string, x: number, line: DOMRect): void {
    this.#element ??= showOverlay("inktrace-tip", LOOK);
    const element = this.#element;
    element.role = "tooltip";
    if (element.textContent !== text) element.textContent = text;
    forceStyle(element, { left: "0" });
    const { width, height } = element.getBoundingClientRect();
    const left = Math.min(x - width / 2, document.documentElement.clientWidth - width - GAP_PX);
    const above = line.top - height - GAP_PX;
    forceStyle(element, {
      left: `${Math.max(left, GAP_PX)}px`,
      top: `${above >= 0 ? above : line.bottom + GAP_PX}px`,
    });
  }

  hide(): void {
    this.#element?.remove();
    this.#element = null;
  }
}
