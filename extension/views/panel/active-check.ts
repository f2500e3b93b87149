// One panel serves a whole window, and shows the check of whichever tab is in front.
import { signal } from "@preact/signals";
import { browser } from "wxt/browser";
import { askBackground, listen } from "../../messaging";
import type { PanelMessages, TabCheck } from "../../protocol";

export const active = signal<{ tabId: number; check: TabCheck | null } | null>(null);

export async function followActiveTab(): Promise<void> {
  let front: number | undefined;
  const show = async (tabId: number) => {
    front = tabId;
    // The last tab's verdict must not stand beside this one, even for a moment.
    active.value = null;
    const check = await askBackground("getCheck", { tabId });
    // A change that was announced meanwhile is newer than this answer.
    if (front === tabId) active.value ??= { tabId, check };
  };

  listen<keyof PanelMessages>({
    checkChanged(change) {
      if (change.tabId === front) active.value = change;
    },
  });
  const { id: windowId } = await browser.windows.getCurrent();
  browser.tabs.onActivated.addListener((tab) => {
    if (tab.windowId === windowId) void show(tab.tabId);
  });
  const [tab] = await browser.tabs.query({ active: true, windowId });
  if (tab?.id !== undefined && front === undefined) await show(tab.id);
}
