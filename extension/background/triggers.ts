// The three ways to start a check: the context menu, the toolbar button and the shortcut.
import { type Browser, browser } from "wxt/browser";
import type { Scope, Trigger } from "../protocol";
import { countWords } from "../result/span";
import { TOP_FRAME } from "./frame-choice";

type Tab = Browser.tabs.Tab;

export async function createMenu(): Promise<void> {
  await browser.contextMenus.removeAll();
  // "page" applies only where no other context does. Two items at once would fold into a submenu.
  browser.contextMenus.create({ id: "text", title: "Check this text", contexts: ["selection", "editable"] });
  browser.contextMenus.create({ id: "page", title: "Check this page", contexts: ["page"] });
}

export function onTrigger(start: (tabId: number, tab: Tab, trigger: Trigger) => void): void {
  const fire = async (given: Tab | undefined, trigger: Trigger) => {
    // Before the first await, or both browsers refuse.
    openPanel(given);
    // A click in Chromium's PDF viewer can come with a tab that has no id.
    const [tab] = isRealTab(given)
      ? [given]
      : await browser.tabs.query({ active: true, lastFocusedWindow: true });
    if (tab?.id !== undefined) start(tab.id, tab, trigger);
  };
  browser.contextMenus.onClicked.addListener((click, tab) => fire(tab, triggerOf(click)));
  browser.action.onClicked.addListener((tab) => fire(tab, {}));
  browser.commands.onCommand.addListener((_name, tab) => fire(tab, {}));
}

export function triggerOf(click: Browser.contextMenus.OnClickData): Trigger {
  // On macOS a right-click selects the word under the pointer by itself.
  const selectionText = countWords(click.selectionText ?? "") > 1 ? click.selectionText : undefined;
  let scope: Scope = click.editable ? "field" : "page";
  if (selectionText) scope = "selection";
  const url = click.frameUrl ?? click.pageUrl ?? "";
  return { frame: { id: click.frameId ?? TOP_FRAME, url, scope }, selectionText };
}

function isRealTab(tab: Tab | undefined): tab is Tab {
  return tab?.id !== undefined && tab.id !== browser.tabs.TAB_ID_NONE;
}

function openPanel(tab: Tab | undefined): void {
  if (import.meta.env.FIREFOX) {
    void (browser as unknown as { sidebarAction: { open(): Promise<void> } }).sidebarAction.open();
  } else {
    void browser.sidePanel.open({
      windowId: isRealTab(tab) ? tab.windowId : browser.windows.WINDOW_ID_CURRENT,
    });
  }
}
