// A text area. Chromium highlights its value directly; Firefox gets a mirror laid over it.
import type { Span } from "../result/span";
import { Mirror } from "./mirror";
import type { Placement, Surface } from "./surface";

// A script that sets the value fires no event.
const POLL_MS = 250;

export class FieldSurface implements Surface {
  #value: string;
  #mirror: Mirror | null = null;

  constructor(private readonly field: HTMLTextAreaElement) {
    this.#value = field.value;
  }

  read(): string {
    this.#value = this.#current();
    this.#mirror?.show(this.#value);
    return this.#value;
  }

  place(span: Span): Placement {
    const range = this.field.createValueRange?.(span.start, span.end) ?? this.#mirrored().range(span);
    return { ranges: [range], elements: [this.field] };
  }

  watch(changed: () => void, signal: AbortSignal): void {
    this.field.addEventListener("input", changed, { signal });
    const timer = setInterval(() => this.#current() !== this.#value && changed(), POLL_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#mirror?.remove();
    });
  }

  #current(): string {
    return this.field.isConnected ? this.field.value : "";
  }

  #mirrored(): Mirror {
    this.#mirror ??= new Mirror(this.field, this.#value);
    return this.#mirror;
  }
}
