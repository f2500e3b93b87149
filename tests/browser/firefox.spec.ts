// Playwright's Firefox cannot load an extension, so Puppeteer drives the system's own.
import puppeteer, { type Browser, type ElementHandle, type Page } from "puppeteer-core";
import { aiSentences, backendPort, STRICTNESS } from "./rig/backend";
import { chooseFromMenu } from "./rig/desktop";
import { expectUnderlineOnWords, fieldPage } from "./rig/field-page";
import { expect, test } from "./rig/fixtures";
import { highlighted, selectContents } from "./rig/in-page";
import { LINE_OF_PIXELS, underlinePixels } from "./rig/pixels";
import { builtExtension, program } from "./rig/programs";
import { AI, ESSAY, ESSAY_HTML } from "./rig/texts";

let firefox: Browser;
let welcome: Page;
let page: Page;

test.beforeAll(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("firefox"),
    headless: false,
    defaultViewport: null,
    timeout: 120_000,
    args: ["--remote-allow-system-access", "--width=1400", "--height=1000"],
  });
  await firefox.installExtension(builtExtension("firefox"));
  await expect(async () => {
    for (const open of await firefox.pages()) {
      if ((await open.evaluate(() => location.pathname)) === "/welcome.html") welcome = open;
    }
    expect(welcome).toBeDefined();
  }).toPass({ timeout: 60_000 });
  const settings = { format: 1, port: backendPort(), strictness: STRICTNESS };
  await welcome.evaluate((settings) => chrome.storage.local.set({ settings }), settings);
});

test.afterAll(() => firefox.close());

test.beforeEach(async () => {
  page = await firefox.newPage();
});

test.afterEach(() => page.close());

async function find(selector: string): Promise<ElementHandle> {
  return (await page.$(selector)) as ElementHandle;
}

async function rightClick(selector: string): Promise<void> {
  const point = await (await find(selector)).evaluate((element) => {
    const { mozInnerScreenX, mozInnerScreenY } = window as unknown as {
      mozInnerScreenX: number;
      mozInnerScreenY: number;
    };
    const { left, top } = element.getBoundingClientRect();
    return {
      x: (mozInnerScreenX + left + 120) * devicePixelRatio,
      y: (mozInnerScreenY + top + 14) * devicePixelRatio,
    };
  });
  await chooseFromMenu("firefox", point);
}

async function expectDrawn(sentences: string[]): Promise<void> {
  await expect
    .poll(async () => (await page.evaluate(highlighted, "inktrace-ai")).join(""))
    .toBe(sentences.join(""));
  await page.evaluate(() => getSelection()?.removeAllRanges());
  await expect.poll(async () => underlinePixels(await page.screenshot())).toBeGreaterThan(LINE_OF_PIXELS);
}

/** Puppeteer cannot attach to the sidebar, but another of the extension's pages can reach into it. */
function inSidebar(expression: string): Promise<unknown> {
  const sidebar = 'browser.extension.getViews().find((view) => view.location.pathname === "/sidepanel.html")';
  return welcome.evaluate(`${sidebar}?.document.${expression}`);
}

test("Firefox: right-click marks the AI paragraph under a strict policy, and the sidebar gives the verdict", async ({
  site,
}) => {
  const essay = ESSAY_HTML.replace("vital role", "<em>vital</em> role");
  await page.goto(
    site.page(`<article>${essay}</article>`, { "Content-Security-Policy": "default-src 'none'" }),
  );
  await (await find("article")).evaluate(selectContents);
  await rightClick("article");
  await expectDrawn(await aiSentences(ESSAY));
  await expect.poll(() => inSidebar("body.textContent")).toContain("signs of AI writing.");

  await (await find("em")).hover();
  await expect
    .poll(() => page.evaluate(() => document.querySelector("[role=tooltip]")?.textContent))
    .toContain("estimated probability");

  await inSidebar('querySelector(".origin button").click()');
  await expect
    .poll(() => page.evaluate(() => [CSS.highlights.size, document.adoptedStyleSheets.length]))
    .toEqual([0, 0]);
});

test("Firefox: the main text is found with nothing selected", async ({ site }) => {
  await page.goto(site.page(`<nav><a href="/">Home</a></nav><article>${ESSAY_HTML}</article>`));
  await rightClick("#human");
  await expectDrawn(await aiSentences(ESSAY));
});

test("Firefox: marks show inside a shadow root", async ({ site }) => {
  await page.goto(
    site.page(`<essay-view><template shadowrootmode="open">${ESSAY_HTML}</template></essay-view>`),
  );
  await (await find(">>> #ai")).evaluate(selectContents);
  await rightClick(">>> #ai");
  await expectDrawn(await aiSentences(AI));
});

test("Firefox: marks sit on their words in a scrolled text area at 150% zoom", async ({ site }) => {
  await page.goto(site.page(fieldPage()));
  await welcome.evaluate(() => chrome.tabs.setZoom(1.5));
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(1.5);
  await rightClick("textarea");
  await expectUnderlineOnWords({
    evaluate: (script) => page.evaluate(script),
    screenshot: () => page.screenshot(),
  });
});
