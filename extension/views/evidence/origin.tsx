import type { Result } from "../../client/schema";
import { probability } from "../../result/wording";

const SOURCES_NAMED = 3;

export function Origin({ origin }: Pick<Result, "origin">) {
  const likeliest = Object.entries(origin ?? {})
    .sort(([, a], [, b]) => b - a)
    .slice(0, SOURCES_NAMED);
  if (likeliest.length === 0) return null;
  return (
    <div class="note stack small">
      <p>
        <strong>A guess at the source:</strong>{" "}
        {likeliest.map(([source, chance]) => `${source} (${probability(chance)})`).join(", ")}.
      </p>
      <p>
        This only ranks the sources that Inktrace was trained on. It is not proof that any of them was used.
      </p>
    </div>
  );
}
