// The backend is off, loading or dying, and the page changes while it thinks.
import { aiSentences } from "./rig/backend";
import { expectMarks, flaggedVerdict, marked } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { AI, ESSAY_HTML, HUMAN, OTHER_AI } from "./rig/texts";

const START_COMMAND = "Run npm start in the Inktrace folder (or inktrace serve)";

test("with the backend off, the panel says how to start it, and a retry works", async ({
  app,
  site,
  faulty,
}) => {
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(panel.getByRole("alert")).toContainText(`Inktrace is not running.${START_COMMAND}`);

  await faulty.start();
  await page.evaluate(() => getSelection()?.removeAllRanges());
  await panel.getByRole("button", { name: "Try again" }).click();
  await expectMarks(page, await aiSentences(AI));
});

test("while the backend loads, the panel shows the download and then goes on by itself", async ({
  app,
  site,
  faulty,
}) => {
  faulty.fault = "loading";
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(panel.getByText("Downloading the scorer (90 of 270 MB)")).toBeVisible();

  faulty.fault = "none";
  await expectMarks(page, await aiSentences(AI));
});

test("a backend that dies mid-answer leaves no marks, and a retry works", async ({ app, site, faulty }) => {
  faulty.fault = "dies";
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(panel.getByRole("alert")).toContainText(
    `Inktrace stopped before it finished.${START_COMMAND}`,
  );
  expect(await marked(page)).toEqual([]);

  faulty.fault = "none";
  await panel.getByRole("button", { name: "Try again" }).click();
  await expectMarks(page, await aiSentences(AI));
});

test("progress shows at once, and Cancel closes the connection", async ({ app, site, faulty }) => {
  faulty.hold();
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(panel.getByRole("progressbar", { name: "Checking…" })).toBeVisible();
  await expect.poll(() => faulty.checksReceived).toBe(1);

  await panel.getByRole("button", { name: "Cancel" }).click();
  await expect(panel.getByRole("heading", { name: "The check was cancelled." })).toBeVisible();
  await expect.poll(() => faulty.checksAbandoned).toBe(1);
});

test("leaving the page during a check drops the check", async ({ app, site, faulty }) => {
  faulty.hold();
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect.poll(() => faulty.checksReceived).toBe(1);

  await page.goto(site.page(`<p id="ai">${HUMAN}</p>`));
  await expect(panel.getByText("Nothing checked in this tab.")).toBeVisible();
  await expect.poll(() => faulty.checksAbandoned).toBe(1);
});

const RERENDERS = [
  { name: "with other text gets no marks", content: OTHER_AI, keepsMarks: false },
  {
    name: "with the same text, moved along, gets its marks",
    content: `<b>Submitted late.</b> ${AI}`,
    keepsMarks: true,
  },
];

for (const { name, content, keepsMarks } of RERENDERS) {
  test(`a page that re-renders during a check ${name}`, async ({ app, site, faulty }) => {
    const release = faulty.hold();
    await faulty.start();
    const page = await app.open(site.page(ESSAY_HTML));
    const panel = await app.checkSelection(page.locator("#ai"));
    await expect.poll(() => faulty.checksReceived).toBe(1);

    await page.locator("#ai").evaluate((paragraph, content) => {
      paragraph.innerHTML = content;
    }, content);
    release();
    await expect(flaggedVerdict(panel)).toBeVisible();
    await expect(panel.getByRole("region", { name: "The checked text" })).toHaveCount(keepsMarks ? 0 : 1);
    await expectMarks(page, keepsMarks ? await aiSentences(AI) : []);
  });
}

test("a grader that hides one essay to show the next takes the verdict along", async ({ app, site }) => {
  const page = await app.open(
    site.page(`<section><p id="ai">${AI}</p></section><section hidden><p>${HUMAN}</p></section>`),
  );
  const turn = () =>
    page.evaluate(() => {
      for (const essay of document.querySelectorAll("section")) essay.hidden = !essay.hidden;
    });
  const panel = await app.checkSelection(page.locator("#ai"));
  await expectMarks(page, await aiSentences(AI));

  await turn();
  await expect(panel.getByText("The checked text is no longer on the page.")).toBeVisible();
  await turn();
  await expectMarks(page, await aiSentences(AI));
  await expect(panel.getByText("The checked text is no longer on the page.")).toHaveCount(0);

  await turn();
  await page.evaluate(() => history.pushState(null, "", "?student=2"));
  await expect(panel.getByText("Nothing checked in this tab.")).toBeVisible();
});
