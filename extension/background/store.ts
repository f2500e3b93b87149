// Each tab's check. Session storage is memory that outlives this script, which the browser ends
// when idle; it is never written to disk, and goes when the browser closes.
import { browser } from "wxt/browser";
import { tellPanels } from "../messaging";
import type { Opinion, TabCheck } from "../protocol";

export class Store {
  readonly #checks = new Map<number, TabCheck>();

  static async open(): Promise<Store> {
    const store = new Store();
    const saved = await browser.storage.session.get<Record<string, TabCheck>>(null);
    for (const [tabId, check] of Object.entries(saved)) {
      // Work that was in flight ended with the script that ran it.
      const ended = check.activity && ({ activity: null, problem: { code: "interrupted" } } as const);
      const opinion: Opinion | null =
        check.opinion && "activity" in check.opinion
          ? { passage: check.opinion.passage, problem: { code: "interrupted" } }
          : check.opinion;
      store.#checks.set(Number(tabId), { ...check, ...ended, opinion });
    }
    return store;
  }

  get(tabId: number): TabCheck | null {
    return this.#checks.get(tabId) ?? null;
  }

  tabIds(): number[] {
    return [...this.#checks.keys()];
  }

  set(tabId: number, check: TabCheck): void {
    this.#checks.set(tabId, check);
    tellPanels("checkChanged", { tabId, check });
    // Over the quota, the check lasts only as long as this script; an older copy must not come back.
    browser.storage.session
      .set({ [tabId]: check })
      .catch(() => browser.storage.session.remove(String(tabId)));
  }

  /** Does nothing if another check has taken the tab since `id` began. */
  update(tabId: number, id: string, change: Partial<TabCheck>): void {
    const check = this.get(tabId);
    if (check?.id === id) this.set(tabId, { ...check, ...change });
  }

  delete(tabId: number): void {
    this.#checks.delete(tabId);
    tellPanels("checkChanged", { tabId, check: null });
    void browser.storage.session.remove(String(tabId));
  }
}
