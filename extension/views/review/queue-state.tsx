import { counted } from "../../result/wording";
import { ActivityView } from "../activity";
import { ProblemView } from "../problem-view";
import type { Batch } from "./batch";

export function QueueState({ batch }: { batch: Batch }) {
  const [problem, working] = [batch.problem.value, batch.working.value];
  const left = batch.waiting.value.length;
  const total = batch.essays.value.length;
  if (problem?.code === "cancelled") {
    return (
      <div class="note row spread">
        <p>Stopped with {counted(left, "essay")} to go.</p>
        <button type="button" onClick={() => batch.resume()}>
          Continue
        </button>
      </div>
    );
  }
  if (problem) {
    return (
      <div class="card">
        <ProblemView problem={problem} onRetry={() => batch.resume()} />
      </div>
    );
  }
  if (!working) return null;
  // With several essays the bar follows the class, not each essay in turn.
  const followsClass =
    total > 1 && (working.activity.step === "reading" || working.activity.step === "judging");
  const progress = { done: total - left, total, seconds_left: null };
  return (
    <div class="note">
      <ActivityView
        activity={followsClass ? { step: "judging", progress } : working.activity}
        onCancel={() => batch.stop()}
      />
    </div>
  );
}
