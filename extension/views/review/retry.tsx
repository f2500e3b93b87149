import type { Batch, Essay } from "./batch";

export function Retry({ batch, essay }: { batch: Batch; essay: Essay }) {
  if (!essay.retriable) return null;
  return (
    <button
      type="button"
      class="link"
      aria-label={`Try again: ${essay.name}`}
      onClick={() => batch.retry(essay.id)}
    >
      Try again
    </button>
  );
}
