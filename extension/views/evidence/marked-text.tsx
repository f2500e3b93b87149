// The checked text with its marks, for the places where the page cannot show them.
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Result } from "../../client/schema";
import { asWritten, isMarked, type Run, runsOf } from "../../result/passages";
import { contains, type Span, spanOf } from "../../result/span";
import { LABELS, markTip, skipReason } from "../../result/wording";

interface Props {
  text: string;
  result: Result;
  chosen?: Span | null;
  onChoose?: (passage: Span) => void;
}

export function MarkedText({ text, result, chosen, onChoose }: Props) {
  const runs = runsOf(text, result);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    root.current?.querySelector("mark.current")?.scrollIntoView({ block: "nearest" });
  }, [chosen?.start]);

  const show = (run: Run) => {
    if (run.label === "skipped" && !result.abstained) {
      return (
        <span class="unjudged" data-reason={skipReason(run.reason)}>
          {asWritten(text, run)}
        </span>
      );
    }
    if (!isMarked(run)) return asWritten(text, run);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the list of passages does the same by keyboard
      <mark
        class={`${run.label} ${chosen && contains(chosen, run) ? "current" : ""}`}
        data-label={LABELS[run.label]}
        onClick={() => onChoose?.(spanOf(run))}
      >
        {run.sentences.map((sentence, index) => (
          <span key={sentence.start} title={markTip(run.label, sentence.ai_probability)}>
            {text.slice(run.sentences[index - 1]?.end ?? sentence.start, sentence.end)}
          </span>
        ))}
      </mark>
    );
  };

  return (
    <div class="marked-text" ref={root}>
      {runs.map((run, index) => (
        <Fragment key={run.start}>
          {text.slice(runs[index - 1]?.end ?? 0, run.start)}
          {show(run)}
        </Fragment>
      ))}
      {text.slice(runs.at(-1)?.end ?? 0)}
    </div>
  );
}
