import { test as base } from "@playwright/test";
import { Chromium } from "./chromium";
import { FaultyBackend } from "./faulty-backend";
import { Site } from "./site";

export { expect } from "@playwright/test";

interface TestFixtures {
  app: Chromium;
  /** Not started. The extension's port points at it. */
  faulty: FaultyBackend;
}

export const test = base.extend<TestFixtures, { sharedChromium: Chromium; site: Site }>({
  sharedChromium: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const chromium = await Chromium.launch();
      await use(chromium);
      await chromium.context.close();
    },
    { scope: "worker" },
  ],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const site = await Site.start();
      await use(site);
      site.stop();
    },
    { scope: "worker" },
  ],
  async app({ sharedChromium }, use) {
    await use(sharedChromium);
    await sharedChromium.reset();
  },
  async faulty({ app }, use) {
    const faulty = await FaultyBackend.create();
    await app.configure({ port: faulty.port });
    await use(faulty);
    faulty.stop();
  },
});
