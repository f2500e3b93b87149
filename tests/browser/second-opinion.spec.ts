// The panel's second opinion. Its offer and its answer are laid over the real backend's.
import { expectAccessible } from "./rig/axe";
import { flaggedVerdict } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { AI, AI_SENTENCES, ESSAY_HTML, MARKUP } from "./rig/texts";

const measured = { auroc: 0.85, accuracy: 0.8, false_alarm_rate: 0.2, essays: 200 };
const OFFER = { model: "chatty", measured, gives_probability: true, download_bytes: 0, sent_to: null };
const start = AI.indexOf(AI_SENTENCES[1]);
const MASK = {
  start,
  end: start + AI_SENTENCES[1].length,
  completion: MARKUP,
  cosine: 0.61,
  bartscore: -2.5,
};
const OPINION = { model: "chatty", measured, sent_to: null, ai_probability: 0.72, masks: [MASK] };
const WHOLE = { name: "Second opinion on the whole text" };

test("a weak model's button is behind a setting, and it gives no probability", async ({
  app,
  site,
  faulty,
}) => {
  faulty.status = { consistency: { ...OFFER, gives_probability: false }, version: "99.0.0" };
  faulty.result = { consistency: { ...OPINION, ai_probability: null } };
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(flaggedVerdict(panel)).toBeVisible();
  // Which also shows that the panel has the status, and that another version blocks no check.
  await expect(panel.getByText(/backend is version 99\.0\.0.*Reload the extension/)).toBeVisible();
  await expect(panel.getByRole("button", { name: /Second opinion/ })).toHaveCount(0);

  const settings = await app.view("options");
  await settings.getByRole("checkbox", { name: /not known to be accurate/ }).click();
  await page.bringToFront();
  await panel.getByRole("button", WHOLE).click();
  const section = panel.getByRole("region", { name: "Second opinion" });
  await expect(section).toContainText("No probability: this chat model is not accurate enough.");
  await expect(section.getByRole("definition")).toHaveText([AI_SENTENCES[1], MARKUP]);
  await expect(section.getByRole("definition").last()).toBeInViewport();
});

test("a passage's text goes to another computer only after the user has been told", async ({
  app,
  site,
  faulty,
}) => {
  faulty.status = { consistency: { ...OFFER, sent_to: "llm.example", download_bytes: 1.6e9 } };
  faulty.result = { consistency: { ...OPINION, sent_to: "llm.example" } };
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await panel.getByRole("button", { name: "Second opinion", exact: true }).click();
  await expect(panel.getByRole("alert")).toContainText(/go to llm\.example\. It first downloads 1\.6 GB/);
  await expectAccessible(panel);
  expect(faulty.opinionsAsked).toEqual([]);

  await panel.getByRole("button", { name: "Send the text" }).click();
  const section = panel.getByRole("region", { name: "Second opinion" });
  await expect(section).toContainText("Estimated probability of AI writing: 72%.");
  await expect(section).toContainText("right 80% of the time");
  await expect(section).toContainText("Cosine 0.61 · BARTScore −2.50");
  expect(faulty.opinionsAsked).toEqual([{ passage: [0, AI.length] }]);
  await expectAccessible(panel);
});

test("the question about a download goes once there is nothing left to download", async ({
  app,
  site,
  faulty,
}) => {
  faulty.status = { consistency: { ...OFFER, download_bytes: 1.6e9 } };
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await panel.getByRole("button", WHOLE).click();
  await expect(panel.getByRole("button", { name: "Download" })).toBeVisible();

  faulty.status = { consistency: OFFER };
  await expect(panel.getByRole("button", { name: "Download" })).toHaveCount(0);
  await expect(panel.getByRole("button", WHOLE)).toBeVisible();
  expect(faulty.opinionsAsked).toEqual([]);
});

test("the verdict stands when a second opinion is cancelled or fails", async ({ app, site, faulty }) => {
  faulty.status = { consistency: OFFER };
  await faulty.start();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(flaggedVerdict(panel)).toBeVisible();

  const release = faulty.hold();
  await panel.getByRole("button", WHOLE).click();
  await expect(panel.getByRole("progressbar", { name: "Getting a second opinion…" })).toBeVisible();
  await expect.poll(() => faulty.opinionsAsked.length).toBe(1);
  await panel.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => faulty.checksAbandoned).toBe(1);

  release();
  faulty.result = {
    notices: [{ code: "consistency_failed", message: "The chat server is off.", spans: [] }],
  };
  await panel.getByRole("button", WHOLE).click();
  await expect(panel.getByText("The chat server is off. The main result stands.")).toBeVisible();
  await expect(flaggedVerdict(panel)).toBeVisible();
});
