// The browser ends an idle background script after 30 s, but not one that a debugger is attached to.
// So this Chromium runs on its own, and the page posts what is marked.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { aiSentences } from "./rig/backend";
import { CHROMIUM_FLAGS, Chromium } from "./rig/chromium";
import { pressShortcut, xdotool } from "./rig/desktop";
import { FaultyBackend } from "./rig/faulty-backend";
import { expect, test } from "./rig/fixtures";
import { program } from "./rig/programs";
import { ESSAY, ESSAY_HTML } from "./rig/texts";

const SILENCE_MS = 45_000;
const REPORTER = `<script>setInterval(() => {
  const marked = Array.from(CSS.highlights.get("inktrace-ai") ?? [], String);
  fetch("/marks", { method: "POST", body: JSON.stringify(marked) });
}, 500);</script>`;

test("an answer that takes 45 seconds arrives, with no debugger attached", async ({ site }) => {
  const faulty = await FaultyBackend.create();
  const release = faulty.hold();
  await faulty.start();

  const profile = test.info().outputPath("profile");
  const setUp = await Chromium.launch(profile);
  await setUp.configure({ port: faulty.port });
  await setUp.context.close();

  const flags = [
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${profile}`,
    "--no-sandbox",
    "--no-first-run",
    "--password-store=basic",
  ];
  const browser = spawn(program("chromium"), [...flags, site.page(ESSAY_HTML + REPORTER)], {
    stdio: "ignore",
  });
  const ended = once(browser, "exit");
  try {
    await expect.poll(() => site.posts.length).toBeGreaterThan(0);
    await expect(async () => {
      // The welcome page may have opened in front of the essay.
      await xdotool("mousemove", 10, 500, "key", "ctrl+1");
      await pressShortcut();
      await expect.poll(() => faulty.checksReceived, { timeout: 8000 }).toBeGreaterThan(0);
    }).toPass({ timeout: 60_000 });

    await sleep(SILENCE_MS);
    expect(site.posts.at(-1)).toBe("[]");
    release();
    await expect.poll(() => site.posts.at(-1)).toBe(JSON.stringify(await aiSentences(ESSAY)));
  } finally {
    browser.kill();
    await ended;
    faulty.stop();
  }
});
