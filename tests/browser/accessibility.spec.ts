// axe, on every view in both themes.
import { expectAccessible } from "./rig/axe";
import { flaggedVerdict, saved } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { AI, ESSAY, ESSAY_HTML } from "./rig/texts";

test("the panel: failing, working, with a result, with the text itself, and idle", async ({
  app,
  site,
  faulty,
}) => {
  const page = await app.open(
    site.page(`<article><h2>Title</h2>${ESSAY_HTML.replace("wildlife", "wild\u200blife")}</article>`),
  );
  const panel = await app.checkSelection(page.locator("article"));
  await expect(panel.getByRole("alert")).toBeVisible();
  await expectAccessible(panel);

  const release = faulty.hold();
  await faulty.start();
  await panel.getByRole("button", { name: "Try again" }).click();
  await expect(panel.getByRole("progressbar")).toBeVisible();
  await expectAccessible(panel);

  release();
  await panel.getByRole("button", { name: "Why?" }).click();
  await panel.getByText(/^Not judged: /).click();
  await expect(panel.getByText("This is only part of the evidence.")).toBeVisible();
  await page.locator("article").evaluate((article) => article.remove());
  await expect(panel.getByRole("region", { name: "The checked text" })).toBeVisible();
  await expectAccessible(panel);

  await panel.getByRole("button", { name: "Clear", exact: true }).click();
  await expect(panel.getByText("Inktrace is ready.")).toBeVisible();
  await expectAccessible(panel);
});

test("the review page, an open essay and its report", async ({ app, site }) => {
  const page = await app.view("review");
  const files = { "one.txt": ESSAY, "two.txt": AI, "broken.pdf": "%PDF-1.7" };
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      })),
    );
  await expect(
    page.getByRole("heading", { name: "2 essays checked, 2 flagged, 1 could not be read" }),
  ).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "one.txt", exact: true }).click();
  await page.getByRole("button", { name: "Next passage" }).click();
  await expectAccessible(page);

  const report = await saved(page, "Save report");
  await expectAccessible(await app.open(site.file("report", report, { "Content-Type": "text/html" })));
});

test("the welcome page and settings", async ({ app }) => {
  const welcome = await app.view("welcome");
  await expect(welcome.getByText("Inktrace is ready.")).toBeVisible();
  await expectAccessible(welcome);
  await welcome.getByRole("button", { name: "Check the sample" }).click();
  await expect(flaggedVerdict(welcome)).toBeVisible();
  await expectAccessible(welcome);

  const settings = await app.view("options");
  await expect(settings.getByText("Inktrace is ready.")).toBeVisible();
  await expectAccessible(settings);
});
