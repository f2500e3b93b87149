import { useEffect, useState } from "preact/hooks";
import { allowedPatterns, forgetPattern } from "../../sites";

export function AllowedSites() {
  const [patterns, setPatterns] = useState<string[]>([]);
  const load = async () => setPatterns(await allowedPatterns());
  useEffect(() => void load(), []);
  return (
    <section class="card stack" aria-label="Allowed sites">
      <h2>Allowed sites</h2>
      <p class="quiet small">
        {patterns.length === 0 && "None. "}
        Inktrace asks for a site only when the text you check is in a frame from it.
      </p>
      {patterns.map((pattern) => {
        const site = pattern.replace(/\/\*$/, "");
        return (
          <div key={pattern} class="row spread">
            {site}
            <button
              type="button"
              aria-label={`Remove ${site}`}
              onClick={() => forgetPattern(pattern).then(load)}
            >
              Remove
            </button>
          </div>
        );
      })}
    </section>
  );
}
