import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Passage } from "../../result/passages";
import { contains, countWords, type Span, spanOf, textOf } from "../../result/span";
import { counted, LABELS, probability } from "../../result/wording";
import { Icon } from "../icon";

interface Props {
  text: string;
  passages: Passage[];
  chosen: Span | null;
  onChoose(passage: Span): void;
  onLeaveOut?: (passage: Span) => void;
  onSecondOpinion?: (passage: Span) => void;
  why(passage: Passage): ComponentChildren;
}

export function Passages({ text, passages, chosen, onChoose, onLeaveOut, onSecondOpinion, why }: Props) {
  const [explaining, setExplaining] = useState(false);
  const index = passages.findIndex((passage) => chosen && contains(passage, chosen));
  // Until one is chosen the first stands open, so that its buttons can be found.
  const open = Math.max(index, 0);
  const choose = (position: number) => {
    const passage = passages.at(position % passages.length);
    if (passage) onChoose(spanOf(passage));
  };

  const openItem = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (index >= 0) openItem.current?.scrollIntoView({ block: "nearest" });
  }, [index]);

  return (
    <section class="stack" aria-label="Marked passages">
      <div class="row spread stepper">
        <h3 aria-live="polite">
          {index < 0
            ? counted(passages.length, "marked passage")
            : `Passage ${index + 1} of ${passages.length}`}
        </h3>
        <div class="row">
          <button
            type="button"
            class="icon"
            aria-label="Previous passage"
            title="Previous passage"
            onClick={() => choose(open - 1)}
          >
            <Icon name="up" />
          </button>
          <button
            type="button"
            class="icon"
            aria-label="Next passage"
            title="Next passage"
            onClick={() => choose(index + 1)}
          >
            <Icon name="down" />
          </button>
        </div>
      </div>
      <ol class="passages">
        {passages.map((passage, position) => (
          <li
            key={passage.start}
            class={`passage ${position === index ? "current" : ""}`}
            ref={position === open ? openItem : undefined}
          >
            <button
              type="button"
              class="quote"
              aria-current={position === index}
              onClick={() => choose(position)}
            >
              <span class="kicker">
                <span class={`band ${passage.label}`} />
                {LABELS[passage.label]} · {counted(countWords(textOf(text, passage)), "word")}
              </span>
              <span class="excerpt">{textOf(text, passage)}</span>
            </button>
            {position === open && (
              <div class="stack">
                <div class="row actions">
                  <button
                    type="button"
                    class="link"
                    aria-expanded={explaining}
                    onClick={() => setExplaining(!explaining)}
                  >
                    Why?
                  </button>
                  {onLeaveOut && (
                    <button type="button" class="link" onClick={() => onLeaveOut(spanOf(passage))}>
                      Leave this out
                    </button>
                  )}
                  {onSecondOpinion && passage.label === "ai" && (
                    <button type="button" class="link" onClick={() => onSecondOpinion(spanOf(passage))}>
                      Second opinion
                    </button>
                  )}
                </div>
                {explaining && why(passage)}
                {explaining && <p class="quiet small">{probabilityRange(passage)}</p>}
              </div>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** What the page shows on hover, for those who do not use a pointer. */
function probabilityRange({ sentences }: Passage): string {
  const values = sentences.flatMap((sentence) => sentence.ai_probability ?? []);
  if (values.length === 0) return "";
  const [low, high] = [probability(Math.min(...values)), probability(Math.max(...values))];
  return `Estimated probability of AI writing, by sentence: ${low === high ? low : `${low} to ${high}`}.`;
}
