import { describe, expect, it, vi } from "vitest";
import type { Question } from "../../extension/client/backend";
import type { Result } from "../../extension/client/schema";
import { ProblemError } from "../../extension/problem";
import { Batch } from "../../extension/views/review/batch";
import { result } from "./results";

/** A batch whose checks wait until the test answers them. */
function batchOf(...texts: string[]) {
  const asked: { question: Question; answer(result: Result): void; fail(error: Error): void }[] = [];
  const backend = {
    read: async () => [],
    check: (question: Question) =>
      new Promise<Result>((answer, fail) => asked.push({ question, answer, fail })),
  };
  const batch = new Batch(() => backend, "standard");
  batch.add(texts.map((text) => ({ name: text, content: text })));
  const questions = (count: number) => vi.waitUntil(() => asked.length === count);
  return { batch, asked, questions };
}

describe("the review queue", () => {
  it("throws away a late answer to terms that have changed", async () => {
    const { batch, asked } = batchOf("a");
    batch.setTerms({ strictness: "careful" });
    asked[1]?.answer(result({ strictness: "careful" }));
    await vi.waitUntil(() => batch.essays.value[0]?.result);
    asked[0]?.answer(result({ strictness: "standard" }));
    await new Promise(setImmediate);
    expect(batch.essays.value[0]?.result?.strictness).toBe("careful");
  });

  it("puts one essay's refusal in its row and goes on", async () => {
    const { batch, asked, questions } = batchOf("a", "b");
    asked[0]?.fail(new ProblemError({ code: "refused", message: "Too long." }));
    await questions(2);
    expect(batch.essays.value.map((essay) => essay.error)).toEqual(["Too long.", null]);
  });

  it("tries an essay again after Inktrace's own fault, and offers that for no other", async () => {
    const { batch, asked, questions } = batchOf("a", "b");
    asked[0]?.fail(new ProblemError({ code: "unexpected", message: "A bug." }));
    await questions(2);
    asked[1]?.fail(new ProblemError({ code: "refused", message: "Too long." }));
    await vi.waitUntil(() => batch.waiting.value.length === 0);
    expect(batch.essays.value.map((essay) => essay.retriable)).toEqual([true, false]);

    batch.retry(1);
    await questions(3);
    asked[2]?.answer(result());
    await vi.waitUntil(() => batch.essays.value[0]?.result);
    expect(batch.essays.value.map((essay) => essay.error)).toEqual([null, "Too long."]);
  });

  it("reads one essay of a zip again without doubling the others", async () => {
    const good = { name: "class.zip/a.txt", text: "a", error: null };
    const failed = { name: "class.zip/b.pdf", text: null, error: { code: "internal", message: "A bug." } };
    const read = vi.fn().mockResolvedValueOnce([good, failed]);
    read.mockResolvedValueOnce([good, { ...failed, text: "b", error: null }]);
    const batch = new Batch(() => ({ read, check: async () => result() }), "standard");
    batch.add([{ name: "class.zip", content: new Blob() }]);
    const essay = await vi.waitUntil(() => batch.essays.value.find((one) => one.retriable));
    batch.retry(essay.id);
    await vi.waitUntil(() => batch.essays.value.every((one) => one.result));
    expect(batch.essays.value.map((one) => one.content)).toEqual(["a", "b"]);
    expect(read.mock.calls.map(([name]) => name)).toEqual(["class.zip", "class.zip"]);
  });

  it("stops when the backend does, and fails no essay for it", async () => {
    const { batch, asked } = batchOf("a", "b");
    asked[0]?.fail(new ProblemError({ code: "interrupted" }));
    await vi.waitUntil(() => batch.problem.value);
    expect(batch.waiting.value).toHaveLength(2);
    expect(asked).toHaveLength(1);
  });

  it("moves on when the essay being judged is removed", () => {
    const { batch, asked } = batchOf("a", "b");
    batch.remove([1]);
    expect(asked.map(({ question }) => question.text)).toEqual(["a", "b"]);
  });

  it("counts a result as unexported again once it has changed", async () => {
    const { batch, asked } = batchOf("a");
    asked[0]?.answer(result());
    await vi.waitUntil(() => batch.essays.value[0]?.result);
    batch.setTerms({ strictness: "careful" });
    expect(batch.hasUnexported.value).toBe(true);
    batch.markExported([1]);
    expect(batch.hasUnexported.value).toBe(false);

    batch.setLeaveOut(1, [{ start: 0, end: 1 }]);
    asked[2]?.answer(result());
    await vi.waitUntil(() => batch.essays.value[0]?.result);
    expect(batch.hasUnexported.value).toBe(true);
  });

  it("says so when a zip holds nothing", async () => {
    const { batch } = batchOf();
    batch.add([{ name: "empty.zip", content: new Blob() }]);
    await vi.waitUntil(() => batch.waiting.value.length === 0);
    expect(batch.essays.value).toMatchObject([{ name: "empty.zip", error: "This file holds no essays." }]);
  });
});
