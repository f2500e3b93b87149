// Asks the real backend directly, which gives the tests their expected values.
import type { Result } from "../../../extension/client/schema";

/** The level with most room under the tests' short AI texts, so that retraining does not tip them. */
export const STRICTNESS = "sensitive";

export function backendPort(): number {
  return Number(process.env.INKTRACE_TEST_PORT);
}

export function backendUrl(route: string): string {
  return `http://127.0.0.1:${backendPort()}/v1/${route}`;
}

/** Offsets in this result are code points. */
export async function judge(text: string, options: object = {}): Promise<Result> {
  const response = await fetch(backendUrl("check"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text, strictness: STRICTNESS, ...options }),
  });
  if (!response.ok) throw new Error(`The backend refused: ${await response.text()}`);
  return response.json();
}

export async function labelled(label: string, text: string, options: object = {}): Promise<string[]> {
  const characters = Array.from(text);
  const sentences = (await judge(text, options)).sentences.filter((sentence) => sentence.label === label);
  return sentences.map(({ start, end }) => characters.slice(start, end).join(""));
}

/** There must be some, or a comparison with them would show nothing. */
export async function aiSentences(text: string, options: object = {}): Promise<string[]> {
  const sentences = await labelled("ai", text, options);
  if (sentences.length === 0) throw new Error("The backend flags nothing in this text.");
  return sentences;
}
