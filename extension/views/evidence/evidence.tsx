// A result as the panel, the review page and the welcome page all show it.
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Judgement } from "../../protocol";
import { isFlagged, isMarked, runsOf } from "../../result/passages";
import type { Span } from "../../result/span";
import { Advice } from "./advice";
import { Notices } from "./notices";
import { Origin } from "./origin";
import { Passages } from "./passages";
import { LeftOut, Skipped } from "./skipped";
import { Strip } from "./strip";
import { Verdict } from "./verdict";
import { Why } from "./wave";
import "./evidence.css";
import "./passages.css";

interface Props {
  text: string;
  assignment?: string;
  judgement: Judgement;
  chosen: Span | null;
  onChoose(passage: Span): void;
  onLeaveOut?: (spans: Span[]) => void;
  onSecondOpinion?: (passage: Span) => void;
  /** Shown between the map and the passages. */
  children?: ComponentChildren;
  /** Shown after the passages. */
  controls?: ComponentChildren;
}

export function Evidence({
  text,
  assignment,
  judgement,
  chosen,
  onChoose,
  onLeaveOut,
  onSecondOpinion,
  children,
  controls,
}: Props) {
  const { result, leaveOut } = judgement;
  const runs = useMemo(() => runsOf(text, result), [text, result]);
  const passages = runs.filter(isMarked);
  const question = { text, assignment, leaveOut, strictness: result.strictness };

  const heading = useRef<HTMLHeadingElement>(null);
  const changeLeftOut = (spans: Span[]) => {
    // The button that was pressed is about to go, and the verdict is what changes.
    heading.current?.focus();
    onLeaveOut?.(spans);
  };

  return (
    <div class="stack loose">
      <Verdict result={result} heading={heading} />
      {!result.abstained && <Strip length={text.length} runs={runs} chosen={chosen} onChoose={onChoose} />}
      <Origin origin={result.origin} />
      <Notices text={text} notices={result.notices} />
      {children}
      {passages.length > 0 && (
        <Passages
          text={text}
          passages={passages}
          chosen={chosen}
          onChoose={onChoose}
          onLeaveOut={onLeaveOut && ((passage) => changeLeftOut([...leaveOut, passage]))}
          onSecondOpinion={onSecondOpinion}
          why={(passage) => (
            <Why key={JSON.stringify([leaveOut, assignment])} question={question} passage={passage} />
          )}
        />
      )}
      <LeftOut text={text} spans={leaveOut} onChange={changeLeftOut} />
      {controls}
      {!result.abstained && (
        <div class="folds">
          <Skipped text={text} runs={runs} />
          <Advice open={isFlagged(result)} />
        </div>
      )}
    </div>
  );
}
