// A map of the document from its first word to its last. Height tells the labels apart, as well as colour.
import { isMarked, type Run } from "../../result/passages";
import { contains, type Span, spanOf } from "../../result/span";
import { counted, LABELS } from "../../result/wording";

const KEY = { ...LABELS, human: "No clear signs", skipped: "Not judged" };

interface Props {
  length: number;
  runs: Run[];
  chosen?: Span | null;
  onChoose?: (passage: Span) => void;
}

export function Strip(props: Props) {
  return (
    <figure class="stack">
      <Bands {...props} />
      <figcaption class="row key quiet" aria-hidden="true">
        {labelsIn(props.runs).map((label) => (
          <span key={label}>
            <span class={`band ${label}`} />
            {KEY[label]}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

export function Bands({ length, runs, chosen, onChoose }: Props) {
  const percent = (offset: number) => `${(100 * offset) / length}%`;
  const summary = labelsIn(runs).map(
    (label) => `${KEY[label]}: ${counted(runs.filter((run) => run.label === label).length, "passage")}`,
  );
  return (
    <div class="strip" role="img" aria-label={`Map of the text. ${summary.join(". ")}.`}>
      {runs.map((run) => (
        // A short cut for the pointer: the list of passages does the same by keyboard.
        <span
          key={run.start}
          aria-hidden="true"
          class={`band ${run.label} ${chosen && contains(chosen, run) ? "current" : ""}`}
          style={{ left: percent(run.start), width: percent(run.end - run.start) }}
          onClick={() => isMarked(run) && onChoose?.(spanOf(run))}
        />
      ))}
    </div>
  );
}

function labelsIn(runs: Run[]): Run["label"][] {
  return (Object.keys(KEY) as Run["label"][]).filter((label) => runs.some((run) => run.label === label));
}
