import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { describe, expect, it } from "vitest";
import type { Consistency, Offer } from "../../extension/client/schema";
import { finding, warningsOf } from "../../extension/result/opinion-wording";
import { useSecondOpinion } from "../../extension/views/panel/second-opinion";
import { reportHtml } from "../../extension/views/report/report";
import { result } from "./results";

const measured = { auroc: 0.85, accuracy: 0.8, false_alarm_rate: 0.2, essays: 200 };
const mask = { start: 0, end: 4, completion: "<b>A guess.</b>", cosine: 0.5, bartscore: -3 };
const TRUSTED: Consistency = { ai_probability: 0.7, masks: [mask], model: "m", measured, sent_to: null };
const OFFER: Offer = { model: "m", measured, gives_probability: true, download_bytes: 0, sent_to: null };

function report(consistency: Consistency): string {
  const opinion = { passage: null, consistency };
  return reportHtml({ name: "a", text: "One.", result: result(), opinion }, new Date(0));
}

describe("a second opinion", () => {
  it("goes into the report with its method and accuracy, and its guess stays text", () => {
    expect(report(TRUSTED)).toContain("tries to guess a hidden sentence");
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

  it("can be tried again only once the backend has said where the text would go", () => {
    const opinion = { passage: null, problem: { code: "interrupted" } } as const;
    const retryButton = (offer: Offer | null) => {
      const Section = () => useSecondOpinion({ tabId: 1, text: "One.", offer, opinion }).section;
      return /<button[^>]*>Try again/.exec(renderToString(h(Section, null)))?.[0];
    };
    expect(retryButton(null)).toContain("disabled");
    expect(retryButton(OFFER)).not.toContain("disabled");
  });

  it("warns of a download, rounded up, and of text leaving the computer", () => {
    expect(warningsOf(OFFER)).toEqual([]);
    expect(warningsOf({ ...OFFER, download_bytes: 1_626_600_000, sent_to: "llm.example" }).join(" ")).toMatch(
      /go to llm\.example.*1\.7 GB/,
    );
  });
});
