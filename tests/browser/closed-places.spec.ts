// Frames, viewers and pages that a script cannot simply read. The grading page and Google Docs
// are local look-alikes.
import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, Page } from "@playwright/test";
import { aiSentences } from "./rig/backend";
import { expectMarks, flaggedVerdict } from "./rig/chromium";
import { clickAllow, pressShortcut, xdotool } from "./rig/desktop";
import { pdf } from "./rig/files";
import { expect, test } from "./rig/fixtures";
import { LINE_OF_PIXELS, underlinePixels } from "./rig/pixels";
import { html } from "./rig/site";
import { AI, ESSAY, ESSAY_HTML, HUMAN, OTHER_AI } from "./rig/texts";

const DOCUMENT = "https://docs.google.com/document/d/essay-1";
const CANVAS = '<div role="menubar">File Edit View</div><canvas width="800" height="700"></canvas>';

function gradingPage(submission: string): string {
  return `<iframe title="Submission" src="${submission}" width="720" height="680"></iframe><section><h2>Rubric</h2><p>${OTHER_AI}</p></section>`;
}

function submissionOf(page: Page): Frame {
  return page.frames()[1] as Frame;
}

async function expectMarkedInPanel(panel: Page, text: string): Promise<void> {
  const marks = panel.getByRole("region", { name: "The checked text" }).locator("mark.ai");
  await expect(marks.first()).toBeVisible();
  expect((await marks.allTextContents()).join(" ")).toBe((await aiSentences(text)).join(" "));
}

test("a grading page's own frame is checked in place, not the rubric beside it", async ({ app, site }) => {
  const page = await app.open(site.page(gradingPage(site.page(ESSAY_HTML))));
  await pressShortcut();
  await expectMarks(submissionOf(page), await aiSentences(ESSAY));
  expect(app.sent).toEqual([ESSAY]);
  expect(underlinePixels(await page.screenshot())).toBeGreaterThan(LINE_OF_PIXELS);

  await submissionOf(page).goto(site.page(`<p>${HUMAN}</p>`));
  await expect((await app.panel()).getByText("The checked text is no longer on the page.")).toBeVisible();
});

test("an editor in a frame with no address of its own is checked in place", async ({ app, site }) => {
  const page = await app.open(site.page('<iframe title="Editor" width="600" height="600"></iframe>'));
  await submissionOf(page).evaluate((essay) => {
    document.body.innerHTML = essay;
    document.body.contentEditable = "true";
  }, ESSAY_HTML);
  await app.rightClick(submissionOf(page).locator("#ai"));
  await expectMarks(submissionOf(page), await aiSentences(ESSAY));
});

test("a selection in a foreign frame is judged and marked in the panel, with no new permission", async ({
  app,
  site,
}) => {
  const page = await app.open(site.page(gradingPage(site.foreignPage(ESSAY_HTML))));
  const panel = await app.checkSelection(submissionOf(page).locator("#ai"));
  await expectMarkedInPanel(panel, AI);
  await expect(panel.getByRole("button", { name: "Allow viewer.localhost" })).toBeVisible();
});

test("a foreign frame is read in place once that one site is allowed", async ({ app, site }) => {
  const page = await app.open(site.page(gradingPage(site.foreignPage(ESSAY_HTML, "uploads"))));
  const origins = () => app.worker.evaluate(async () => (await chrome.permissions.getAll()).origins?.sort());
  await pressShortcut();
  const panel = await app.panel();
  await expect(
    panel.getByRole("heading", { name: "This text is in a frame from another site." }),
  ).toBeVisible();
  expect(app.sent).toEqual([]);

  await panel.getByRole("button", { name: "Allow uploads.localhost" }).click();
  await expect(async () => {
    await clickAllow();
    expect(await origins()).toHaveLength(2);
  }).toPass({ intervals: [1000], timeout: 45_000 });
  await expectMarks(submissionOf(page), await aiSentences(ESSAY));
  expect(await origins()).toEqual(["http://127.0.0.1/*", "http://uploads.localhost/*"]);

  const settings = await app.view("options");
  await settings.getByRole("button", { name: "Remove http://uploads.localhost" }).click();
  await expect.poll(origins).toEqual(["http://127.0.0.1/*"]);
});

