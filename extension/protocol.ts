// Every message between the background, the page script and the views.
import type { Activity } from "./client/backend";
import type { Consistency, Result, Strictness } from "./client/schema";
import type { Problem } from "./problem";
import type { Span } from "./result/span";
import type { MarkStyle } from "./settings";

/** What to read in a frame. */
export type Scope = "selection" | "field" | "page";

/** How a check was started. Without a frame, the background looks through all of them. */
export interface Trigger {
  frame?: { id: number; url: string; scope: Scope };
  /** The browser's own copy of the selection: it has no line breaks, but reaches where scripts cannot. */
  selectionText?: string;
  ignoreForeignFrames?: boolean;
}

export interface ForeignFrame {
  /** Null when the frame's address gives no site, as after a redirect. */
  site: string | null;
  focused: boolean;
  area: number;
}

/** What one frame has to offer. */
export interface Survey {
  scope: Scope;
  site: string;
  words: number;
  area: number;
  focused: boolean;
  focusInChildFrame: boolean;
  foreignFrames: ForeignFrame[];
  /** The area of the largest `embed` or `object`, as a PDF is often shown in. */
  viewerArea: number;
}

export type Source = Scope | "document" | "pdf";

export type PageReading = { text: string; source: Source; markable: boolean } | { problem: Problem } | "pdf";

export interface Mark extends Span {
  label: "ai" | "unsure";
  tip: string;
}

/** How the text on the page compares with the text that was checked. */
export type PageState = "intact" | "edited" | "gone";

/** One tab's check, from the click to the result. */
export interface TabCheck {
  id: string;
  trigger: Trigger;
  title: string;
  url: string | null;
  reading: Reading | null;
  activity: Activity | null;
  problem: Problem | null;
  judgement: Judgement | null;
  /** New terms that have no result yet. */
  wanted: Terms | null;
  page: PageState;
  /** The mark or passage that the user is looking at. */
  chosen: Span | null;
  opinion: Opinion | null;
}

/** A second opinion on one passage, or on the whole text if there is none. */
export type Opinion = { passage: Span | null } & (
  | { activity: Activity }
  | { problem: Problem }
  | { consistency: Consistency }
);

export interface Reading {
  text: string;
  source: Source;
  /** The frame that can draw marks, if there is one. */
  frameId: number | null;
  /** A site whose permission would let marks be drawn. */
  foreignSite: string | null;
}

export interface Terms {
  strictness: Strictness;
  leaveOut: Span[];
}

export interface Judgement {
  result: Result;
  leaveOut: Span[];
}

export interface PageMessages {
  survey(request: null): Survey;
  read(request: { id: string; scope: Scope }): PageReading;
  paint(request: { id: string; marks: Mark[]; style: MarkStyle }): PageState;
  reveal(request: { id: string; span: Span; scroll: boolean }): void;
  holds(request: { id: string }): boolean;
  clear(request: { id: string }): void;
}

export interface BackgroundMessages {
  // From the panel.
  getCheck(request: { tabId: number }): TabCheck | null;
  retry(request: { tabId: number }): void;
  readAgain(request: { tabId: number; ignoreForeignFrames: boolean }): void;
  judgeAgain(request: { tabId: number; terms: Terms }): void;
  choose(request: { tabId: number; span: Span }): void;
  cancel(request: { tabId: number }): void;
  askOpinion(request: { tabId: number; passage: Span | null }): void;
  cancelOpinion(request: { tabId: number }): void;
  dismiss(request: { tabId: number }): void;
  // From the page.
  markClicked(request: { id: string; span: Span }): void;
  pageChanged(request: { id: string; page: PageState }): void;
}

export interface PanelMessages {
  checkChanged(request: { tabId: number; check: TabCheck | null }): void;
}
