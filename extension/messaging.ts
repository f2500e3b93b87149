// Carries the messages of protocol.ts, with their types.
import { type Browser, browser } from "wxt/browser";
import type { BackgroundMessages, PageMessages, PanelMessages } from "./protocol";

type Messages = BackgroundMessages & PageMessages & PanelMessages;
type Request<Name extends keyof Messages> = Parameters<Messages[Name]>[0];
type Reply<Name extends keyof Messages> = ReturnType<Messages[Name]>;
type Sender = Browser.runtime.MessageSender;
type Handlers<Names extends keyof Messages> = {
  [Name in Names]: (request: Request<Name>, sender: Sender) => Reply<Name> | Promise<Reply<Name>>;
};

export function listen<Names extends keyof Messages>(handlers: Handlers<Names>): void {
  browser.runtime.onMessage.addListener(
    <Name extends Names>(
      message: { name: Name; request: Request<Name> },
      sender: Sender,
      respond: (reply: unknown) => void,
    ) => {
      if (!Object.hasOwn(handlers, message.name)) return false;
      // The handler's failure stays an unhandled rejection here, and the sender is not left waiting.
      (async () => handlers[message.name](message.request, sender))().then(respond, (error) => {
        respond(undefined);
        throw error;
      });
      return true;
    },
  );
}

export function askBackground<Name extends keyof BackgroundMessages>(
  name: Name,
  request: Request<Name>,
): Promise<Reply<Name>> {
  return browser.runtime.sendMessage({ name, request });
}

/** Undefined when the frame has closed or navigated, which can happen at any moment. */
export function askPage<Name extends keyof PageMessages>(
  frame: { tabId: number; frameId: number },
  name: Name,
  request: Request<Name>,
): Promise<Reply<Name> | undefined> {
  return browser.tabs.sendMessage(frame.tabId, { name, request }, { frameId: frame.frameId }).then(
    (reply) => reply ?? undefined,
    () => undefined,
  );
}

/** A closed panel misses this, and asks for the check when it opens. */
export function tellPanels<Name extends keyof PanelMessages>(name: Name, request: Request<Name>): void {
  browser.runtime.sendMessage({ name, request }).catch(() => {});
}
