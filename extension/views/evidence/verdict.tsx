import type { Ref } from "preact";
import type { Result } from "../../client/schema";
import { errorRateSentence, verdictDetail, verdictOf } from "../../result/wording";

export function Verdict({ result, heading }: { result: Result; heading?: Ref<HTMLHeadingElement> }) {
  return (
    <div class="stack">
      <h2 class="headline" tabIndex={-1} ref={heading}>
        {verdictOf(result).sentence}
      </h2>
      <p>{verdictDetail(result)}</p>
      {result.false_alarm_rate !== null && <p class="quiet">{errorRateSentence(result.false_alarm_rate)}</p>}
    </div>
  );
}
