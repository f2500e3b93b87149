import fc from "fast-check";
import { expect, it } from "vitest";
import { passagesOf } from "../../extension/result/passages";
import { textOf } from "../../extension/result/span";
import { classErrorSentence, oneIn, probability, verdictOf } from "../../extension/result/wording";
import { result, sentence } from "./results";

it.each([
  [0.01, "1 time in 100"],
  [0.0159, "1 time in 62"],
  [0.0007, "1 time in 1,400"],
  [0.614, "62 times in 100"],
])("puts a rate of %d as %s", (rate, words) => {
  expect(oneIn(rate)).toBe(words);
});

it("never states a lower error rate than was measured", () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-5, max: 1, noNaN: true }), (rate) => {
      const [times = 0, outOf = 0] = oneIn(rate).replaceAll(",", "").match(/\d+/g)?.map(Number) ?? [];
      expect(times / outOf).toBeGreaterThanOrEqual(rate - 1e-9);
    }),
  );
});

it("adds up a class's false flags", () => {
  expect(classErrorSentence(Array(30).fill(0.01))).toBe(
    "Of 30 human essays of these lengths, up to 0.3 would be flagged by mistake on average: about one false flag in every 3 batches like this.",
  );
  expect(classErrorSentence(Array(60).fill(0.052))).toBe(
    "Of 60 human essays of these lengths, up to 3.2 would be flagged by mistake on average.",
  );
});

it("never claims certainty", () => {
  expect([0, 0.42, 1].map(probability)).toEqual(["1% or less", "42%", "99% or more"]);
});

it("does not pass off an abstention it has never heard of as a verdict", () => {
  expect(verdictOf(result({ verdict: "unsure", abstained: "newer_reason" })).short).toBe("Not judged");
});

it("joins neighbouring sentences into a passage, within one paragraph and one label", () => {
  const text = "Aa. Bb.\n\nCc. Dd. Ee.";
  const labels = ["ai", "ai", "ai", "unsure", "human"] as const;
  const sentences = [0, 4, 9, 13, 17].map((start, index) =>
    sentence(start, start + 3, labels[index] ?? "human"),
  );
  expect(passagesOf(text, result({ sentences })).map((passage) => textOf(text, passage))).toEqual([
    "Aa. Bb.",
    "Cc.",
    "Dd.",
  ]);
});
