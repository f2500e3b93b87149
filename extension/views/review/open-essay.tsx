import { useEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../result/span";
import { TextAndEvidence } from "../evidence/text-and-evidence";
import { saveReport } from "../report/save-report";
import type { Batch, Essay } from "./batch";
import { QueueState } from "./queue-state";
import { Retry } from "./retry";

export function OpenEssay({ batch, essay }: { batch: Batch; essay: Essay }) {
  const { id, name, result, leaveOut, error } = essay;
  const text = typeof essay.content === "string" ? essay.content : "";
  const [chosen, setChosen] = useState<Span | null>(null);
  const title = useRef<HTMLHeadingElement>(null);
  const judged = result !== null;
  useEffect(() => {
    title.current?.focus();
    scrollTo(0, 0);
  }, [judged]);

  const save = () => {
    if (!result) return;
    saveReport({ name, text, result });
    batch.markExported([id]);
  };
  const close = () => {
    batch.openId.value = null;
  };

  return (
    <div class="stack loose">
      <div class="stack">
        <div class="row">
          <button type="button" class="link" onClick={close}>
            <span aria-hidden="true">← </span>All essays
          </button>
        </div>
        <div class="row spread">
          <h1 tabIndex={-1} ref={title}>
            {name}
          </h1>
          <button type="button" disabled={!result} onClick={save}>
            Save report
          </button>
        </div>
      </div>
      {error && (
        <p role="alert">
          {error} <Retry batch={batch} essay={essay} />
        </p>
      )}
      {!result && <QueueState batch={batch} />}
      {result && (
        <TextAndEvidence
          text={text}
          assignment={batch.assignment.value}
          judgement={{ result, leaveOut }}
          chosen={chosen}
          onChoose={setChosen}
          onLeaveOut={(spans) => batch.setLeaveOut(id, spans)}
        />
      )}
    </div>
  );
}
