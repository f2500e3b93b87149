// Gets the text that a trigger points at: from the page where possible, else by the next best way.
import { browser } from "wxt/browser";
import type { Backend } from "../client/backend";
import { askPage } from "../messaging";
import { type Problem, ProblemError } from "../problem";
import type { PageReading, Reading, Scope, TabCheck, Trigger } from "../protocol";
import { sitePattern } from "../sites";
import { chooseFrame, type SurveyedFrame, TOP_FRAME } from "./frame-choice";
import { looksLikePdf, readPdf } from "./pdf";

export async function capture(
  tabId: number,
  check: TabCheck,
  backend: Backend,
  signal: AbortSignal,
): Promise<Reading> {
  const { frameId, answer } = await readFrame(tabId, check);
  if (answer !== "pdf" && "text" in answer) {
    const { text, source, markable } = answer;
    return { text, source, frameId: markable ? frameId : null, foreignSite: null };
  }

  const { selectionText, frame } = check.trigger;
  const problem = answer === "pdf" ? null : answer.problem;
  if (selectionText) {
    const foreignSite = problem?.code === "foreign_frame" ? problem.site : null;
    return { text: selectionText, source: "selection", frameId: null, foreignSite };
  }
  if (problem) throw new ProblemError(problem);
  const url = frame?.url.startsWith("http") ? frame.url : check.url;
  return { text: await readPdf(url ?? "", backend, signal), source: "pdf", frameId: null, foreignSite: null };
}

async function readFrame(tabId: number, check: TabCheck): Promise<{ frameId: number; answer: PageReading }> {
  const target = await findTarget(tabId, check.trigger);
  const frameId = "problem" in target ? TOP_FRAME : target.frameId;
  const answer =
    "problem" in target
      ? target
      : await askPage({ tabId, frameId }, "read", { id: check.id, scope: target.scope });
  const closed =
    !answer || (answer !== "pdf" && "problem" in answer && answer.problem.code === "closed_page");
  if (closed && looksLikePdf(check.url)) return { frameId, answer: "pdf" };
  return { frameId, answer: answer ?? { problem: { code: "closed_page" } } };
}

async function findTarget(
  tabId: number,
  { frame, ignoreForeignFrames = false }: Trigger,
): Promise<{ frameId: number; scope: Scope } | { problem: Problem }> {
  // "Check this page" beside a grading page's frame means the essay in that frame.
  if (!frame || (frame.id === TOP_FRAME && frame.scope === "page")) {
    return chooseFrame(await surveyFrames(tabId, frame?.scope), ignoreForeignFrames);
  }
  if ((await inject(tabId, frame.id)).length > 0) return { frameId: frame.id, scope: frame.scope };
  const address = URL.parse(frame.url);
  if (frame.id === TOP_FRAME || !address?.protocol.startsWith("http"))
    return { problem: { code: "closed_page" } };
  // With the permission already given, asking for it again would lead nowhere.
  const allowed = await browser.permissions.contains({ origins: [sitePattern(address.origin)] });
  return { problem: allowed ? { code: "closed_page" } : { code: "foreign_frame", site: address.origin } };
}

async function surveyFrames(tabId: number, scope?: Scope): Promise<SurveyedFrame[]> {
  const surveys = (await inject(tabId)).map(async (frameId) => {
    const survey = await askPage({ tabId, frameId }, "survey", null);
    if (!survey) return [];
    // The browser reports a click in a read-only field as one on the page.
    return [{ ...survey, frameId, scope: survey.scope === "field" ? survey.scope : (scope ?? survey.scope) }];
  });
  return (await Promise.all(surveys)).flat();
}

/** The frames that took the script: the one named, or all that the extension may enter. */
async function inject(tabId: number, frameId?: number): Promise<number[]> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  try {
    const results = await browser.scripting.executeScript({
      target,
      files: ["/page.js"],
      injectImmediately: true,
    });
    return results.map((result) => result.frameId);
  } catch {
    return [];
  }
}