test("the page around a foreign frame can be checked instead", async ({ app, site }) => {
  const page = await app.open(site.page(gradingPage(site.foreignPage(ESSAY_HTML))));
  await pressShortcut();
  await (await app.panel()).getByRole("button", { name: "Check the page around it" }).click();
  await expectMarks(page, await aiSentences(OTHER_AI));
});

test("a PDF is read from its file, or from the selection in the viewer", async ({ app, site }) => {
  const page = await app.open(site.file("essay", await pdf([AI]), { "Content-Type": "application/pdf" }));
  await pressShortcut();
  const panel = await app.panel();
  await expect(flaggedVerdict(panel)).toBeVisible();
  await expect(panel.getByText(/^PDF/)).toBeVisible();
  await expect(panel.locator("mark.ai").first()).toContainText("air quality");

  // The viewer gives no sure sign of when its text can be selected. A try that comes too soon chooses
  // "Rotate" from the menu, and it takes three more to bring the text back under the pointer.
  await page.waitForLoadState("networkidle");
  await expect(async () => {
    await xdotool("mousemove", 700, 700, "click", 1, "key", "ctrl+a");
    await sleep(500);
    await app.rightClickAt(page, { x: 660, y: 160 });
    await expect(panel.getByText(/^Selection/)).toBeVisible({ timeout: 5000 });
  }).toPass({ timeout: 60_000 });
  await expect(panel.locator("mark.ai").first()).toContainText("air quality");
});

test("Google Docs is read from its export, and a sign-in page is not taken for the essay", async ({
  app,
}) => {
  let signedIn = false;
  await app.context.route(`${DOCUMENT}/**`, (route) => {
    if (!route.request().url().endsWith("/export?format=txt&tab=t.0")) {
      return route.fulfill({ contentType: "text/html", body: html(CANVAS) });
    }
    return signedIn
      ? route.fulfill({ contentType: "text/plain; charset=utf-8", body: `\ufeff${HUMAN}\r\n${AI}\r\n` })
      : route.fulfill({ contentType: "text/html", body: html("Sign in") });
  });
  await app.open(`${DOCUMENT}/edit?tab=t.0`);
  await pressShortcut();
  const panel = await app.panel();
  await expect(
    panel.getByRole("heading", { name: "Google Docs would not hand over this document." }),
  ).toBeVisible();

  signedIn = true;
  await panel.getByRole("button", { name: "Try again" }).click();
  await expectMarkedInPanel(panel, ESSAY);
  expect(app.sent).toEqual([ESSAY]);
});

test("a canvas editor gets advice", async ({ app, site }) => {
  await app.open(site.page(CANVAS));
  await pressShortcut();
  await expect((await app.panel()).getByRole("alert")).toContainText(
    "This page draws its text as a picture.Copy the text",
  );
});

test("a browser page gets advice", async ({ app }) => {
  await app.open("chrome://version");
  await pressShortcut();
  await expect((await app.panel()).getByRole("alert")).toContainText("closed to extensions.Select the text");
});

for (const tag of ["embed", "iframe"]) {
  test(`the rubric beside a PDF in an ${tag} is not judged in its place`, async ({ app, site }) => {
    const file = site.file("essay", await pdf([AI]), { "Content-Type": "application/pdf" });
    await app.open(site.page(gradingPage(file).replaceAll("iframe", tag)));
    await pressShortcut();
    await expect((await app.panel()).getByRole("button", { name: "Check the page around it" })).toBeVisible();
    expect(app.sent).toEqual([]);
  });
}
