import { asWritten, type Run } from "../../result/passages";
import { countWords, type Span, textOf } from "../../result/span";
import { counted, skipReason } from "../../result/wording";

/** What the backend chose not to judge, and why. */
export function Skipped({ text, runs }: { text: string; runs: Run[] }) {
  const skipped = runs.filter((run) => run.label === "skipped" && run.reason !== "left_out");
  if (skipped.length === 0) return null;
  const words = skipped.reduce((sum, run) => sum + countWords(asWritten(text, run)), 0);
  return (
    <details>
      <summary>Not judged: {counted(words, "word")}</summary>
      <ul class="asides">
        {skipped.map((run) => (
          <li key={run.start}>
            <span class="kicker">{skipReason(run.reason)}</span>
            <span class="excerpt">{asWritten(text, run)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** What the user took out. Always in view, since it changes what the verdict covers. */
export function LeftOut({
  text,
  spans,
  onChange,
}: {
  text: string;
  spans: Span[];
  onChange(spans: Span[]): void;
}) {
  if (spans.length === 0) return null;
  return (
    <section class="stack" aria-label="Left out by you">
      <h3>Left out by you</h3>
      <ul class="asides">
        {spans.map((span) => (
          <li key={span.start}>
            <span class="excerpt">{textOf(text, span)}</span>
            <button
              type="button"
              class="link"
              onClick={() => onChange(spans.filter((other) => other !== span))}
            >
              Put back
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
