// What is read from a page, and where the marks land.
import { aiSentences } from "./rig/backend";
import { expectMarks, flaggedVerdict, marked } from "./rig/chromium";
import { pressShortcut } from "./rig/desktop";
import { expect, test } from "./rig/fixtures";
import { selectContents } from "./rig/in-page";
import { countColour, LINE_OF_PIXELS, underlinePixels } from "./rig/pixels";
import { AI, AI_SENTENCES, ESSAY, ESSAY_HTML, HUMAN, OTHER_AI } from "./rig/texts";

const [S0, S1, S2, S3, S4, S5, S6, S7] = AI_SENTENCES;

test("a selection from mid-word crosses links, emphasis, breaks, list items and cells", async ({
  app,
  site,
}) => {
  const page = await app.open(
    site.page(`<article>
      <p>${S0.replace("green spaces", '<a href="/">green <i>spaces</i></a>')}
         ${S1.replace("parks", "<em>par</em>ks")}<br>${S2}</p>
      <ul><li>${S3}</li><li>${S4}</li></ul>
      <table><tr><td>${S5}</td><td>${S6} ${S7}</td></tr></table>
    </article><p>${HUMAN}</p>`),
  );
  await page.locator("article").evaluate((article) => {
    const [first, last] = [
      article.querySelector("p")?.firstChild,
      article.querySelector("td + td")?.firstChild,
    ];
    getSelection()?.setBaseAndExtent(first as Text, 2, last as Text, (last as Text).length);
  });
  await app.rightClick(page.locator("li").first());

  const text = [`${S0.slice(2)} ${S1}\n${S2}`, S3, S4, S5, `${S6} ${S7}`].join("\n\n");
  await expectMarks(page, await aiSentences(text));
  expect(app.sent).toEqual([text]);
  expect((await marked(page))[0]).toBe("ban ");
});

test("of two identical paragraphs, only the selected one is marked", async ({ app, site }) => {
  const page = await app.open(
    site.page(
      `<div><span id="first">${AI}</span><br><br><span id="second" style="display: inline-block">${AI}</span></div>`,
    ),
  );
  await app.checkSelection(page.locator("#second"));
  await expectMarks(page, await aiSentences(AI));
  const owners = await page.evaluate(() =>
    Array.from(CSS.highlights.get("inktrace-ai") ?? [], (range) => range.startContainer.parentElement?.id),
  );
  expect(new Set(owners)).toEqual(new Set(["second"]));
});

test("hidden text, scripts and footnote markers are neither sent nor marked", async ({ app, site }) => {
  const page = await app.open(
    site.page(`<div id="essay">${S0}<sup><a href="#n1">[1]</a></sup> <span hidden>UNSEEN</span>${S1}<sup>2</sup>
      <script>const UNSEEN = 1;</script><style>.UNSEEN {}</style><span style="visibility: hidden">UNSEEN</span>
      ${S2}<a href="#n3">[3]</a> <span style="font-size: 0">UNSEEN</span><span style="opacity: 0">UNSEEN</span>${S3}
      <span style="position: absolute; width: 1px; height: 1px; overflow: hidden">UNSEEN</span>${S4}
      <span style="position: absolute; left: -9999px">UNSEEN</span><span style="color: white">UNSEEN</span>${S5}
      <button>UNSEEN</button><div style="display: none">UNSEEN</div><noscript>UNSEEN</noscript>${S6} ${S7}</div>`),
  );
  await app.checkSelection(page.locator("#essay"));
  await expectMarks(page, await aiSentences(AI));
  expect(app.sent).toEqual([AI]);
});

test("with nothing selected, the main text is checked and the page's furniture is not", async ({
  app,
  site,
}) => {
  const page = await app.open(
    site.page(`<nav><a href="/">Home</a> <a href="/about">About this course</a></nav>
      <article><h2>Two views</h2>${ESSAY_HTML}<blockquote>${S0}</blockquote></article>
      <aside class="sidebar"><p>${OTHER_AI}</p></aside><footer>All rights reserved.</footer>`),
  );
  const panel = await app.rightClickAt(page, { x: 800, y: 300 }, "chromiumPage");
  const text = `# Two views\n\n${ESSAY}\n\n> ${S0}`;
  await expectMarks(page, await aiSentences(text));
  expect(app.sent).toEqual([text]);
  await panel.getByText(/^Not judged: \d+ words$/).click();
  await expect(panel.getByRole("listitem").filter({ hasText: "Two views" })).toContainText("Heading");
  await expect(panel.getByRole("listitem").filter({ hasText: "Quotation" })).toContainText(S0);

  await page.locator("article").evaluate((article) => article.remove());
  await expect(panel.locator(".marked-text")).toHaveText(`Two views ${ESSAY} ${S0}`);
});

