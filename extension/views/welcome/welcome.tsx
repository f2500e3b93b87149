import { useState } from "preact/hooks";
import type { Span } from "../../result/span";
import { BackendStatus } from "../backend-status";
import { TextAndEvidence } from "../evidence/text-and-evidence";
import { statusOf, useHealth } from "../health";
import { HowToCheck } from "../how-to-check";
import { backend, settings } from "../live-settings";
import { Masthead } from "../masthead";
import { Batch } from "../review/batch";
import { QueueState } from "../review/queue-state";
import { Retry } from "../review/retry";
import { SAMPLE } from "./sample";
import "./welcome.css";

export function Welcome() {
  const health = useHealth(backend.value);
  return (
    <>
      <Masthead />
      <main class="sheet wide stack loose welcome">
        <div class="stack">
          <h1>Welcome to Inktrace</h1>
          <p class="lead">
            It marks the sentences that a language model probably wrote, and tells you how often it flags
            human writing. That is evidence to start a conversation with, never proof. The text stays on this
            computer.
          </p>
        </div>
        <section class="step stack">
          <h2 class="headline">Start Inktrace</h2>
          <div class="card">
            <BackendStatus health={health} />
          </div>
        </section>
        <section class="step stack">
          <h2 class="headline">Try it on a sample</h2>
          <Sample ready={statusOf(health)?.ready ?? false} />
        </section>
        <section class="step stack">
          <h2 class="headline">Check your own reading</h2>
          <HowToCheck />
          <p class="quiet">If the toolbar does not show Inktrace, pin it from the puzzle-piece menu.</p>
        </section>
      </main>
    </>
  );
}

function Sample({ ready }: { ready: boolean }) {
  const [batch] = useState(() => new Batch(() => backend.value, settings.value.strictness));
  const [chosen, setChosen] = useState<Span | null>(null);
  const [essay] = batch.essays.value;
  if (essay?.result) {
    const judgement = { result: essay.result, leaveOut: [] };
    return <TextAndEvidence text={SAMPLE} judgement={judgement} chosen={chosen} onChoose={setChosen} />;
  }
  return (
    <div class="card stack">
      <p class="quiet">A language model wrote this.</p>
      <p class="marked-text">{SAMPLE}</p>
      {essay?.error && (
        <p role="alert">
          {essay.error} <Retry batch={batch} essay={essay} />
        </p>
      )}
      <QueueState batch={batch} />
      {!essay && (
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={!ready}
            onClick={() => batch.add([{ name: "Sample", content: SAMPLE }])}
          >
            Check the sample
          </button>
          {!ready && <span class="quiet">Available once Inktrace is ready.</span>}
        </div>
      )}
    </div>
  );
}
