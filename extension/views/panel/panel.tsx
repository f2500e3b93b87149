import { useEffect } from "preact/hooks";
import { askBackground } from "../../messaging";
import type { Source, TabCheck } from "../../protocol";
import { verdictOf } from "../../result/wording";
import { ActivityView, activityTitle } from "../activity";
import { BackendStatus, VersionNote } from "../backend-status";
import { type Health, statusOf, useHealth } from "../health";
import { HowToCheck } from "../how-to-check";
import { backend } from "../live-settings";
import { Masthead } from "../masthead";
import { ProblemView } from "../problem-view";
import { active, followActiveTab } from "./active-check";
import { AllowSite } from "./allow-site";
import { PanelResult } from "./panel-result";
import "./panel.css";

const SOURCES: Record<Source, string> = {
  selection: "Selection",
  field: "Text field",
  page: "Main text",
  document: "Document",
  pdf: "PDF",
};

export function Panel() {
  useEffect(() => void followActiveTab(), []);
  const { tabId, check } = active.value ?? {};
  const health = useHealth(backend.value);
  return (
    <>
      {/* The browser puts the name and icon above the panel itself. */}
      <Masthead branded={false} />
      <main class="panel stack loose">
        <h1 class="for-screen-readers">Inktrace</h1>
        <p class="for-screen-readers" role="status">
          {check && announcement(check)}
        </p>
        {check === null && <Idle health={health} />}
        {check && tabId !== undefined && (
          <CheckView key={check.id} tabId={tabId} check={check} health={health} />
        )}
      </main>
    </>
  );
}

function announcement({ activity, judgement }: TabCheck): string {
  if (activity) return activityTitle(activity);
  return judgement ? `Result: ${verdictOf(judgement.result).short}` : "";
}

function Idle({ health }: { health: Health }) {
  return (
    <>
      <div class="stack">
        <h2 class="headline">Nothing checked in this tab.</h2>
        <HowToCheck />
      </div>
      <div class="note small">
        <BackendStatus health={health} />
      </div>
    </>
  );
}

function CheckView({ tabId, check, health }: { tabId: number; check: TabCheck; health: Health }) {
  const { reading, activity, problem, judgement } = check;
  const origin = [reading && SOURCES[reading.source], check.title].filter(Boolean).join(" · ");
  return (
    <>
      <div class="origin">
        <p class="quiet small" title={origin}>
          {origin}
        </p>
        <button type="button" onClick={() => askBackground("dismiss", { tabId })}>
          Clear
        </button>
      </div>
      <VersionNote health={health} />
      {activity && (
        <div class={judgement ? "rejudging card" : ""}>
          <ActivityView activity={activity} onCancel={() => askBackground("cancel", { tabId })} />
        </div>
      )}
      {problem && (
        <ProblemView problem={problem} onRetry={() => askBackground("retry", { tabId })}>
          {problem.code === "foreign_frame" && problem.site && (
            <AllowSite tabId={tabId} site={problem.site} primary />
          )}
          {["foreign_frame", "viewer"].includes(problem.code) && !check.trigger.frame?.id && (
            <button
              type="button"
              onClick={() => askBackground("readAgain", { tabId, ignoreForeignFrames: true })}
            >
              Check the page around it
            </button>
          )}
        </ProblemView>
      )}
      {reading && judgement && (
        <PanelResult
          tabId={tabId}
          check={check}
          reading={reading}
          judgement={judgement}
          offer={statusOf(health)?.consistency ?? null}
        />
      )}
    </>
  );
}
