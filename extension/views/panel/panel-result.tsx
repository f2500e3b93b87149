import type { Status } from "../../client/schema";
import { askBackground } from "../../messaging";
import type { Judgement, Reading, TabCheck, Terms } from "../../protocol";
import type { Span } from "../../result/span";
import { Evidence } from "../evidence/evidence";
import { MarkedText } from "../evidence/marked-text";
import { saveReport } from "../report/save-report";
import { StrictnessPicker } from "../strictness-picker";
import { AllowSite } from "./allow-site";
import { useSecondOpinion } from "./second-opinion";

interface Props {
  tabId: number;
  check: TabCheck;
  reading: Reading;
  judgement: Judgement;
  offer: Status["consistency"];
}

const PAGE_NOTES = {
  edited:
    "The text was edited after this check. Edited sentences lost their marks; check again for a current result.",
  gone: "The checked text is no longer on the page. This result is for the text shown below.",
};

export function PanelResult({ tabId, check, reading, judgement, offer }: Props) {
  const { text, foreignSite } = reading;
  const { result, leaveOut } = judgement;
  const terms = check.wanted ?? { strictness: result.strictness, leaveOut };
  const judgeAgain = (change: Partial<Terms>) =>
    askBackground("judgeAgain", { tabId, terms: { ...terms, ...change } });
  const choose = (span: Span) => askBackground("choose", { tabId, span });
  const inPlace = reading.frameId !== null && check.page !== "gone";
  const second = useSecondOpinion({ tabId, text, offer, opinion: check.opinion });

  return (
    <>
      {check.page !== "intact" && <p class="note small">{PAGE_NOTES[check.page]}</p>}
      <Evidence
        text={text}
        judgement={judgement}
        chosen={check.chosen}
        onChoose={choose}
        onLeaveOut={(spans) => judgeAgain({ leaveOut: spans })}
        onSecondOpinion={second.ask}
        controls={
          !result.abstained && (
            <>
              <StrictnessPicker
                value={terms.strictness}
                onChange={(strictness) => judgeAgain({ strictness })}
              />
              {second.section}
            </>
          )
        }
      >
        {!inPlace && (
          <div class="stack">
            <h3>The checked text</h3>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard */}
            <section class="card copy" aria-label="The checked text" tabIndex={0}>
              <MarkedText text={text} result={result} chosen={check.chosen} onChoose={choose} />
            </section>
            {foreignSite && (
              <p class="quiet small">
                To see the marks on the page, Inktrace needs permission for the frame’s site.{" "}
                <AllowSite tabId={tabId} site={foreignSite} />
              </p>
            )}
          </div>
        )}
      </Evidence>
      <div class="row spread">
        <button
          type="button"
          onClick={() =>
            saveReport({ name: check.title || "Checked text", text, result, opinion: check.opinion })
          }
        >
          Save report
        </button>
        <p class="quiet small">Model {result.model}</p>
      </div>
    </>
  );
}
