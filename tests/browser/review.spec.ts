import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { aiSentences, judge, STRICTNESS } from "./rig/backend";
import { flaggedVerdict, saved } from "./rig/chromium";
import { MAKERS } from "./rig/files";
import { expect, test } from "./rig/fixtures";
import { AI, ESSAY, HUMAN, MARKUP, OTHER_AI } from "./rig/texts";

const TEXTS = [HUMAN, AI, OTHER_AI, ESSAY];
const VERDICT_WORDS = {
  human: "No clear signs",
  unsure: "Unclear",
  mixed: "Signs in parts",
  ai: "Signs in most of it",
};

/** Writes the files, and drags them in as the operating system would. */
async function drop(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  const folder = test.info().outputPath("dropped");
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  const tops = new Set(Object.keys(files).map((name) => path.join(folder, name.split("/")[0] ?? "")));
  await expect(page.getByText("Drop files, a folder or a zip here")).toBeVisible();
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 250,
      data: { items: [], files: [...tops], dragOperationsMask: 1 },
    });
  }
}

async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Or paste an essay").fill(text);
  await page.getByRole("button", { name: "Check pasted text" }).click();
}

test("thirty mixed files, two of them broken, give 28 results, two errors and a correct CSV", async ({
  app,
}) => {
  const files: Record<string, Uint8Array> = {};
  const texts = new Map<string, string>();
  for (const [format, make] of Object.entries(MAKERS)) {
    for (const [index, text] of TEXTS.entries()) {
      const awkward = { docx0: "=1+1.docx", txt0: `${MARKUP}.txt`, md0: 'Zoë, "final".md' }[format + index];
      const name = awkward ?? `essay ${index}.${format}`;
      files[name] = await make(text.split("\n\n"));
      texts.set(name, text);
    }
  }
  files["broken.docx"] = (await MAKERS.docx([AI])).slice(0, 900);
  files["broken.pdf"] = strToU8("%PDF-1.7\nand nothing more");
  expect(Object.keys(files)).toHaveLength(30);

  const page = await app.view("review");
  await drop(page, files);
  const tally = page.getByRole("heading", { name: /^28 essays checked, \d+ flagged, 2 could not be read$/ });
  await expect(tally).toBeVisible({ timeout: 180_000 });
  await expect(page.locator("tbody tr")).toHaveCount(30);
  await expect(page.getByRole("button", { name: `${MARKUP}.txt`, exact: true })).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);

  const csv = await saved(page, "Export CSV");
  const rows = Papa.parse<Record<string, string>>(csv, { header: true }).data;
  expect(rows).toHaveLength(30);
  expect(
    rows
      .filter((row) => row.error)
      .map((row) => [row.name, row.verdict])
      .sort(),
  ).toEqual([
    ["broken.docx", ""],
    ["broken.pdf", ""],
  ]);
  let expectedFalseFlags = 0;
  for (const [name, text] of texts) {
    const result = await judge(text);
    const row = rows.find((candidate) => candidate.name === (name === "=1+1.docx" ? "'=1+1.docx" : name));
    expect(row, name).toMatchObject({
      verdict: VERDICT_WORDS[result.verdict],
      flagged: ["ai", "mixed"].includes(result.verdict) ? "yes" : "no",
      judged_words: String(result.judged_words),
      strictness: STRICTNESS,
      model: result.model,
    });
    expect(Number(row?.ai_share)).toBeCloseTo(result.ai_share, 3);
    expect(Number(row?.false_alarm_rate)).toBeCloseTo(result.false_alarm_rate ?? Number.NaN, 3);
    expectedFalseFlags += result.false_alarm_rate ?? Number.NaN;
  }
  const line = await page.getByText(/^Of 28 human essays/).textContent();
  const excess =
    Number(/up to ([\d.]+) would be flagged by mistake/.exec(line ?? "")?.[1]) - expectedFalseFlags;
  expect(excess).toBeGreaterThan(-1e-6);
  expect(excess).toBeLessThan(0.1);
});

