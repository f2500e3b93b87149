// Groups a result's sentences into the runs that a person reads as one.
import type { Result, Sentence } from "../client/schema";
import type { Mark } from "../protocol";
import { type Span, textOf } from "./span";
import { markTip } from "./wording";

export interface Passage extends Span {
  label: "ai" | "unsure";
  sentences: Sentence[];
}

export interface Run extends Span {
  label: Sentence["label"];
  reason: string | null;
  sentences: Sentence[];
}

const PARAGRAPH_BREAK = /\n\s*\n/;
const STRUCTURE_MARKS: Record<string, RegExp> = {
  heading: /^#+ /gm,
  quotation: /^> /gm,
  code: /^```\n|\n```$/gm,
};

export function isFlagged(result: Result): boolean {
  return result.verdict === "mixed" || result.verdict === "ai";
}

/** Neighbouring sentences with one label. A run ends with its paragraph, so that a prompt stands alone. */
export function runsOf(text: string, result: Result): Run[] {
  const runs: Run[] = [];
  for (const sentence of result.sentences) {
    const { start, end, label, reason } = sentence;
    const last = runs.at(-1);
    if (
      last?.label === label &&
      last.reason === reason &&
      !PARAGRAPH_BREAK.test(text.slice(last.end, start))
    ) {
      last.end = end;
      last.sentences.push(sentence);
    } else {
      runs.push({ start, end, label, reason, sentences: [sentence] });
    }
  }
  return runs;
}

/** A run as it stood on the page. Structure travels as Markdown, and a stray # would look pasted from a chat. */
export function asWritten(text: string, run: Run): string {
  const marks = STRUCTURE_MARKS[run.reason ?? ""];
  return marks ? textOf(text, run).replace(marks, "") : textOf(text, run);
}

export function passagesOf(text: string, result: Result): Passage[] {
  return runsOf(text, result).filter(isMarked);
}

export function marksOf(result: Result): Mark[] {
  return result.sentences.filter(isMarked).map(({ start, end, label, ai_probability }) => ({
    start,
    end,
    label,
    tip: markTip(label, ai_probability),
  }));
}

export function isMarked<T extends Pick<Sentence, "label">>(item: T): item is T & Pick<Passage, "label"> {
  return item.label === "ai" || item.label === "unsure";
}
