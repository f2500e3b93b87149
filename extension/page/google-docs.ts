// Google Docs draws its text on a canvas, so the text comes from the document's own export.
import type { PageReading } from "../protocol";
import { BLOCK_GAP } from "./page-text";

const DOCUMENT_PATH = /^\/document\/(?:u\/\d+\/)?d\/(?!e\/)[\w-]+/;
const REFUSED: PageReading = { problem: { code: "export_refused" } };

export function exportAddress(page: URL): URL | null {
  const path = page.origin === "https://docs.google.com" && DOCUMENT_PATH.exec(page.pathname)?.[0];
  if (!path) return null;
  const address = new URL(`${path}/export?format=txt`, page);
  const tab = page.searchParams.get("tab");
  if (tab) address.searchParams.set("tab", tab);
  return address;
}

export async function readExport(address: URL): Promise<PageReading> {
  try {
    const response = await fetch(address.href, { cache: "no-store" });
    // Without access the answer is a sign-in page, which must not be judged as the essay.
    if (!response.ok || !response.headers.get("Content-Type")?.startsWith("text/plain")) return REFUSED;
    // The export has one paragraph a line.
    const text = (await response.text()).trim().replace(/(\r?\n)+/g, BLOCK_GAP);
    return { text, source: "document", markable: false };
  } catch {
    return REFUSED;
  }
}
