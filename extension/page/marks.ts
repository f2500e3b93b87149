// The marks of one check in one frame, from the reading of its text until they are cleared.
import type { Mark, PageState } from "../protocol";
import { contains, type Span, spanOf } from "../result/span";
import type { MarkStyle } from "../settings";
import { type Anchor, follow, locate } from "./anchors";
import { Painter } from "./painter";
import { scrollTo } from "./scroll";
import type { Placement, Surface } from "./surface";
import { Tooltip } from "./tooltip";

// A burst of changes is read once; a page that is slow to read is read less often.
const SETTLE_MS = 60;
const REST_PER_READING_TIME = 10;
// With less than this share of the checked text left, the page is showing something else.
const LEAST_SHARE_LEFT = 0.3;
// What is left of a different text is stray words and spaces, not stretches of this length.
const SHORTEST_STRETCH = 30;
// A line's rectangle hugs its letters; the pointer between two marked lines is still on the mark.
const LINE_REACH = 1.5;

export interface Anchored {
  surface: Surface;
  /** The surface's text when the anchors were made. */
  surfaceText: string;
  anchors: Anchor[];
}

interface Listeners {
  clicked(span: Span): void;
  changed(state: PageState): void;
}

export class Marks {
  readonly #stop = new AbortController();
  readonly #painter = new Painter();
  readonly #tooltip = new Tooltip();
  readonly #surface: Surface;
  readonly #original: Anchor[];
  readonly #originalText: string;
  #surfaceText: string;
  #anchors: Anchor[];
  #state: PageState = "intact";
  #marks: Mark[] = [];
  #drawn: (Placement & { mark: Mark })[] = [];
  #current: Span | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #rest = SETTLE_MS;

  constructor(
    anchored: Anchored,
    private readonly listeners: Listeners,
  ) {
    this.#surface = anchored.surface;
    this.#surfaceText = this.#originalText = anchored.surfaceText;
    this.#anchors = this.#original = anchored.anchors;
    const { signal } = this.#stop;
    const options = { signal, capture: true, passive: true };
    this.#surface.watch(() => this.#refreshSoon(), signal);
    addEventListener("mousemove", (event) => this.#hover(event), options);
    addEventListener("click", (event) => this.#click(event), options);
    for (const type of ["scroll", "keydown", "mousedown", "mouseout"]) {
      addEventListener(type, () => this.#tooltip.hide(), options);
    }
  }

  paint(marks: Mark[], style: MarkStyle): PageState {
    this.#marks = marks;
    this.#current = null;
    this.#painter.setStyle(style);
    this.#refresh();
    return this.#state;
  }

  reveal(span: Span, scroll: boolean): void {
    this.#current = span;
    this.#refresh();
    const first = this.#drawn.find(({ mark }) => contains(span, mark)) ?? this.#place(span);
    if (first && scroll) void scrollTo(first);
  }

  onPage(): boolean {
    this.#refresh();
    return this.#state !== "gone";
  }

  clear(): void {
    this.#stop.abort();
    clearTimeout(this.#timer);
    this.#painter.erase();
    this.#tooltip.hide();
  }

  #refreshSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const started = performance.now();
      this.#refresh();
      this.#rest = Math.max(SETTLE_MS, (performance.now() - started) * REST_PER_READING_TIME);
    }, this.#rest);
  }

  /** Offsets are never trusted: the page is read again, and only unchanged text keeps its marks. */
  #refresh(): void {
    const now = this.#surface.read();
    if (now !== this.#surfaceText) this.#followEdit(now);
    this.#drawn = this.#marks.flatMap((mark) => {
      const placement = this.#place(mark);
      return placement ? [{ ...placement, mark }] : [];
    });
    if (this.#marks.length === 0) this.#painter.erase();
    else this.#draw();
  }

  #followEdit(now: string): void {
    // The very same text can come back, after a spinner or an undo.
    this.#anchors =
      now === this.#originalText ? this.#original : follow(this.#anchors, this.#surfaceText, now);
    this.#surfaceText = now;
    let state: PageState = "intact";
    if (!this.#original.every((anchor) => locate(this.#anchors, anchor))) {
      const stretches = this.#anchors.filter(({ start, end }) => end - start >= SHORTEST_STRETCH);
      state = lengthOf(stretches) < lengthOf(this.#original) * LEAST_SHARE_LEFT ? "gone" : "edited";
    }
    // Another student's essay may share a sentence with this one, but not its verdict.
    if (state === "gone") this.#anchors = [];
    if (state !== this.#state) this.listeners.changed(state);
    this.#state = state;
  }

  #draw(): void {
    const current = this.#current;
    for (const label of ["ai", "unsure"] as const) {
      this.#painter.draw(
        label,
        this.#drawn.filter(({ mark }) => mark.label === label),
      );
    }
    this.#painter.draw(
      "current",
      this.#drawn.filter(({ mark }) => current && contains(current, mark)),
    );
  }

  #place(span: Span): Placement | null {
    const onPage = locate(this.#anchors, span);
    return onPage && this.#surface.place(onPage);
  }

  #hover(event: MouseEvent): void {
    const hit = event.buttons === 0 && this.#markAt(event);
    if (hit) this.#tooltip.show(hit.mark.tip, event.clientX, hit.line);
    else this.#tooltip.hide();
  }

  #click(event: MouseEvent): void {
    const hit = this.#markAt(event);
    if (hit) this.listeners.clicked(spanOf(hit.mark));
  }

  #markAt(event: MouseEvent): { mark: Mark; line: DOMRect } | null {
    const { clientX: x, clientY: y } = event;
    for (const { mark, ranges, elements } of this.#drawn) {
      // A mark that is covered, or scrolled out of its box, still has rectangles.
      if (!elements.some((element) => element.matches(":hover"))) continue;
      const lines = ranges.flatMap((range) => Array.from(range.getClientRects()));
      const line = lines.find(
        ({ left, right, top, height }) =>
          x >= left && x <= right && Math.abs(y - top - height / 2) <= (height * LINE_REACH) / 2,
      );
      if (line) return { mark, line };
    }
    return null;
  }
}

function lengthOf(spans: Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0);
}
