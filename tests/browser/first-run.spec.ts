import { backendPort, STRICTNESS } from "./rig/backend";
import { flaggedVerdict } from "./rig/chromium";
import { expect, test } from "./rig/fixtures";
import { ESSAY_HTML } from "./rig/texts";

test("the welcome page follows the backend from off, through its download and a fault, to the sample's result", async ({
  app,
  faulty,
}) => {
  await app.configure({ port: faulty.port, strictness: "standard" });
  const page = await app.view("welcome");
  const sample = page.getByRole("button", { name: "Check the sample" });
  await expect(page.getByRole("status")).toContainText("npm start");
  await expect(sample).toBeDisabled();

  faulty.fault = "loading";
  await faulty.start();
  await expect(page.getByText("Downloading the scorer (90 of 270 MB)")).toBeVisible();

  faulty.fault = "internal";
  await sample.click();
  await expect(page.getByRole("alert")).toContainText("unexpected KeyError");

  faulty.fault = "none";
  await page.getByRole("button", { name: "Try again: Sample" }).click();
  await expect(flaggedVerdict(page)).toBeVisible();
  await expect(page.locator("mark.ai").first()).toBeVisible();
});

test("the port takes a number and never an address", async ({ app, faulty }) => {
  const page = await app.view("options");
  const port = page.getByLabel("Port");
  const stored = () => app.worker.evaluate(async () => (await chrome.storage.local.get("settings")).settings);
  for (const refused of ["localhost:80", "0", "65536", "1e3", ""]) {
    await port.fill(refused);
    await port.press("Enter");
    await expect(page.getByRole("alert")).toContainText("Not saved.");
    expect(await stored()).toMatchObject({ port: faulty.port });
  }
  await port.fill(String(backendPort()));
  await port.press("Enter");
  await expect(page.getByRole("status")).toContainText("Inktrace is ready.");
  expect(await stored()).toEqual({
    format: 1,
    port: backendPort(),
    strictness: STRICTNESS,
    markStyle: "shaded",
    weakOpinions: false,
  });
});

test("the strictness in settings is where a new check starts", async ({ app, site }) => {
  await app.configure({ strictness: "standard" });
  const settings = await app.view("options");
  await settings.getByRole("radio", { name: "Standard" }).press("ArrowLeft");
  await expect(settings.getByText("Fewest false alarms.")).toBeVisible();
  const page = await app.open(site.page(ESSAY_HTML));
  const panel = await app.checkSelection(page.locator("#ai"));
  await expect(panel.getByRole("radio", { name: "Careful" })).toBeChecked();
});
