import { browser } from "wxt/browser";
import { ActivityView } from "./activity";
import { type Health, statusOf } from "./health";
import { explain } from "./problem-view";
import { versionAdvice } from "./versions";

const DEVICES: Record<string, string> = { cpu: "processor", cuda: "graphics card", mps: "graphics chip" };

/** Advice only: checks go ahead, since the two mostly still understand each other. */
export function VersionNote({ health }: { health: Health }) {
  const status = statusOf(health);
  const advice = status && versionAdvice(browser.runtime.getManifest().version, status.version);
  return advice ? <p class="note small">{advice}</p> : null;
}

export function BackendStatus({ health }: { health: Health }) {
  const status = statusOf(health);
  const loading = status?.ready === false ? status : null;
  return (
    <div>
      {/* The download's figures stay outside the live region, which would read each one aloud. */}
      <div role="status">{!loading && <Summary health={health} />}</div>
      {loading && <ActivityView activity={{ step: "loading", loading: loading.loading }} />}
      <VersionNote health={health} />
    </div>
  );
}

function Summary({ health }: { health: Health }) {
  if (!health) return <p class="quiet">Looking for Inktrace on this computer…</p>;
  if ("problem" in health) {
    const { title, advice } = explain(health.problem);
    return (
      <p>
        <strong>{title}</strong> {advice}
      </p>
    );
  }
  const { model, device } = health.status;
  return (
    <p>
      <strong>Inktrace is ready.</strong>{" "}
      <span class="quiet">
        Model {model}, running on this computer’s {DEVICES[device ?? ""] ?? "processor"}.
      </span>
    </p>
  );
}
