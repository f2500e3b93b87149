import type { Activity } from "../client/backend";
import { counted } from "../result/wording";

const BYTES_PER_MB = 1_000_000;
const SECONDS_PER_MINUTE = 60;
// A shorter estimate would be gone before it was read.
const SHORTEST_ESTIMATE_S = 3;

export function activityTitle(activity: Activity): string {
  switch (activity.step) {
    case "reading":
      return "Reading the text…";
    case "loading":
      return "Inktrace is getting ready…";
    case "queued":
      return "Waiting for other checks to finish…";
    case "judging":
      return "Checking…";
  }
}

interface Props {
  activity: Activity;
  title?: string;
  onCancel?: () => void;
}

export function ActivityView({ activity, title = activityTitle(activity), onCancel }: Props) {
  const { done, total, detail } = measure(activity);
  return (
    <div class="stack">
      <div class="row spread">
        <p class="label">{title}</p>
        {onCancel && (
          <button type="button" class="link" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
      {/* A short text is one step, and a bar that stays empty would look stuck. */}
      {total && done ? (
        <progress key="known" aria-label={title} value={done} max={total} />
      ) : (
        <progress aria-label={title} />
      )}
      {detail && <p class="quiet small">{detail}</p>}
    </div>
  );
}

function measure(activity: Activity): { done?: number | null; total?: number | null; detail?: string } {
  if (activity.step === "loading" && activity.loading) {
    const { done, total, message } = activity.loading;
    return { done, total, detail: message + downloaded(done, total) };
  }
  if (activity.step === "judging" && activity.progress) {
    const { done, total, seconds_left, stage, message } = activity.progress;
    const detail = stage === "downloading" ? message + downloaded(done, total) : message;
    return { done, total, detail: detail ?? timeLeft(seconds_left ?? 0) };
  }
  return {};
}

function downloaded(done: number | null, total: number | null): string {
  const megabytes = (bytes: number) => Math.round(bytes / BYTES_PER_MB);
  return total ? ` (${megabytes(done ?? 0)} of ${megabytes(total)} MB)` : "";
}

function timeLeft(seconds: number): string | undefined {
  if (seconds < SHORTEST_ESTIMATE_S) return undefined;
  if (seconds < SECONDS_PER_MINUTE) return `About ${counted(Math.round(seconds), "second")} left`;
  return `About ${counted(Math.round(seconds / SECONDS_PER_MINUTE), "minute")} left`;
}
