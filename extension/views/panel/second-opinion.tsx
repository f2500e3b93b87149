import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Offer, Status } from "../../client/schema";
import { askBackground } from "../../messaging";
import type { Problem } from "../../problem";
import type { Opinion } from "../../protocol";
import { HOW_IT_WORKS, warningsOf } from "../../result/opinion-wording";
import type { Span } from "../../result/span";
import { ActivityView } from "../activity";
import { Guesses } from "../evidence/guesses";
import { settings } from "../live-settings";
import { explain } from "../problem-view";

interface Props {
  tabId: number;
  text: string;
  offer: Status["consistency"];
  opinion: Opinion | null;
}

/** The panel's section, and for a passage's button the function that asks. Neither, unless it is on offer. */
export function useSecondOpinion({ tabId, text, offer, opinion }: Props): {
  section: ComponentChildren;
  ask?: (passage: Span | null) => void;
} {
  const [unconfirmed, setUnconfirmed] = useState<{ passage: Span | null } | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const working = opinion && "activity" in opinion;
  useEffect(() => {
    // What appears is below the heading, often out of sight. A user who has moved on is left there.
    if (document.activeElement === heading.current) heading.current?.scrollIntoView();
  }, [working, unconfirmed]);
  const pressed = (toConfirm: typeof unconfirmed) => {
    // The button that was pressed is about to go, or is far up the panel.
    heading.current?.focus();
    setUnconfirmed(toConfirm);
  };

  const usable = offer && "model" in offer ? offer : null;
  const offered = usable?.gives_probability || (offer && settings.value.weakOpinions);
  if (!offered && !opinion) return { section: null };
  const needsConsent = usable !== null && warningsOf(usable).length > 0;
  // A download can finish elsewhere while the question stands.
  const confirming = needsConsent && unconfirmed;

  const send = (passage: Span | null) => {
    pressed(null);
    void askBackground("askOpinion", { tabId, passage });
  };
  // With no offer to read, as when the backend is off, nothing says where the text would go.
  const ask = usable && ((passage: Span | null) => (needsConsent ? pressed({ passage }) : send(passage)));
  const cancel = () => {
    pressed(null);
    void askBackground("cancelOpinion", { tabId });
  };
  const section = (
    <section class="stack opinion" aria-label="Second opinion">
      <h3 tabIndex={-1} ref={heading}>
        Second opinion
      </h3>
      <p class="quiet small">{HOW_IT_WORKS}</p>
      {offer && "error" in offer && <p class="note small">{offer.error.message}</p>}
      {confirming && (
        <Consent offer={usable} onAgree={() => send(confirming.passage)} onRefuse={() => pressed(null)} />
      )}
      {working && (
        <ActivityView activity={opinion.activity} title="Getting a second opinion…" onCancel={cancel} />
      )}
      <div aria-live="polite">
        {opinion && "problem" in opinion && (
          <Failure problem={opinion.problem} onRetry={ask && (() => ask(opinion.passage))} />
        )}
        {opinion && "consistency" in opinion && (
          <Guesses text={text} passage={opinion.passage} consistency={opinion.consistency} />
        )}
      </div>
      {offered && ask && !confirming && (!opinion || (opinion.passage && !working)) && (
        <div class="row">
          <button type="button" onClick={() => ask(null)}>
            Second opinion on the whole text
          </button>
        </div>
      )}
    </section>
  );
  return { section, ask: offered && ask ? ask : undefined };
}

function Consent({ offer, onAgree, onRefuse }: { offer: Offer; onAgree(): void; onRefuse(): void }) {
  return (
    <div class="note stack">
      <p role="alert">{warningsOf(offer).join(" ")}</p>
      <div class="row">
        <button type="button" class="primary" onClick={onAgree}>
          {offer.sent_to ? "Send the text" : "Download"}
        </button>
        <button type="button" onClick={onRefuse}>
          Not now
        </button>
      </div>
    </div>
  );
}

function Failure({ problem, onRetry }: { problem: Problem; onRetry: (() => void) | null }) {
  const { title, advice } = explain(problem);
  return (
    <p class="note small">
      {problem.code !== "refused" && title} {advice} The main result stands.{" "}
      <button type="button" class="link" disabled={!onRetry} onClick={() => onRetry?.()}>
        Try again
      </button>
    </p>
  );
}
