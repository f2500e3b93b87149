// Runs each tab's second opinion. It is kept beside the tab's result, and never alters it.
import { Backend } from "../client/backend";
import type { Consistency, Result } from "../client/schema";
import { ProblemError, problemOf } from "../problem";
import type { Opinion } from "../protocol";
import type { Span } from "../result/span";
import { loadSettings } from "../settings";
import { keepAlive } from "./keep-alive";
import type { Store } from "./store";

export class Opinions {
  readonly #running = new Map<number, AbortController>();

  constructor(private readonly store: Store) {}

  async ask(tabId: number, passage: Span | null): Promise<void> {
    const check = this.store.get(tabId);
    if (!check?.reading || !check.judgement) return;
    const { result, leaveOut } = check.judgement;
    const question = {
      text: check.reading.text,
      strictness: result.strictness,
      leaveOut,
      opinion: { passage },
    };
    this.#running.get(tabId)?.abort();
    const controller = new AbortController();
    this.#running.set(tabId, controller);
    const show = (opinion: Opinion) => {
      if (!controller.signal.aborted) this.store.update(tabId, check.id, { opinion });
    };
    try {
      show({ passage, activity: { step: "judging", progress: null } });
      const backend = new Backend((await loadSettings()).port);
      const answer = backend.check(question, controller.signal, (activity) => show({ passage, activity }));
      show({ passage, consistency: consistencyOf(await keepAlive(answer)) });
    } catch (error) {
      show({ passage, problem: problemOf(error) });
    } finally {
      if (this.#running.get(tabId) === controller) this.#running.delete(tabId);
    }
  }

  drop(tabId: number): void {
    this.#running.get(tabId)?.abort();
    const check = this.store.get(tabId);
    if (check?.opinion) this.store.update(tabId, check.id, { opinion: null });
  }
}

function consistencyOf({ consistency, notices }: Result): Consistency {
  if (consistency) return consistency;
  const notice = notices.find(({ code }) => code === "consistency_failed");
  throw new ProblemError({ code: "refused", message: notice?.message ?? "There is no second opinion." });
}
