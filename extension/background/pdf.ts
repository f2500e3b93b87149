// Scripts cannot reach the text in a PDF viewer, so the file is fetched again and read by the backend.
import type { Backend } from "../client/backend";
import { ProblemError } from "../problem";

export function looksLikePdf(url: string | null): boolean {
  return /\.pdf$/i.test(URL.parse(url ?? "")?.pathname ?? "");
}

export async function readPdf(url: string, backend: Backend, signal: AbortSignal): Promise<string> {
  const [essay] = await backend.read("document.pdf", await download(url, signal), signal);
  if (essay?.error) throw new ProblemError({ code: "unreadable_file", message: essay.error.message });
  if (!essay?.text) throw new ProblemError({ code: "no_text" });
  return essay.text;
}

async function download(url: string, signal: AbortSignal): Promise<Blob> {
  try {
    const response = await fetch(url, { credentials: "include", cache: "no-store", signal });
    // A link that has expired answers with a sign-in page.
    if (response.ok && !response.headers.get("Content-Type")?.includes("html")) return await response.blob();
  } catch {
    signal.throwIfAborted();
  }
  throw new ProblemError({ code: "pdf_unreachable" });
}
