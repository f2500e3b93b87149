// Text areas, and real editors that undo any change they did not make.
import { readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { aiSentences } from "./rig/backend";
import { expectMarks } from "./rig/chromium";
import { pressShortcut } from "./rig/desktop";
import { expectUnderlineOnWords, fieldPage } from "./rig/field-page";
import { expect, test } from "./rig/fixtures";
import { ROOT } from "./rig/programs";
import type { Site } from "./rig/site";
import { AI, AI_SENTENCES, ESSAY, ESSAY_HTML } from "./rig/texts";

const EDITORS = {
  Quill: {
    css: "quill/dist/quill.core.css",
    script: `
      import Quill from "quill";
      new Quill("#editor", { modules: { history: { delay: 0 } } });`,
  },
  ProseMirror: {
    css: "prosemirror-view/style/prosemirror.css",
    script: `
      import { history, undo } from "prosemirror-history";
      import { keymap } from "prosemirror-keymap";
      import { DOMParser } from "prosemirror-model";
      import { schema } from "prosemirror-schema-basic";
      import { EditorState } from "prosemirror-state";
      import { EditorView } from "prosemirror-view";
      const place = document.querySelector("#editor");
      const doc = DOMParser.fromSchema(schema).parse(place);
      place.replaceChildren();
      new EditorView(place, { state: EditorState.create({ doc, plugins: [history(), keymap({ "Mod-z": undo })] }) });`,
  },
};

async function editorPage(site: Site, { css, script }: { css: string; script: string }): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: script, resolveDir: ROOT },
    bundle: true,
    write: false,
  });
  const source = site.file("editor.js", outputFiles[0]?.text ?? "", { "Content-Type": "text/javascript" });
  const style = readFileSync(path.join(ROOT, "node_modules", css), "utf8");
  const unfinished = ESSAY_HTML.replace("generations to come.", "generations to come");
  return site.page(
    `<style>${style}</style><div id="editor">${unfinished}</div><script src="${source}"></script>`,
  );
}

for (const [name, setup] of Object.entries(EDITORS)) {
  test(`${name} shows marks, keeps its HTML and history, and loses only the marks that an edit touches`, async ({
    app,
    site,
  }) => {
    const page = await app.open(await editorPage(site, setup));
    const editor = page.locator("[contenteditable=true]").first();
    const typeAfter = async (words: string, typed: string) => {
      await editor.focus();
      await editor
        .locator("p")
        .last()
        .evaluate((paragraph, words) => {
          const text = paragraph.firstChild as Text;
          getSelection()?.collapse(text, text.data.indexOf(words) + words.length);
        }, words);
      await page.keyboard.type(typed);
    };

    // One edit before the check, which Undo must still find afterwards.
    await typeAfter("generations to come", ".");
    await expect(editor.locator("p").last()).toHaveText(AI);
    const html = await editor.innerHTML();

    const panel = await app.rightClick(editor.locator("p").last());
    const flagged = await aiSentences(ESSAY);
    await expectMarks(page, flagged);
    expect(await editor.innerHTML()).toBe(html);

    await editor.focus();
    await page.keyboard.press("Control+z");
    await expect(editor.locator("p").last()).toHaveText(AI.slice(0, -1));
    await typeAfter("access to", " wild");

    const touched: string[] = [AI_SENTENCES[3], AI_SENTENCES[7]];
    expect(flagged).toContain(touched[0]);
    await expectMarks(
      page,
      flagged.filter((sentence) => !touched.includes(sentence)),
    );
    await expect(panel.getByText("The text was edited after this check.")).toBeVisible();
  });
}

test("marks sit on their words in a scrolled text area at 150% zoom", async ({ app, site }) => {
  const page = await app.open(site.page(fieldPage()));
  const zoom = (factor: number) => app.worker.evaluate((factor) => chrome.tabs.setZoom(factor), factor);
  await zoom(1.5);
  try {
    await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(1.5);
    await app.rightClick(page.locator("textarea"));
    // Playwright's own screenshot is cropped on a zoomed page.
    const session = await app.context.newCDPSession(page);
    await expectUnderlineOnWords({
      evaluate: (script) => page.evaluate(script),
      screenshot: async () => Buffer.from((await session.send("Page.captureScreenshot")).data, "base64"),
    });
  } finally {
    await zoom(1);
  }
});

test("a text area's selection is checked alone, and typing drops one mark", async ({ app, site }) => {
  const page = await app.open(site.page(`<textarea rows="25" cols="70">${AI}\n\nNot selected.</textarea>`));
  const field = page.locator("textarea");
  const select = (start: number, end: number) =>
    field.evaluate((area: HTMLTextAreaElement, span) => area.setSelectionRange(span.start, span.end), {
      start,
      end,
    });
  await field.focus();
  await select(0, AI.length);
  await app.rightClick(field);
  const flagged = await aiSentences(AI);
  await expectMarks(page, flagged);
  expect(app.sent).toEqual([AI]);

  await select(AI.indexOf("air quality"), AI.indexOf("air quality"));
  await page.keyboard.type("the ");
  await expectMarks(
    page,
    flagged.filter((sentence) => sentence !== AI_SENTENCES[2]),
  );
  await field.evaluate((area: HTMLTextAreaElement) => {
    area.value = "Another student's answer.";
  });
  await expect((await app.panel()).getByText("The checked text is no longer on the page.")).toBeVisible();
  await expectMarks(page, []);
});

test("a password field is never read", async ({ app, site }) => {
  const page = await app.open(
    site.page('<input type="password" size="40" style="height: 30px" value="correct horse battery">'),
  );
  await page.locator("input").selectText();
  await pressShortcut();
  await expect((await app.panel()).getByRole("heading", { name: "No text was found here." })).toBeVisible();
  expect(app.sent).toEqual([]);
});

for (const state of ["readonly", "disabled"]) {
  test(`a ${state} text area under the pointer is checked, not the page around it`, async ({ app, site }) => {
    const page = await app.open(
      site.page(`<textarea ${state} rows="16" cols="70">${AI}</textarea>${ESSAY_HTML}`),
    );
    await app.rightClickAt(page, { x: 150, y: 60 }, "chromiumPage");
    await expect.poll(() => app.sent).toEqual([AI]);
    await expectMarks(page, await aiSentences(AI));
  });
}