test("an essay that is all one quotation under a heading is marked from its first word", async ({
  app,
  site,
}) => {
  const page = await app.open(site.page(`<article><h2>Answer</h2><blockquote>${AI}</blockquote></article>`));
  await app.checkSelection(page.locator("article"));
  await expectMarks(page, await aiSentences(AI));
});

test("the shortcut checks the selection", async ({ app, site }) => {
  const page = await app.open(site.page(ESSAY_HTML));
  await page.locator("#ai").evaluate(selectContents);
  await pressShortcut();
  await expectMarks(page, await aiSentences(AI));
  expect(app.sent).toEqual([AI]);
});

test("the toolbar button checks the page when the cursor is only in a comment box", async ({ app, site }) => {
  const page = await app.open(site.page(`<article>${ESSAY_HTML}</article><textarea>Good work.</textarea>`));
  await page.locator("textarea").focus();
  await app.clickToolbarButton(page);
  await expectMarks(page, await aiSentences(ESSAY));
  await expect(flaggedVerdict(await app.panel())).toBeVisible();
});

test("marks show inside a shadow root", async ({ app, site }) => {
  const page = await app.open(
    site.page(`<essay-view><template shadowrootmode="open">${ESSAY_HTML}</template></essay-view>`),
  );
  await app.checkSelection(page.locator("#ai"));
  await expectMarks(page, await aiSentences(AI));
  await page.evaluate(() => getSelection()?.removeAllRanges());
  expect(underlinePixels(await page.locator("#ai").screenshot())).toBeGreaterThan(LINE_OF_PIXELS);
});

test("a selection that ends inside a shadow root stops where it ends", async ({ app, site }) => {
  const page = await app.open(
    site.page(
      `<p id="human">${HUMAN}</p><essay-view><template shadowrootmode="open"><p id="ai">${AI}</p><p>Unselected.</p></template></essay-view>`,
    ),
  );
  await page.locator("#ai").evaluate((ai) => {
    const [first, last] = [document.querySelector("#human")?.firstChild as Text, ai.firstChild as Text];
    getSelection()?.setBaseAndExtent(first, 0, last, last.length);
  });
  await app.rightClick(page.locator("#human"));
  await expectMarks(page, await aiSentences(ESSAY));
  expect(app.sent).toEqual([ESSAY]);
});

test("marks show, white on black, under a policy that forbids styles", async ({ app, site }) => {
  const url = site.page(ESSAY_HTML, { "Content-Security-Policy": "default-src 'none'; style-src 'none'" });
  const page = await app.open(url);
  await page.evaluate(() => {
    Object.assign(document.body.style, { background: "black", color: "white", font: "bold 20px sans-serif" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("button, div, span, :not(:defined), [popover] { display: none !important }");
    document.adoptedStyleSheets.push(sheet);
  });
  const letters = async () => countColour(await page.locator("#ai").screenshot(), [255, 255, 255]);
  const panel = await app.checkSelection(page.locator("#ai"));
  await expectMarks(page, await aiSentences(AI));
  await page.evaluate(() => getSelection()?.removeAllRanges());

  expect(underlinePixels(await page.locator("#ai").screenshot())).toBeGreaterThan(LINE_OF_PIXELS);
  await expect(async () => {
    await page.locator("#ai").hover();
    await expect(page.getByRole("tooltip")).toBeInViewport({ timeout: 2000 });
  }).toPass();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  const lettersWhenMarked = await letters();
  await panel.getByRole("button", { name: "Clear", exact: true }).click();
  await expectMarks(page, []);
  expect(lettersWhenMarked / (await letters())).toBeGreaterThan(0.9);
});

test("marks show in forced colours", async ({ app, site }) => {
  const page = await app.open(site.page(ESSAY_HTML));
  await page.emulateMedia({ forcedColors: "active" });
  const panel = await app.checkSelection(page.locator("#ai"));
  await expectMarks(page, await aiSentences(AI));
  await page.evaluate(() => getSelection()?.removeAllRanges());
  const paper = async () => countColour(await page.locator("#ai").screenshot(), [255, 255, 255]);
  const paperWhenMarked = await paper();
  await panel.getByRole("button", { name: "Clear", exact: true }).click();
  await expectMarks(page, []);
  expect((await paper()) - paperWhenMarked).toBeGreaterThan(LINE_OF_PIXELS);
});
