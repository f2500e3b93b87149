import { markRules } from "../../result/mark-style";
import { LABELS } from "../../result/wording";
import { MARK_STYLES, type MarkStyle, saveSettings } from "../../settings";
import { BackendStatus } from "../backend-status";
import { useHealth } from "../health";
import { backend, settings } from "../live-settings";
import { Masthead } from "../masthead";
import { StrictnessPicker } from "../strictness-picker";
import { AllowedSites } from "./allowed-sites";
import { PortField } from "./port-field";
import "./settings.css";

const STYLE_NAMES: Record<MarkStyle, string> = {
  shaded: "Shaded",
  underlined: "Underline only",
  strong: "High contrast",
};
const PREVIEW_RULES = MARK_STYLES.map((style) =>
  markRules(style, (look) => `.preview.${style} mark.${look}`),
).join("\n");

export function SettingsPage() {
  const { strictness, markStyle, weakOpinions } = settings.value;
  const health = useHealth(backend.value);
  return (
    <>
      <Masthead />
      <main class="sheet stack loose">
        <div class="stack">
          <h1>Settings</h1>
          <p class="quiet">Changes are saved as you make them. They are all that the extension stores.</p>
        </div>
        <div class="card">
          <StrictnessPicker value={strictness} onChange={(level) => saveSettings({ strictness: level })} />
        </div>
        <div class="card">
          <style>{PREVIEW_RULES}</style>
          <fieldset>
            <legend>Mark style</legend>
            {MARK_STYLES.map((style) => (
              <label key={style} class="choice">
                <input
                  type="radio"
                  name="mark-style"
                  checked={style === markStyle}
                  onChange={() => saveSettings({ markStyle: style })}
                />
                {STYLE_NAMES[style]}
                <span class={`preview ${style}`} aria-hidden="true">
                  <mark class="ai">{LABELS.ai}</mark> <mark class="unsure">{LABELS.unsure}</mark>
                </span>
              </label>
            ))}
          </fieldset>
        </div>
        <div class="card stack">
          <h2>Second opinion</h2>
          <label class="switch">
            <input
              type="checkbox"
              checked={weakOpinions}
              onChange={(event) => saveSettings({ weakOpinions: event.currentTarget.checked })}
            />
            Offer it even when its chat model is not known to be accurate
          </label>
          <p class="quiet small">
            A second opinion hides a sentence and has a chat model guess it. With a weak or unmeasured model
            you see the guesses and no probability, and reports leave it out.
          </p>
        </div>
        <div class="card stack">
          <PortField />
          <div class="note">
            <BackendStatus health={health} />
          </div>
        </div>
        <AllowedSites />
      </main>
    </>
  );
}
