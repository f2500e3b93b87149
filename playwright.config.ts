import { defineConfig } from "@playwright/test";

// Lets Playwright see Chromium's side panel as a page.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/rig/global-setup.ts",
  // The tests share one screen, one pointer and one keyboard.
  workers: 1,
  // Apart, so that Chromium has closed and given the keyboard up before Firefox starts.
  projects: [
    { name: "chromium", testIgnore: "firefox.spec.ts" },
    { name: "firefox", testMatch: "firefox.spec.ts" },
  ],
  // Generous, for a loaded machine: no test waits these out when it passes.
  timeout: 240_000,
  expect: { timeout: 15_000 },
  // A real menu can miss a key on a busy machine. A test that needs its retry is listed as flaky.
  retries: 1,
  forbidOnly: true,
  reporter: "list",
});
