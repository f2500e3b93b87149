// How a second opinion is put into words, before it is asked for and after.
import type { Consistency, Measured, Offer } from "../client/schema";
import { counted, probability, share } from "./wording";

const BYTES_PER_GB = 1e9;

export const HOW_IT_WORKS =
  "A chat model tries to guess a hidden sentence. The idea is that AI writing is easier to guess.";

export const SCORES_MEAN = "Higher scores mean more alike: the cosine goes up to 1, and BARTScore up to 0.";

/** What the user must know before asking. */
export function warningsOf({ download_bytes, sent_to }: Offer): string[] {
  const gigabytes = (Math.ceil((download_bytes / BYTES_PER_GB) * 10) / 10).toFixed(1);
  return [
    ...(sent_to ? [`Parts of this text will leave this computer and go to ${sent_to}.`] : []),
    ...(download_bytes > 0 ? [`It first downloads ${gigabytes} GB of models, once.`] : []),
  ];
}

export function finding({ ai_probability, measured }: Consistency): string {
  if (ai_probability !== null) return `Estimated probability of AI writing: ${probability(ai_probability)}.`;
  return measured
    ? "No probability: this chat model is not accurate enough. Do not use its guesses as evidence."
    : "No probability: this chat model has not been measured. Do not use its guesses as evidence.";
}

export function accuracySentence({ accuracy, false_alarm_rate, essays }: Measured): string {
  return (
    `On ${counted(essays, "essay")}, half of them human, this check was right ${share(accuracy)} of the time ` +
    `(a coin gets 50%), and took ${share(false_alarm_rate).toLowerCase()} of the human ones for AI.`
  );
}
