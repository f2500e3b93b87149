// "Why?": how easily the language model predicted each word of a passage.
import { useEffect, useState } from "preact/hooks";
import type { Activity, Question } from "../../client/backend";
import type { Word } from "../../client/schema";
import { type Problem, problemOf } from "../../problem";
import { contains, type Span, textOf } from "../../result/span";
import { ActivityView } from "../activity";
import { backend } from "../live-settings";
import { ProblemView } from "../problem-view";

// A word at this log-probability, one in 22,000, is as surprising as the wave can show.
const FLOOR_LOG_P = -10;
const SURPRISES_NAMED = 3;

type Answer = { words: Word[] } | { problem: Problem } | { activity: Activity };

/** Give it a new `key` when the question changes. */
export function Why({ question, passage }: { question: Question; passage: Span }) {
  const [answer, setAnswer] = useState<Answer>({ activity: { step: "judging", progress: null } });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    backend.value
      .check({ ...question, explain: true }, controller.signal, (activity) => setAnswer({ activity }))
      .then(
        (result) => setAnswer({ words: result.words ?? [] }),
        (error) => setAnswer({ problem: problemOf(error) }),
      );
    return () => controller.abort();
  }, [attempt]);

  if ("activity" in answer) return <ActivityView activity={answer.activity} />;
  if ("problem" in answer)
    return <ProblemView problem={answer.problem} onRetry={() => setAttempt(attempt + 1)} />;
  return <Wave text={question.text} words={answer.words.filter((word) => contains(passage, word))} />;
}

function Wave({ text, words }: { text: string; words: Word[] }) {
  const height = (word?: Word) => (word ? Math.max(1 - word.log_p / FLOOR_LOG_P, 0) : undefined);
  const surprises = words.toSorted((a, b) => a.log_p - b.log_p).slice(0, SURPRISES_NAMED);
  return (
    <figure class="stack">
      <figcaption class="small">
        The higher and darker the wave, the more easily a language model predicted the word.
      </figcaption>
      <p class="wave" aria-hidden="true">
        {words.map((word, index) => {
          const own = height(word) ?? 0;
          // Each word's shape meets its neighbours' halfway, which makes one line of them.
          const meet = (neighbour?: Word) => (own + (height(neighbour) ?? own)) / 2;
          return (
            <span
              key={word.start}
              style={{ "--left": meet(words[index - 1]), "--own": own, "--right": meet(words[index + 1]) }}
            >
              {textOf(text, word)}
            </span>
          );
        })}
      </p>
      <p class="small">
        Least predictable:{" "}
        {surprises.map((word) => `“${textOf(text, word).replace(/^\p{P}+|\p{P}+$/gu, "")}”`).join(", ")}.
      </p>
      <p class="quiet small">
        This is only part of the evidence. People write predictable words too, and the verdict rests more on
        patterns across whole sentences, which this picture cannot show.
      </p>
    </figure>
  );
}
