import type { Result } from "../../client/schema";
import type { Essay } from "./batch";

export type Column = "name" | "verdict" | "marked" | "words";

export interface Order {
  column: Column;
  descending: boolean;
}

const STRENGTH: Record<Result["verdict"], number> = { human: 0, unsure: 1, mixed: 2, ai: 3 };
const MEASURES: Record<Exclude<Column, "name">, (result: Result) => number> = {
  verdict: (result) => STRENGTH[result.verdict],
  marked: (result) => result.ai_share,
  words: (result) => result.judged_words,
};
const names = new Intl.Collator(undefined, { numeric: true });

/** Essays that were not judged go last in either direction. */
export function sorted(essays: Essay[], order: Order | null): Essay[] {
  if (!order) return essays;
  const { column, descending } = order;
  const sign = descending ? -1 : 1;
  if (column === "name") return essays.toSorted((a, b) => sign * names.compare(a.name, b.name));
  const key = ({ result }: Essay) =>
    result && !result.abstained ? sign * MEASURES[column](result) : Number.MAX_SAFE_INTEGER;
  return essays.toSorted((a, b) => key(a) - key(b));
}
