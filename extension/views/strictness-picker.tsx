import { useId } from "preact/hooks";
import { STRICTNESS_LEVELS, type Strictness } from "../client/schema";
import { STRICTNESS } from "../result/wording";

interface Props {
  value: Strictness;
  onChange(level: Strictness): void;
}

export function StrictnessPicker({ value, onChange }: Props) {
  const id = useId();
  return (
    <fieldset aria-describedby={id}>
      <legend>Strictness</legend>
      <div class="stack">
        <div class="segments">
          {STRICTNESS_LEVELS.map((level) => (
            <label key={level}>
              <input type="radio" name={id} checked={level === value} onChange={() => onChange(level)} />
              {STRICTNESS[level].name}
            </label>
          ))}
        </div>
        <p id={id} class="quiet small">
          {STRICTNESS[value].meaning}
        </p>
      </div>
    </fieldset>
  );
}
