// Which text a click or a key press means.
import { describe, expect, it } from "vitest";
import { chooseFrame, type SurveyedFrame } from "../../extension/background/frame-choice";
import { triggerOf } from "../../extension/background/triggers";
import { exportAddress } from "../../extension/page/google-docs";

const SITE = "https://school.example";
const VIEWER = "https://viewer.example";

function frame(frameId: number, change: Partial<SurveyedFrame> = {}): SurveyedFrame {
  const area = frameId === 0 ? 1000 : 100;
  return {
    frameId,
    scope: "page",
    site: SITE,
    words: 300,
    area,
    focused: false,
    focusInChildFrame: false,
    foreignFrames: [],
    viewerArea: 0,
    ...change,
  };
}

describe("choosing a frame", () => {
  it("takes the selection in the frame that has the focus, not one left behind in another", () => {
    const frames = [
      frame(0, { focusInChildFrame: true }),
      frame(1, { scope: "selection" }),
      frame(2, { scope: "selection", focused: true }),
    ];
    expect(chooseFrame(frames, false)).toEqual({ frameId: 2, scope: "selection" });
    expect(chooseFrame([frame(0), frame(1, { scope: "selection" })], false)).toEqual({
      frameId: 0,
      scope: "page",
    });
  });

  it("does not ask for the site of a small embed", () => {
    const foreignFrames = [{ site: VIEWER, focused: false, area: 100 }];
    expect(chooseFrame([frame(0, { foreignFrames })], false)).toEqual({ frameId: 0, scope: "page" });
  });

  it("asks for a large foreign frame's site, unless it is already reached", () => {
    const top = frame(0, { foreignFrames: [{ site: VIEWER, focused: false, area: 600 }] });
    expect(chooseFrame([top], false)).toEqual({ problem: { code: "foreign_frame", site: VIEWER } });
    expect(chooseFrame([top, frame(7, { site: VIEWER, area: 600 })], false)).toEqual({
      frameId: 7,
      scope: "page",
    });
  });

  it("does not judge the rubric beside a large viewer that has no text to read, unless asked", () => {
    for (const frames of [[frame(0, { viewerArea: 600 })], [frame(0), frame(1, { area: 600, words: 0 })]]) {
      expect(chooseFrame(frames, false)).toEqual({ problem: { code: "viewer" } });
      expect(chooseFrame(frames, true)).toEqual({ frameId: 0, scope: "page" });
    }
  });

  it("never reads a hidden frame", () => {
    expect(chooseFrame([frame(0, { words: 5 }), frame(1, { area: 0 })], false)).toEqual({
      frameId: 0,
      scope: "page",
    });
  });
});

it("takes a one-word selection, which macOS makes on any right-click, for none", () => {
  const click = { menuItemId: "text", editable: true, pageUrl: SITE };
  expect(triggerOf({ ...click, selectionText: "word" }).frame?.scope).toBe("field");
  expect(triggerOf({ ...click, selectionText: "two words" }).frame?.scope).toBe("selection");
});

it.each([
  [
    "https://docs.google.com/document/u/1/d/a-B_1/edit#h",
    "https://docs.google.com/document/u/1/d/a-B_1/export?format=txt",
  ],
  ["https://docs.google.com/document/d/e/published/pub", undefined],
  ["https://docs.google.com/spreadsheets/d/a/edit", undefined],
  ["https://docs.google.com.school.example/document/d/a/edit", undefined],
])("finds the export of %s", (page, address) => {
  expect(exportAddress(new URL(page))?.href).toBe(address);
});
