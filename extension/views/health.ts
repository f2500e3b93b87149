// Keeps asking the backend how it is, so that a view changes by itself once it has been started.
import { useEffect, useState } from "preact/hooks";
import type { Backend } from "../client/backend";
import type { Status } from "../client/schema";
import { type Problem, problemOf } from "../problem";

const POLL_MS = 1500;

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
