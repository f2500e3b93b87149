// The backend counts code points and the browser counts UTF-16 units. They part at the first emoji.
import type { Span } from "../result/span";
import type { Result } from "./schema";

export function toCodePoints(text: string, span: Span): [number, number] {
  const count = (end: number) => Array.from(text.slice(0, end)).length;
  return [count(span.start), count(span.end)];
}

export function toUtf16(text: string, result: Result): Result {
  const units = [0];
  let position = 0;
  for (const character of text) {
    position += character.length;
    units.push(position);
  }
  const convert = <T extends Span>(span: T): T => ({
    ...span,
    start: units[span.start] ?? text.length,
    end: units[span.end] ?? text.length,
  });
  return {
    ...result,
    sentences: result.sentences.map(convert),
    notices: result.notices.map((notice) => ({ ...notice, spans: notice.spans.map(convert) })),
    consistency: result.consistency && {
      ...result.consistency,
      masks: result.consistency.masks.map(convert),
    },
    words: result.words?.map(convert) ?? null,
  };
}
