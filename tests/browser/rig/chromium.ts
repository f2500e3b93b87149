// Chromium with the built extension, and what a user can do with it.
import { readFile } from "node:fs/promises";
import {
  type BrowserContext,
  chromium,
  expect,
  type Frame,
  type Locator,
  type Page,
  type Worker,
} from "@playwright/test";
import type { browser } from "wxt/browser";
import type { Settings } from "../../../extension/settings";
import { backendPort, STRICTNESS } from "./backend";
import { chooseFromMenu, type Menu, type Point } from "./desktop";
import { highlighted, selectContents, viewportOrigin } from "./in-page";
import { builtExtension, program } from "./programs";

declare global {
  /** In the extension's worker and views. */
  const chrome: typeof browser;
}

export const CHROMIUM_FLAGS = [
  `--disable-extensions-except=${builtExtension("chromium")}`,
  `--load-extension=${builtExtension("chromium")}`,
  // No test may reach beyond this computer.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--window-position=0,0",
  "--window-size=1400,1000",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export class Chromium {
  /** The text of each check that the extension has sent. */
  readonly sent: string[] = [];

  private constructor(
    readonly context: BrowserContext,
    readonly worker: Worker,
  ) {
    context.on("request", (request) => {
      if (request.url().endsWith("/v1/check")) this.sent.push(request.postDataJSON().text);
    });
  }

  static async launch(profile = ""): Promise<Chromium> {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: program("chromium"),
      headless: false,
      viewport: null,
      args: [...CHROMIUM_FLAGS, "--enable-unsafe-extension-debugging"],
    });
    context.setDefaultTimeout(45_000);
    const launched = new Chromium(
      context,
      context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker")),
    );
    // Installing opens the welcome page, once the menu is in place.
    await (await launched.#pageEndingIn("/welcome.html")).close();
    await launched.configure({});
    return launched;
  }

  async configure(change: Partial<Settings>): Promise<void> {
    const settings = { format: 1, port: backendPort(), strictness: STRICTNESS, ...change };
    await this.worker.evaluate((settings) => chrome.storage.local.set({ settings }), settings);
  }

  async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  view(name: "review" | "options" | "welcome"): Promise<Page> {
    return this.open(this.worker.url().replace("background.js", `${name}.html`));
  }

  panel(): Promise<Page> {
    return this.#pageEndingIn("/sidepanel.html");
  }

  /** Uses the real context menu on an element's first line, and returns the side panel. */
  async rightClick(target: Locator): Promise<Page> {
    const page = target.page();
    await page.bringToFront();
    await target.scrollIntoViewIfNeeded();
    const box = await target.boundingBox();
    if (!box) throw new Error("The element to right-click is not visible.");
    return this.rightClickAt(page, { x: box.x + 120, y: Math.max(box.y, 0) + 14 });
  }

  async rightClickAt(page: Page, point: Point, menu: Menu = "chromium"): Promise<Page> {
    const origin = await page.evaluate(viewportOrigin);
    const zoom = await page.evaluate(() => devicePixelRatio);
    await chooseFromMenu(menu, { x: origin.x + point.x * zoom, y: origin.y + point.y * zoom });
    return this.panel();
  }

  async checkSelection(target: Locator): Promise<Page> {
    await target.evaluate(selectContents);
    return this.rightClick(target);
  }

  /** The button is in a menu until the user pins it, so the browser is asked to press it. */
  async clickToolbarButton(page: Page): Promise<void> {
    const session = await this.context.browser()?.newBrowserCDPSession();
    const tabs = await session?.send("Target.getTargets", { filter: [{ type: "tab" }] });
    const targetId = tabs?.targetInfos.find((tab) => tab.url === page.url())?.targetId ?? "";
    await session?.send("Extensions.triggerAction", { id: new URL(this.worker.url()).host, targetId });
  }

  /** Back to one blank tab and the default settings. */
  async reset(): Promise<void> {
    for (const page of this.context.pages().slice(1)) {
      if (!page.url().endsWith("/sidepanel.html")) await page.close();
    }
    await this.context.unrouteAll();
    await this.configure({});
    this.sent.length = 0;
  }

  async #pageEndingIn(suffix: string): Promise<Page> {
    const find = () => this.context.pages().find((page) => page.url().endsWith(suffix));
    await expect.poll(() => find() !== undefined, `${suffix} opens`).toBe(true);
    return find() as Page;
  }
}

export function marked(page: Page | Frame, look = "ai"): Promise<string[]> {
  return page.evaluate(highlighted, `inktrace-${look}`);
}

/** Waits until exactly these characters are marked. Ranges split at markup, so white space is ignored. */
export async function expectMarks(page: Page | Frame, sentences: string[], look = "ai"): Promise<void> {
  const squeeze = (parts: string[]) => parts.join("").replace(/\s+/g, "");
  await expect.poll(async () => squeeze(await marked(page, look))).toBe(squeeze(sentences));
}

export function flaggedVerdict(view: Page): Locator {
  return view.getByRole("heading", { name: /^(Most|Parts) of this text shows? signs of AI writing\.$/ });
}

/** Presses a button that saves a file, and returns what the file holds. */
export async function saved(view: Page, button: string): Promise<string> {
  const saving = view.waitForEvent("download");
  await view.getByRole("button", { name: button }).click();
  return readFile(await (await saving).path(), "utf8");
}
