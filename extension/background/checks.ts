// Runs each tab's check: read the text, have it judged, draw the marks.
import { browser } from "wxt/browser";
import { Backend } from "../client/backend";
import { askPage } from "../messaging";
import { problemOf } from "../problem";
import type { PageState, TabCheck, Terms, Trigger } from "../protocol";
import { marksOf, passagesOf } from "../result/passages";
import { contains, type Span, spanOf } from "../result/span";
import { loadSettings } from "../settings";
import { capture } from "./capture";
import { keepAlive } from "./keep-alive";
import { Opinions } from "./opinions";
import type { Store } from "./store";

export class Checks {
  readonly #running = new Map<number, AbortController>();

  readonly opinions: Opinions;

  constructor(readonly store: Store) {
    this.opinions = new Opinions(store);
  }

  start(tabId: number, page: Pick<TabCheck, "title" | "url">, trigger: Trigger): void {
    this.#release(tabId);
    this.store.set(tabId, {
      id: crypto.randomUUID(),
      trigger,
      title: page.title,
      url: page.url,
      reading: null,
      activity: { step: "reading" },
      problem: null,
      judgement: null,
      wanted: null,
      page: "intact",
      chosen: null,
      opinion: null,
    });
    void this.run(tabId);
  }

  /** Takes the tab's check from where it stands to a result, on new terms if they are given. */
  async run(tabId: number, terms?: Terms): Promise<void> {
    const check = this.store.get(tabId);
    if (!check) return;
    this.#running.get(tabId)?.abort();
    const controller = new AbortController();
    this.#running.set(tabId, controller);
    try {
      await keepAlive(this.#judge(tabId, check, terms ?? check.wanted, controller.signal));
    } catch (error) {
      if (!controller.signal.aborted)
        this.store.update(tabId, check.id, { activity: null, problem: problemOf(error) });
    } finally {
      if (this.#running.get(tabId) === controller) this.#running.delete(tabId);
    }
  }

  cancel(tabId: number): void {
    const check = this.store.get(tabId);
    if (!check?.activity) return;
    this.#running.get(tabId)?.abort();
    const problem = check.judgement ? null : ({ code: "cancelled" } as const);
    this.store.update(tabId, check.id, { activity: null, problem, wanted: null });
  }

  dismiss(tabId: number): void {
    if (!this.store.get(tabId)) return;
    this.#release(tabId);
    this.store.delete(tabId);
  }

  choose(tabId: number, span: Span): void {
    this.#select(tabId, span, true);
  }

  markClicked(tabId: number, id: string, mark: Span): void {
    const check = this.store.get(tabId);
    if (check?.id !== id || !check.reading || !check.judgement) return;
    const passage = passagesOf(check.reading.text, check.judgement.result).find((run) => contains(run, mark));
    if (passage) this.#select(tabId, spanOf(passage), false);
  }

  /** A result beside another page could be taken for that page's, so it goes when its page does. */
  async dismissIfLeft(tabId: number): Promise<void> {
    const check = this.store.get(tabId);
    if (!check) return;
    // Editors and endless pages change their address and keep their text.
    const frame = frameOf(tabId, check);
    if (frame && (await askPage(frame, "holds", { id: check.id }))) return;
    // The address is hidden once activeTab has lapsed, which also means that the page was left.
    const tab = await browser.tabs.get(tabId).catch(() => null);
    if (this.store.get(tabId)?.id !== check.id) return;
    if (withoutHash(tab?.url ?? null) !== withoutHash(check.url)) this.dismiss(tabId);
    else if (frame) this.store.update(tabId, check.id, { page: "gone" });
  }

  async paint(tabId: number): Promise<void> {
    const style = (await loadSettings()).markStyle;
    const check = this.store.get(tabId);
    const frame = check && frameOf(tabId, check);
    if (!frame || !check.judgement) return;
    const marks = marksOf(check.judgement.result);
    const page: PageState = (await askPage(frame, "paint", { id: check.id, marks, style })) ?? "gone";
    if (page !== check.page) this.store.update(tabId, check.id, { page });
  }

  async #judge(tabId: number, check: TabCheck, wanted: Terms | null, signal: AbortSignal): Promise<void> {
    const update = (change: Partial<TabCheck>) => {
      signal.throwIfAborted();
      this.store.update(tabId, check.id, change);
    };
    const settings = await loadSettings();
    const backend = new Backend(settings.port);
    const terms = wanted ?? { strictness: settings.strictness, leaveOut: [] };

    update({ activity: { step: "reading" }, problem: null, wanted });
    const reading = check.reading ?? (await capture(tabId, check, backend, signal));
    update({ reading, activity: { step: "judging", progress: null } });
    const result = await backend.check({ text: reading.text, ...terms }, signal, (activity) =>
      update({ activity }),
    );
    update({ activity: null, judgement: { result, leaveOut: terms.leaveOut }, wanted: null, chosen: null });
    // It may rest on a sentence that has just been left out.
    if (JSON.stringify(terms.leaveOut) !== JSON.stringify(check.judgement?.leaveOut ?? []))
      this.opinions.drop(tabId);
    await this.paint(tabId);
  }

  #select(tabId: number, span: Span, scroll: boolean): void {
    const check = this.store.get(tabId);
    if (!check) return;
    this.store.update(tabId, check.id, { chosen: span });
    const frame = frameOf(tabId, check);
    if (frame) void askPage(frame, "reveal", { id: check.id, span, scroll });
  }

  #release(tabId: number): void {
    this.opinions.drop(tabId);
    this.#running.get(tabId)?.abort();
    const check = this.store.get(tabId);
    const frame = check && frameOf(tabId, check);
    if (frame) void askPage(frame, "clear", { id: check.id });
  }
}

function frameOf(tabId: number, { reading }: TabCheck): { tabId: number; frameId: number } | null {
  return typeof reading?.frameId === "number" ? { tabId, frameId: reading.frameId } : null;
}

function withoutHash(url: string | null): string | undefined {
  return url?.split("#")[0];
}
