// A second opinion in the background script, from the question to what the panel is given.
import { afterEach, expect, it, vi } from "vitest";
import { Checks } from "../../extension/background/checks";
import { Store } from "../../extension/background/store";
import { Backend } from "../../extension/client/backend";
import type { Result } from "../../extension/client/schema";
import { result } from "./results";

const session = vi.hoisted((): Record<string, unknown> => ({}));
vi.mock("wxt/browser", () => ({
  browser: {
    runtime: { sendMessage: async () => {} },
    storage: {
      local: { get: async () => ({}) },
      session: { get: async () => session, set: async (items: object) => Object.assign(session, items) },
    },
  },
}));

const TAB = 7;
const PASSAGE = { start: 5, end: 9 };
const consistency = { ai_probability: 0.1, masks: [], model: "m", measured: null, sent_to: null };

/** A tab with a result, whose second opinion waits until the test answers it. */
async function waitingForOpinion() {
  const checks = new Checks(await Store.open());
  checks.store.set(TAB, {
    id: "check",
    trigger: {},
    title: "",
    url: null,
    reading: { text: "One. Two.", source: "page", frameId: null, foreignSite: null },
    activity: null,
    problem: null,
    judgement: { result: result(), leaveOut: [] },
    wanted: null,
    page: "intact",
    chosen: null,
    opinion: null,
  });
  let resolve = (_: Result) => {};
  const check = vi.spyOn(Backend.prototype, "check").mockResolvedValue(result());
  check.mockReturnValueOnce(
    new Promise((given) => {
      resolve = given;
    }),
  );
  const asked = checks.opinions.ask(TAB, PASSAGE);
  await vi.waitUntil(() => check.mock.calls.length === 1);
  const answer = (change: Partial<Result>) => {
    resolve(result(change));
    return asked;
  };
  return { checks, answer };
}

afterEach(() => {
  vi.restoreAllMocks();
});

it("keeps the tab's verdict, whatever verdict comes with the opinion", async () => {
  const { checks, answer } = await waitingForOpinion();
  await answer({ verdict: "human", consistency });
  expect(checks.store.get(TAB)).toMatchObject({
    judgement: { result: { verdict: "mixed" } },
    opinion: { passage: PASSAGE, consistency },
  });
});

it("throws away an answer that comes after Cancel", async () => {
  const { checks, answer } = await waitingForOpinion();
  checks.opinions.drop(TAB);
  await answer({ consistency });
  expect(checks.store.get(TAB)?.opinion).toBeNull();
});

it("keeps an opinion at another strictness, and drops it when a passage is left out", async () => {
  const { checks, answer } = await waitingForOpinion();
  await answer({ consistency });
  await checks.run(TAB, { strictness: "careful", leaveOut: [] });
  expect(checks.store.get(TAB)?.opinion).toEqual({ passage: PASSAGE, consistency });
  await checks.run(TAB, { strictness: "careful", leaveOut: [PASSAGE] });
  expect(checks.store.get(TAB)?.opinion).toBeNull();
});

it("calls an opinion interrupted when the browser has ended the script that waited for it", async () => {
  const { answer } = await waitingForOpinion();
  expect((await Store.open()).get(TAB)).toMatchObject({
    problem: null,
    opinion: { passage: PASSAGE, problem: { code: "interrupted" } },
  });
  await answer({ consistency });
});