test("a folder and a zip are unpacked, the table sorts, and a row opens its marked essay and report", async ({
  app,
  site,
}) => {
  const page = await app.view("review");
  await drop(page, {
    "class/b.txt": strToU8(HUMAN),
    "class/late/a.txt": strToU8(ESSAY),
    "class/~$lock.docx": strToU8("left by a word processor"),
    "submissions.zip": zipSync({ "c/one.txt": strToU8(AI), "d/two.txt": strToU8("Too short.") }),
  });
  await expect(page.getByRole("heading", { name: "4 essays checked, 2 flagged" })).toBeVisible();

  const names = page.getByRole("rowheader");
  await page.getByRole("button", { name: "Marked" }).click();
  await expect(names).toHaveText([/one\.txt$/, "class/late/a.txt", "class/b.txt", /two\.txt$/]);
  await page.getByRole("button", { name: "Marked" }).click();
  await expect(names).toHaveText(["class/b.txt", "class/late/a.txt", /one\.txt$/, /two\.txt$/]);

  const row = page.getByRole("button", { name: "class/late/a.txt", exact: true });
  await row.press("Enter");
  await expect(page.getByRole("heading", { name: "class/late/a.txt" })).toBeFocused();
  const flagged = (await aiSentences(ESSAY)).join(" ");
  expect((await page.locator("mark.ai").allTextContents()).join(" ")).toBe(flagged);
  const reportHtml = await saved(page, "Save report");
  await page.getByRole("button", { name: "All essays" }).press("Enter");
  await expect(row).toBeFocused();

  const report = await app.open(site.file("report", reportHtml, { "Content-Type": "text/html" }));
  await expect(flaggedVerdict(report)).toBeVisible();
  await expect(report.locator(".marked-text")).toHaveText(ESSAY);
  expect((await report.locator("mark.ai").allTextContents()).join(" ")).toBe(flagged);
  for (const fact of [(await judge(ESSAY)).model, "a 95% upper bound", "It is not proof"]) {
    await expect(report.getByText(fact)).toBeVisible();
  }
});

test("the assignment's text is left out of every essay, those already judged too", async ({ app }) => {
  const page = await app.view("review");
  await paste(page, ESSAY);
  await expect(page.getByRole("heading", { name: "1 essay checked, 1 flagged" })).toBeVisible();

  await page.getByLabel("The assignment’s own text").fill(AI);
  await paste(page, `${AI}\n\n${HUMAN}`);
  await expect(page.getByRole("heading", { name: "2 essays checked, 0 flagged" })).toBeVisible();
  await page.getByRole("button", { name: "Pasted text 1", exact: true }).click();
  await page.getByText(/^Not judged: \d+ words$/).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Repeats the assignment" })).toContainText(AI);
});

test("closing warns while results are unexported, and not after", async ({ app }) => {
  const page = await app.view("review");
  await paste(page, AI);
  await expect(page.getByRole("heading", { name: "1 essay checked" })).toBeVisible();
  const warnings: string[] = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => warnings.push(dialog.type())));

  await page.close({ runBeforeUnload: true });
  await expect.poll(() => warnings).toEqual(["beforeunload"]);

  await saved(page, "Export CSV");
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => page.isClosed()).toBe(true);
  expect(warnings).toHaveLength(1);
});

test("with the backend off the essays wait, and a retry takes them up", async ({ app, faulty }) => {
  const page = await app.view("review");
  await drop(page, { "a.txt": strToU8(AI), "b.txt": strToU8(HUMAN) });
  await expect(page.getByRole("alert")).toContainText("npm start");
  await faulty.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("heading", { name: "2 essays checked, 1 flagged" })).toBeVisible();
});

test("the review page retries Inktrace's own fault, and calls an origin a guess", async ({ app, faulty }) => {
  faulty.fault = "internal";
  faulty.result = { origin: { claude: 0.3, gpt: 0.7 } };
  await faulty.start();
  const page = await app.view("review");
  const file = { name: "essay.txt", mimeType: "text/plain", buffer: Buffer.from(AI) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await expect(
    page.getByRole("heading", { name: "0 essays checked, 0 flagged, 1 to try again" }),
  ).toBeVisible();

  faulty.fault = "none";
  await page.getByRole("button", { name: "Try again: essay.txt" }).click();
  await page.getByRole("button", { name: "essay.txt", exact: true }).click();
  await expect(page.getByText("A guess at the source: gpt (70%), claude (30%).")).toBeVisible();
  await expect(page.getByText("It is not proof that any of them was used.")).toBeVisible();
});
