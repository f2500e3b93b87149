// The main path: select, right-click, and the AI sentences light up.
import { aiSentences, judge } from "./rig/backend";
import { expectMarks, flaggedVerdict, marked } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { LINE_OF_PIXELS, underlinePixels } from "./rig/pixels";
import { AI, AI_SENTENCES, ESSAY, ESSAY_HTML, HUMAN } from "./rig/texts";

test("the AI paragraph is highlighted to the letter, past emoji and through inline markup", async ({
  app,
  site,
}) => {
  const human = HUMAN.replace(" ", " 🌳🌱🦉 cafe\u0301 🇳🇿 ");
  const ai = AI.replace("vital role", "<em>vital <b>role</b></em>").replace(
    "air quality",
    '<a href="/air">air quality</a>',
  );
  const page = await app.open(site.page(`<article><p>${human}</p>\n<p id="ai">${ai}</p></article>`));
  const before = await page.content();

  const panel = await app.checkSelection(page.locator("article"));

  await expect(flaggedVerdict(panel)).toBeVisible();
  expect(app.sent).toEqual([`${human}\n\n${AI}`]);
  const expected = await aiSentences(`${human}\n\n${AI}`);
  await expect.poll(async () => (await marked(page)).join("")).toBe(expected.join(""));
  // Whatever the bundle makes of the boundary, the heart of each paragraph is not in doubt.
  expect(expected).toEqual(expect.arrayContaining(AI_SENTENCES.slice(2, -1)));
  expect(expected.join(" ")).not.toContain("🌳");

  await page.evaluate(() => getSelection()?.removeAllRanges());
  expect(underlinePixels(await page.locator("#ai").screenshot({ caret: "initial" }))).toBeGreaterThan(
    LINE_OF_PIXELS,
  );
  await page.keyboard.press("Shift");
  expect(await page.content()).toBe(before);
});

test("hovering a mark gives its probability, and Clear takes everything away", async ({ app, site }) => {
  const page = await app.open(site.page(`<article>${ESSAY_HTML}</article>`));
  const panel = await app.checkSelection(page.locator("article"));
  await expectMarks(page, await aiSentences(ESSAY));

  const last =
    (await judge(ESSAY)).sentences.findLast((sentence) => sentence.label === "ai")?.ai_probability ?? 0;
  const point = await page.evaluate(() => {
    const range = Array.from(CSS.highlights.get("inktrace-ai") ?? []).at(-1) as Range;
    const line = range.getClientRects()[0] as DOMRect;
    return [line.left + line.width / 2, line.top + line.height / 2] as const;
  });
  await expect(async () => {
    await page.mouse.move(...point, { steps: 2 });
    const shown = last >= 0.99 ? "99% or more" : `${Math.round(last * 100)}%`;
    await expect(page.getByRole("tooltip")).toHaveText(
      `Signs of AI writing · estimated probability ${shown}`,
      { timeout: 2000 },
    );
  }).toPass();

  await panel.getByRole("button", { name: "Clear", exact: true }).click();
  await expect(panel.getByText("Nothing checked in this tab.")).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => [CSS.highlights.size, document.adoptedStyleSheets.length]))
    .toEqual([0, 0]);
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("human prose gets no marks and no clearance", async ({ app, site }) => {
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#human"));
  await expect(panel.getByRole("heading", { name: "No clear signs of AI writing." })).toBeVisible();
  await expect(panel.getByText("This is no clearance")).toBeVisible();
  expect(await marked(page)).toEqual([]);
});

test("a few words are not judged", async ({ app, site }) => {
  const page = await app.open(site.page(`<p>${AI_SENTENCES[0]}</p>`));
  const panel = await app.checkSelection(page.locator("p"));
  await expect(panel.getByRole("heading", { name: "This text is too short to judge." })).toBeVisible();
  expect(await marked(page)).toEqual([]);
});
