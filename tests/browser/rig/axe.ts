import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** In both themes. */
export async function expectAccessible(view: Page): Promise<void> {
  await view.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await view.emulateMedia({ colorScheme });
    const { violations, passes } = await view.evaluate<axe.AxeResults>("axe.run()");
    const found = violations.map(
      ({ id, nodes }) => `${colorScheme}, ${id}: ${nodes.map((node) => node.html)}`,
    );
    expect(found).toEqual([]);
    expect(passes.map((rule) => rule.id)).toContain("color-contrast");
  }
}
