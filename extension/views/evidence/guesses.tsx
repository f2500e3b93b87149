// A finished second opinion: each hidden sentence beside the chat model's guess.
import type { Consistency, Mask } from "../../client/schema";
import { accuracySentence, finding, SCORES_MEAN } from "../../result/opinion-wording";
import { type Span, textOf } from "../../result/span";

const OPENING_WORDS = 6;

interface Props {
  text: string;
  passage: Span | null;
  consistency: Consistency;
}

export function Guesses({ text, passage, consistency }: Props) {
  const { masks, measured, model, sent_to } = consistency;
  const opening = passage && textOf(text, passage).split(/\s+/, OPENING_WORDS).join(" ");
  return (
    <div class="stack">
      <p class="quiet small">{opening ? `On the passage “${opening}…”` : "On the whole text"}</p>
      <p class="label">{finding(consistency)}</p>
      <p>{measured && accuracySentence(measured)} It does not change the verdict.</p>
      <ol class="guesses">
        {masks.map((mask) => (
          <Guess key={mask.start} text={text} mask={mask} />
        ))}
      </ol>
      <p class="quiet small">
        {SCORES_MEAN} Guessed by {model}, {sent_to ? `at ${sent_to}` : "on this computer"}.
      </p>
    </div>
  );
}

function Guess({ text, mask }: { text: string; mask: Mask }) {
  const { completion, cosine, bartscore } = mask;
  return (
    <li class="card stack">
      <dl class="pair">
        <div>
          <dt>Hidden sentence</dt>
          <dd>{textOf(text, mask)}</dd>
        </div>
        <div>
          <dt>The model’s closest guess</dt>
          <dd>{completion ?? <span class="quiet">It made no usable guess.</span>}</dd>
        </div>
      </dl>
      {cosine !== null && bartscore !== null && (
        <p class="quiet small">
          Cosine {cosine.toFixed(2)} · BARTScore {bartscore.toFixed(2).replace("-", "−")}
        </p>
      )}
    </li>
  );
}
