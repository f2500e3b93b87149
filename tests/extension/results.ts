import type { Result, Sentence } from "../../extension/client/schema";

export function sentence(
  start: number,
  end: number,
  label: Sentence["label"],
  reason: string | null = null,
): Sentence {
  return { start, end, label, reason, ai_probability: label === "skipped" ? null : 0.9 };
}

export function result(change: Partial<Result> = {}): Result {
  return {
    verdict: "mixed",
    abstained: null,
    ai_probability: 0.97,
    ai_share: 0.5,
    sentences: [],
    notices: [],
    origin: null,
    consistency: null,
    model: "test-1",
    strictness: "standard",
    judged_words: 200,
    false_alarm_rate: 0.01,
    words: null,
    ...change,
  };
}
