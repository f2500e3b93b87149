import { useState } from "preact/hooks";
import * as v from "valibot";
import { DEFAULT_PORT, HIGHEST_PORT, PortSchema, saveSettings } from "../../settings";
import { settings } from "../live-settings";

export function PortField() {
  const [draft, setDraft] = useState(String(settings.value.port));
  const [refused, setRefused] = useState(false);
  const save = (event: Event) => {
    event.preventDefault();
    const valid = /^\s*\d+\s*$/.test(draft) && v.is(PortSchema, Number(draft));
    setRefused(!valid);
    if (valid) void saveSettings({ port: Number(draft) });
  };
  return (
    <form class="stack" onSubmit={save}>
      <label class="label" for="port">
        Port
      </label>
      <div class="row port">
        <span class="quiet" aria-hidden="true">
          127.0.0.1 :
        </span>
        <input
          id="port"
          type="text"
          inputMode="numeric"
          value={draft}
          aria-invalid={refused}
          aria-describedby="port-help"
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={save}
        />
      </div>
      {refused && (
        <p class="label" role="alert">
          Not saved. A port is a whole number from 1 to {HIGHEST_PORT}.
        </p>
      )}
      <p id="port-help" class="quiet small">
        Inktrace talks only to this computer. Leave this at {DEFAULT_PORT} unless you started it with{" "}
        <code>--port</code>.
      </p>
    </form>
  );
}
