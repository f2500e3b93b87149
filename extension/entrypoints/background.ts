import { type Browser, browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { Checks } from "../background/checks";
import { Store } from "../background/store";
import { createMenu, onTrigger } from "../background/triggers";
import { listen } from "../messaging";
import type { BackgroundMessages } from "../protocol";
import { watchSettings } from "../settings";

const tabOf = (sender: Browser.runtime.MessageSender) => sender.tab?.id ?? browser.tabs.TAB_ID_NONE;

export default defineBackground(() => {
  // Listeners must be added at once to wake this script, so each waits for the store by itself.
  const ready = Store.open().then((store) => new Checks(store));

  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    await createMenu();
    if (reason === "install") await browser.tabs.create({ url: browser.runtime.getURL("/welcome.html") });
  });
  browser.runtime.onStartup.addListener(createMenu);

  onTrigger(async (tabId, tab, trigger) => {
    (await ready).start(tabId, { title: tab.title ?? "", url: tab.url ?? null }, trigger);
  });

  browser.tabs.onRemoved.addListener(async (tabId) => (await ready).dismiss(tabId));
  browser.tabs.onUpdated.addListener(async (tabId, { status, url }) => {
    if (status || url) await (await ready).dismissIfLeft(tabId);
  });

  watchSettings(async () => {
    const checks = await ready;
    await Promise.all(checks.store.tabIds().map((tabId) => checks.paint(tabId)));
  });

  listen<keyof BackgroundMessages>({
    getCheck: async ({ tabId }) => (await ready).store.get(tabId),
    retry: async ({ tabId }) => void (await ready).run(tabId),
    judgeAgain: async ({ tabId, terms }) => void (await ready).run(tabId, terms),
    async readAgain({ tabId, ignoreForeignFrames }) {
      const checks = await ready;
      const check = checks.store.get(tabId);
      if (check) checks.start(tabId, check, { ...check.trigger, ignoreForeignFrames });
    },
    choose: async ({ tabId, span }) => (await ready).choose(tabId, span),
    cancel: async ({ tabId }) => (await ready).cancel(tabId),
    askOpinion: async ({ tabId, passage }) => void (await ready).opinions.ask(tabId, passage),
    cancelOpinion: async ({ tabId }) => (await ready).opinions.drop(tabId),
    dismiss: async ({ tabId }) => (await ready).dismiss(tabId),
    markClicked: async ({ id, span }, sender) => (await ready).markClicked(tabOf(sender), id, span),
    pageChanged: async ({ id, page }, sender) => (await ready).store.update(tabOf(sender), id, { page }),
  });
});
