// The essays on the review page, and the queue that reads and judges them one at a time.
import { computed, signal } from "@preact/signals";
import type { Activity, Backend } from "../../client/backend";
import type { Result, Strictness } from "../../client/schema";
import { type Problem, problemOf } from "../../problem";
import type { Span } from "../../result/span";

export interface Essay {
  id: number;
  name: string;
  /** A file until the backend has read it, then its text. */
  content: Blob | string;
  leaveOut: Span[];
  result: Result | null;
  error: string | null;
  /** The error was Inktrace's and not the essay's, so another try may work. */
  retriable?: boolean;
  /** The name of the file in `content`, when this is only one of its essays. */
  foundIn?: string;
  exported: boolean;
}

export class Batch {
  readonly essays = signal<Essay[]>([]);
  readonly assignment = signal("");
  readonly strictness;
  readonly working = signal<{ id: number; activity: Activity } | null>(null);
  /** What has stopped the queue. A fault in one essay does not: it goes in that essay's row. */
  readonly problem = signal<Problem | null>(null);
  readonly openId = signal<number | null>(null);
  readonly waiting = computed(() =>
    this.essays.value.filter((essay) => !essay.result && essay.error === null),
  );
  /** Waiting essays count: new terms put a whole class back to waiting. */
  readonly hasUnexported = computed(() =>
    this.essays.value.some((essay) => essay.error === null && !essay.exported),
  );

  #lastId = 0;
  #running: AbortController | null = null;

  constructor(
    private readonly backend: () => Pick<Backend, "read" | "check">,
    strictness: Strictness,
  ) {
    this.strictness = signal(strictness);
  }

  add(items: { name: string; content: Blob | string }[]): void {
    this.essays.value = [
      ...this.essays.value,
      ...items.map(({ name, content }) => this.#essay(name, content)),
    ];
    if (!this.#running) this.resume();
  }

  remove(ids: number[]): void {
    this.essays.value = this.essays.value.filter((essay) => !ids.includes(essay.id));
    if (this.waiting.value.length === 0 || ids.includes(this.working.value?.id ?? 0)) this.resume();
  }

  /** No row keeps a result from other terms: the table is always one like-for-like comparison. */
  setTerms({ strictness = this.strictness.value, assignment = this.assignment.value }): void {
    if (strictness === this.strictness.value && assignment === this.assignment.value) return;
    this.strictness.value = strictness;
    this.assignment.value = assignment;
    this.#change(() => true, { result: null });
    this.resume();
  }

  setLeaveOut(id: number, leaveOut: Span[]): void {
    this.#change((essay) => essay.id === id, { leaveOut, result: null });
    this.resume();
  }

  retry(id: number): void {
    this.#change((essay) => essay.id === id, { error: null, retriable: false });
    if (!this.#running) this.resume();
  }

  markExported(ids: number[]): void {
    this.#change((essay) => ids.includes(essay.id), { exported: true });
  }

  stop(): void {
    this.#halt({ code: "cancelled" });
  }

  resume(): void {
    this.#halt(null);
    this.#running = new AbortController();
    void this.#work(this.#running.signal);
  }

  #halt(problem: Problem | null): void {
    this.#running?.abort();
    this.#running = null;
    this.working.value = null;
    this.problem.value = problem;
  }

  async #work(signal: AbortSignal): Promise<void> {
    for (let essay = this.#next(); essay; essay = this.#next()) {
      const { id } = essay;
      try {
        await this.#advance(essay, signal);
      } catch (error) {
        if (signal.aborted) return;
        const problem = problemOf(error);
        if (!("message" in problem) || problem.code === "load_failed") return this.#halt(problem);
        this.#change((other) => other.id === id, {
          error: problem.message,
          retriable: problem.code === "unexpected",
        });
      }
      if (signal.aborted) return;
    }
    this.#halt(null);
  }

  /** The essay that is open goes first, since someone is waiting for it. */
  #next(): Essay | undefined {
    const waiting = this.waiting.value;
    return waiting.find((essay) => essay.id === this.openId.value) ?? waiting[0];
  }

  async #advance({ id, name, content, leaveOut, foundIn }: Essay, signal: AbortSignal): Promise<void> {
    const report = (activity: Activity) => {
      if (!signal.aborted) this.working.value = { id, activity };
    };
    if (typeof content === "string") {
      report({ step: "judging", progress: null });
      const terms = { strictness: this.strictness.value, assignment: this.assignment.value, leaveOut };
      const result = await this.backend().check({ text: content, ...terms }, signal, report);
      signal.throwIfAborted();
      this.#change((essay) => essay.id === id, { result, exported: false });
      return;
    }
    report({ step: "reading" });
    const file = foundIn ?? name;
    const documents = await this.backend().read(file, content, signal);
    signal.throwIfAborted();
    const found: Essay[] = documents
      .filter((one) => !foundIn || one.name === name)
      .map((one) =>
        one.error?.code === "internal"
          ? { ...this.#essay(one.name, content, one.error.message), retriable: true, foundIn: file }
          : this.#essay(one.name, one.text ?? "", one.error?.message),
      );
    if (found.length === 0) found.push(this.#essay(name, "", "This file holds no essays."));
    this.essays.value = this.essays.value.flatMap((essay) => (essay.id === id ? found : [essay]));
  }

  #essay(name: string, content: Blob | string, error: string | null = null): Essay {
    return { id: ++this.#lastId, name, content, leaveOut: [], result: null, error, exported: false };
  }

  #change(applies: (essay: Essay) => boolean, change: Partial<Essay>): void {
    this.essays.value = this.essays.value.map((essay) => (applies(essay) ? { ...essay, ...change } : essay));
  }
}
