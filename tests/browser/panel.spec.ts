import { aiSentences, judge, labelled } from "./rig/backend";
import { expectMarks, flaggedVerdict, marked, saved } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { countColour, LINE_OF_PIXELS } from "./rig/pixels";
import { AI, ESSAY, ESSAY_HTML, HUMAN, MARKUP, OTHER_AI } from "./rig/texts";

const TWO_PASSAGES = `${AI}\n\n${OTHER_AI}`;
const TWO_PASSAGES_HTML = `<article><p id="first">${AI}</p><p id="second" style="margin: 2000px 0">${OTHER_AI}</p></article>`;

test("the panel gives the backend's own numbers, and strictness changes them", async ({ app, site }) => {
  const page = await app.open(site.page(`<article>${ESSAY_HTML}</article>`));
  const panel = await app.checkSelection(page.locator("article"));

  for (const strictness of ["careful", "sensitive"]) {
    await panel.getByRole("radio", { name: strictness }).check();
    const { ai_share, judged_words, false_alarm_rate } = await judge(ESSAY, { strictness });
    const share = ai_share > 0 ? `${Math.round(ai_share * 100)}% of the ` : "";
    await expect(panel.getByText(`${share}${judged_words} words judged`)).toBeVisible();
    await expect(async () => {
      const line = await panel.getByText(/human writing of this length was flagged by mistake/).textContent();
      const stated = 1 / Number(/1 time in ([\d,]+)/.exec(line ?? "")?.[1]?.replace(",", ""));
      expect(stated / (false_alarm_rate ?? 0)).toBeGreaterThan(0.999);
      expect(stated / (false_alarm_rate ?? 0)).toBeLessThan(1.25);
    }).toPass({ timeout: 45_000 });
    for (const label of ["ai", "unsure"]) {
      await expectMarks(page, await labelled(label, ESSAY, { strictness }), label);
    }
  }
  await expect(panel.getByRole("img", { name: /^Map of the text\. Signs of AI writing: \d/ })).toBeVisible();
  await expect(panel.getByText("Translation, grammar and rewriting tools can cause a flag")).toBeVisible();
  await expect(panel.getByText("Ask for drafts")).toBeVisible();
});

test("passages are linked both ways with the page, by keyboard too", async ({ app, site }) => {
  const page = await app.open(site.page(TWO_PASSAGES_HTML));
  await page.locator("article").selectText();
  const panel = await app.rightClick(page.locator("#first"));
  await expectMarks(page, await aiSentences(TWO_PASSAGES));
  await page.evaluate(() => getSelection()?.removeAllRanges());
  const current = panel.locator("[aria-current=true]");

  await panel.getByRole("button", { name: "Previous passage" }).press("Enter");
  await expect(current).toContainText("lasting success");
  await expect(page.locator("#second")).toBeInViewport();
  expect((await marked(page, "current")).join(" ")).toContain("lasting success");

  await panel.getByRole("button", { name: "Next passage" }).press("Enter");
  await expect(panel.getByRole("heading", { name: /^Passage 1 of \d$/ })).toBeVisible();
  await expect(page.locator("#first")).toBeInViewport();

  await page.locator("#second").click();
  await expect(current).toContainText("navigate these complexities");
});

test("Why? shades each word by how predictable the backend found it", async ({ app, site }) => {
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await panel.getByRole("button", { name: "Why?" }).click();
  await expect(panel.getByText("This is only part of the evidence.")).toBeVisible();

  const words = (await judge(AI, { explain: true })).words ?? [];
  const logP = (word: string) =>
    words.find(({ start, end }) => AI.slice(start, end) === word)?.log_p ?? Number.NaN;
  const shade = (word: string) =>
    panel
      .locator(".wave")
      .getByText(word, { exact: true })
      .evaluate((span) => Number(getComputedStyle(span, "::before").opacity));
  expect(logP("change,")).toBeGreaterThan(logP("mitigate"));
  expect(await shade("change,")).toBeGreaterThan(await shade("mitigate"));
});

test("a passage can be left out, and put back", async ({ app, site }) => {
  const page = await app.open(site.page(TWO_PASSAGES_HTML));
  await page.locator("article").selectText();
  const panel = await app.rightClick(page.locator("#first"));
  const first = (await panel.locator(".passage .excerpt").first().textContent()) ?? "";
  const start = TWO_PASSAGES.indexOf(first);

  await panel.getByRole("button", { name: "Leave this out" }).click();
  await expectMarks(page, await aiSentences(TWO_PASSAGES, { leave_out: [[start, start + first.length]] }));
  expect((await marked(page)).join(" ")).not.toContain(first);
  await expect(panel.getByRole("region", { name: "Left out by you" })).toContainText(first);

  await panel.getByRole("button", { name: "Put back" }).click();
  await expectMarks(page, await aiSentences(TWO_PASSAGES));
});

test("each tab keeps its own result until it closes, and only settings reach the disk", async ({
  app,
  site,
}) => {
  const flagged = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(flagged.locator("#ai"));
  await expect(flaggedVerdict(panel)).toBeVisible();
  const clean = await app.open(site.page(ESSAY_HTML));
  await expect(panel.getByText("Nothing checked in this tab.")).toBeVisible();
  await app.checkSelection(clean.locator("#human"));
  await expect(panel.getByRole("heading", { name: "No clear signs of AI writing." })).toBeVisible();

  await flagged.bringToFront();
  await expect(flaggedVerdict(panel)).toBeVisible();

  const stored = (area: "local" | "session") =>
    app.worker.evaluate((area) => chrome.storage[area].get(null), area);
  expect(Object.keys(await stored("local"))).toEqual(["settings"]);
  expect(JSON.stringify(await stored("session"))).toContain(HUMAN);
  await flagged.close();
  await clean.close();
  await expect.poll(() => stored("session")).toEqual({});
});

test("markup in the text stays text in the panel and the report, and hidden characters are pointed out", async ({
  app,
  site,
}) => {
  const page = await app.open(site.page("<p></p>"));
  const text = AI.replace("air quality", `air ${MARKUP} quality`).replace("wildlife", "wild\u200blife");
  await page.evaluate(
    ({ text, title }) => {
      document.title = title;
      document.querySelector("p")?.append(text);
    },
    { text, title: `</title>${MARKUP}` },
  );
  const panel = await app.checkSelection(page.locator("p"));
  await expect(panel.locator(".passages")).toContainText(MARKUP);
  await expect(panel.locator("main img")).toHaveCount(0);
  await panel.getByText("Where", { exact: true }).click();
  await expect(panel.getByText("[U+200B]")).toBeVisible();

  const report = await app.open(
    site.file("report", await saved(panel, "Save report"), { "Content-Type": "text/html" }),
  );
  await expect(report.locator(".marked-text")).toHaveText(text);
  await expect(report.getByRole("heading", { level: 1 })).toContainText(MARKUP);
  await expect(report.locator("img, script, link, [src], [href]")).toHaveCount(0);
});

test("a new mark style redraws the marks that are showing", async ({ app, site }) => {
  const page = await app.open(site.page(ESSAY_HTML));
  await app.checkSelection(page.locator("#ai"));
  await expectMarks(page, await aiSentences(AI));
  await page.evaluate(() => getSelection()?.removeAllRanges());
  const strongPixels = async () => countColour(await page.locator("#ai").screenshot(), [0xd9, 0xd2, 0xff]);
  const before = await strongPixels();

  const settings = await app.view("options");
  await settings.getByRole("radio", { name: "High contrast" }).click();
  await page.bringToFront();
  await expect.poll(strongPixels).toBeGreaterThan(before + 100 * LINE_OF_PIXELS);
});
