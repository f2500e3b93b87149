// Permission for single sites, whose frames activeTab does not reach.
import { browser } from "wxt/browser";

/** Without the port, since a pattern that has one gives no access in Firefox. */
export function sitePattern(site: string): string {
  const { protocol, hostname } = new URL(site);
  return `${protocol}//${hostname}/*`;
}

/** Call straight from a click, or the browser refuses to ask. */
export function allowSite(site: string): Promise<boolean> {
  return browser.permissions.request({ origins: [sitePattern(site)] });
}

export async function allowedPatterns(): Promise<string[]> {
  const required: string[] = browser.runtime.getManifest().host_permissions ?? [];
  const { origins = [] } = await browser.permissions.getAll();
  return origins.filter((pattern) => !required.includes(pattern));
}

export async function forgetPattern(pattern: string): Promise<void> {
  await browser.permissions.remove({ origins: [pattern] });
}
