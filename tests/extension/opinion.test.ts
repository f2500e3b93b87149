import { describe, expect, it } from "vitest";
import type { Consistency } from "../../extension/client/schema";
import { finding, warningsOf } from "../../extension/result/opinion-wording";
import { reportHtml } from "../../extension/views/report/report";
import { versionAdvice } from "../../extension/views/versions";
import { result } from "./results";

const measured = { auroc: 0.85, accuracy: 0.8, false_alarm_rate: 0.2, essays: 200 };
const mask = { start: 0, end: 4, completion: "<b>A guess.</b>", cosine: 0.5, bartscore: -3 };
const TRUSTED: Consistency = { ai_probability: 0.7, masks: [mask], model: "m", measured, sent_to: null };

function report(consistency: Consistency): string {
  const opinion = { passage: null, consistency };
  return reportHtml({ name: "a", text: "One.", result: result(), opinion }, new Date(0));
}

describe("a second opinion", () => {
  it("goes into the report with its accuracy, and its guess stays text", () => {
    expect(report(TRUSTED)).toContain("right 80% of the time");
    expect(report(TRUSTED)).toContain("&lt;b>A guess.");
  });

  it("is left out of the report when it has no probability", () => {
    expect(report({ ...TRUSTED, ai_probability: null })).not.toMatch(/second opinion|A guess/i);
  });

  it("says why there is no probability", () => {
    expect(finding({ ...TRUSTED, ai_probability: null })).toContain("not accurate enough");
    expect(finding({ ...TRUSTED, ai_probability: null, measured: null })).toContain("not been measured");
  });

  it("warns of a download, rounded up, and of text leaving the computer", () => {
    const offer = { model: "m", measured, gives_probability: true, download_bytes: 0, sent_to: null };
    expect(warningsOf(offer)).toEqual([]);
    expect(warningsOf({ ...offer, download_bytes: 1_626_600_000, sent_to: "llm.example" }).join(" ")).toMatch(
      /go to llm\.example.*1\.7 GB/,
    );
  });
});

it("says which of the extension and the backend is behind", () => {
  expect(versionAdvice("0.2.0", "0.2.0")).toBeNull();
  expect(versionAdvice("0.9.0", "0.10.0")).toContain("Reload the extension");
  expect(versionAdvice("0.10.0", "0.9.0")).toContain("start it again");
});
