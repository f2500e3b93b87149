// Decides which frame of a tab the user means.
import type { Problem } from "../problem";
import type { Scope, Survey } from "../protocol";
import { MIN_WORDS } from "../result/wording";

export const TOP_FRAME = 0;
// A frame over this share of the window is what the page is there to show, as on a grading page.
const MAIN_FRAME_SHARE = 0.3;

export interface SurveyedFrame extends Survey {
  frameId: number;
}

type Choice = { frameId: number; scope: Scope } | { problem: Problem };

export function chooseFrame(frames: SurveyedFrame[], ignoreForeignFrames: boolean): Choice {
  const top = frames.find((frame) => frame.frameId === TOP_FRAME);
  if (!top) return { problem: { code: "closed_page" } };
  const children = frames.filter((frame) => frame !== top && frame.area > 0);

  const offers = (top.focusInChildFrame ? children : [top]).filter((frame) => frame.scope !== "page");
  const offer = offers.find((frame) => frame.focused) ?? offers[0];
  if (offer) return { frameId: offer.frameId, scope: offer.scope };

  const isLarge = (frame: { area: number }) => frame.area >= top.area * MAIN_FRAME_SHARE;
  const wordy = children.filter((frame) => frame.words >= MIN_WORDS).sort((a, b) => b.area - a.area);
  const main = wordy.find(isLarge);
  if (main) return { frameId: main.frameId, scope: "page" };

  const reached = new Set(frames.map((frame) => frame.site));
  const foreign = frames
    .flatMap((frame) => frame.foreignFrames)
    .filter(({ site }) => site === null || !reached.has(site))
    .find((frame) => frame.focused || isLarge(frame));
  if (foreign && !ignoreForeignFrames) return { problem: { code: "foreign_frame", site: foreign.site } };
  // A verdict on the rubric beside a PDF or a scan would be taken for the essay's.
  const viewer = children.some(isLarge) || isLarge({ area: top.viewerArea });
  if (viewer && top.words >= MIN_WORDS && !ignoreForeignFrames) return { problem: { code: "viewer" } };

  const fallback = top.words >= MIN_WORDS ? top : (wordy[0] ?? top);
  return { frameId: fallback.frameId, scope: "page" };
}
