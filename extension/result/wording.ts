// How results are put into words. Evidence and its error rate, never proof and never an accusation.
import type { Result, Strictness } from "../client/schema";

/** Under this many words the backend does not judge. */
export const MIN_WORDS = 50;

export const LABELS = { ai: "Signs of AI writing", unsure: "Unclear" };

export const STRICTNESS: Record<Strictness, { name: string; meaning: string }> = {
  careful: { name: "Careful", meaning: "Fewest false alarms. Misses more AI writing." },
  standard: { name: "Standard", meaning: "Few false alarms. Right for most reviews." },
  sensitive: { name: "Sensitive", meaning: "Finds more AI writing. Flags more people by mistake." },
};

const VERDICTS: Record<Result["verdict"], { short: string; sentence: string }> = {
  ai: { short: "Signs in most of it", sentence: "Most of this text shows signs of AI writing." },
  mixed: { short: "Signs in parts", sentence: "Parts of this text show signs of AI writing." },
  unsure: { short: "Unclear", sentence: "The evidence is too weak to say either way." },
  human: { short: "No clear signs", sentence: "No clear signs of AI writing." },
};

const ABSTENTIONS: Record<string, { short: string; sentence: string; advice: string }> = {
  too_short: {
    short: "Too short to judge",
    sentence: "This text is too short to judge.",
    advice: `Inktrace needs at least ${MIN_WORDS} words of prose, and does better with a few hundred.`,
  },
  not_english: {
    short: "Not English",
    sentence: "This text is not in English, so it was not judged.",
    advice: "Inktrace has been measured on English only.",
  },
  not_prose: {
    short: "Not prose",
    sentence: "This text is not prose, so it was not judged.",
    advice: "Inktrace judges running sentences, not code, tables or menus. Try selecting just the essay.",
  },
};
const OTHER_ABSTENTION = { short: "Not judged", sentence: "This text was not judged.", advice: "" };

const SKIP_REASONS: Record<string, string> = {
  heading: "Heading",
  quotation: "Quotation",
  references: "References",
  code: "Code",
  not_english: "Not English",
  not_prose: "Not prose",
  too_short: "Too short",
  left_out: "Left out by you",
  assignment: "Repeats the assignment",
};

export const UNLIKE_OUR_TESTS = "Writing unlike our test texts may be flagged more often.";

export const LIMITS = [
  "A flag is statistical evidence about wording. It is not proof, and it says nothing about intent.",
  "Translation, grammar and rewriting tools can cause a flag on a person's own ideas. So can very polished or formulaic prose.",
  "No flag is no clearance: edited or disguised AI text is often missed.",
];

export const NEXT_STEPS = [
  "Ask for drafts, notes or the document's version history.",
  "Talk to the writer about the piece and how it was made.",
  "Never base a decision on this result alone.",
];

export function verdictOf({ verdict, abstained }: Result): { short: string; sentence: string } {
  return abstained ? (ABSTENTIONS[abstained] ?? OTHER_ABSTENTION) : VERDICTS[verdict];
}

/** The line under the verdict: how much is marked, or what the verdict does not mean. */
export function verdictDetail(result: Result): string {
  if (result.abstained) return (ABSTENTIONS[result.abstained] ?? OTHER_ABSTENTION).advice;
  const words = counted(result.judged_words, "word");
  if (result.verdict === "human") return `${words} judged. This is no clearance: AI writing can be missed.`;
  if (result.verdict === "unsure") return `${words} judged. This is not a flag.`;
  return `${share(result.ai_share)} of the ${words} judged show these signs. This is evidence, not proof.`;
}

export function errorRateSentence(rate: number): string {
  return `In our tests, human writing of this length was flagged by mistake up to ${oneIn(rate)}. ${UNLIKE_OUR_TESTS}`;
}

/** Rounded towards the worse rate, so that the claim is never stronger than the measurement. */
export function oneIn(rate: number): string {
  if (rate > 0.5) return `${Math.ceil(rate * 100)} times in 100`;
  const times = Math.floor(1 / Math.max(rate, 1e-6) + 1e-9);
  const step = 10 ** Math.max(String(times).length - 2, 0);
  return `1 time in ${number(Math.floor(times / step) * step)}`;
}

/** How many of a class's essays would be flagged if people had written them all. */
export function classErrorSentence(rates: number[]): string {
  const expected = rates.reduce((sum, rate) => sum + rate, 0);
  const opening = `Of ${counted(rates.length, "human essay")} of ${rates.length === 1 ? "this length" : "these lengths"}`;
  const digits = expected < 0.1 ? 100 : 10;
  const amount = Math.ceil(expected * digits - 1e-9) / digits;
  const batches =
    expected > 0 && expected <= 0.5
      ? `: about one false flag in every ${number(Math.floor(1 / expected))} batches like this`
      : "";
  return `${opening}, up to ${amount} would be flagged by mistake on average${batches}.`;
}

export function markTip(label: keyof typeof LABELS, aiProbability: number | null): string {
  if (aiProbability === null) return LABELS[label];
  return `${LABELS[label]} · estimated probability ${probability(aiProbability)}`;
}

/** Never 0% or 100%, which would claim certainty. */
export function probability(value: number): string {
  if (value >= 0.99) return "99% or more";
  return value <= 0.01 ? "1% or less" : share(value);
}

export function share(value: number): string {
  return value > 0 && value < 0.005 ? "Under 1%" : `${Math.round(value * 100)}%`;
}

export function skipReason(reason: string | null): string {
  return SKIP_REASONS[reason ?? ""] ?? "Not judged";
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function number(value: number): string {
  return value.toLocaleString("en-US");
}
