// Keeps asking the backend how it is, so that the page changes by itself once it has been started.
import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import type { Backend } from "../client/backend";
import type { Status } from "../client/schema";
import { type Problem, problemOf } from "../problem";
import { ActivityView } from "./activity";
import { explain } from "./problem-view";
import { versionAdvice } from "./versions";

const POLL_MS = 1500;
const DEVICES: Record<string, string> = { cpu: "processor", cuda: "graphics card", mps: "graphics chip" };

export type Health = { status: Status } | { problem: Problem } | null;

export function useHealth(backend: Backend): Health {
  const [health, setHealth] = useState<Health>(null);
  useEffect(() => {
    const controller = new AbortController();
    const poll = async () => {
      const next = await backend.status(controller.signal).then(
        (status): Health =>
          status.error ? { problem: { code: "load_failed", message: status.error.message } } : { status },
        (error): Health => ({ problem: problemOf(error) }),
      );
      if (controller.signal.aborted) return;
      // The same answer again must not redraw a long result.
      setHealth((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
      setTimeout(poll, POLL_MS);
    };
    setHealth(null);
    void poll();
    return () => controller.abort();
  }, [backend]);
  return health;
}

export function statusOf(health: Health): Status | null {
  return health && "status" in health ? health.status : null;
}

export function isReady(health: Health): boolean {
  return statusOf(health)?.ready ?? false;
}

/** Advice only: checks go ahead, since the two mostly still understand each other. */
export function VersionNote({ health }: { health: Health }) {
  const status = statusOf(health);
  const advice = status && versionAdvice(browser.runtime.getManifest().version, status.version);
  return advice ? <p class="note small">{advice}</p> : null;
}

export function BackendStatus({ health }: { health: Health }) {
  const loading = health && "status" in health && !health.status.ready ? health.status : null;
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
