import { describe, expect, it } from "vitest";
import { reportFileName, reportHtml } from "../../extension/views/report/report";
import type { Essay } from "../../extension/views/review/batch";
import { toCsv } from "../../extension/views/review/csv";
import { result, sentence } from "./results";

function csvRow(change: Partial<Essay>): string {
  const essay = {
    id: 1,
    name: "a.txt",
    content: "",
    leaveOut: [],
    result: null,
    error: null,
    exported: false,
  };
  return toCsv([{ ...essay, ...change }]).replace(/^.*\r\n/, "");
}

describe("the CSV", () => {
  it.each(["=1+1.docx", "+1.docx", "-1.docx", "@a.docx", " =1.docx", "\t1.docx", "=1\n+1.docx"])(
    "keeps %j from running as a formula",
    (name) => {
      expect(csvRow({ name }).startsWith(`"'${name}",`)).toBe(true);
    },
  );

  it("rounds the error rate up", () => {
    expect(csvRow({ result: result({ false_alarm_rate: 0.01231 }) })).toBe(
      "a.txt,Signs in parts,yes,0.5,200,0.0124,standard,test-1,,",
    );
  });

  it("does not call an essay unflagged when it was not judged", () => {
    const abstained = result({ verdict: "unsure", abstained: "not_english", false_alarm_rate: null });
    expect(csvRow({ result: abstained })).toBe("a.txt,Not English,,,,,standard,test-1,,");
    expect(csvRow({})).toBe("a.txt,,,,,,,,,Not checked yet.");
  });
});

describe("the report", () => {
  it("escapes the name, the text and what the backend says", () => {
    const hostile = '</title></style><script>alert("x")</script>';
    const judged = result({
      model: hostile,
      sentences: [sentence(0, hostile.length, "ai")],
      notices: [{ code: "c", message: hostile, spans: [{ start: 0, end: 20 }] }],
    });
    const html = reportHtml({ name: hostile, text: hostile, result: judged }, new Date());
    expect(html).not.toContain("<script");
    expect(html.match(/<\/(title|style)>/g)).toEqual(["</title>", "</style>"]);
    expect(html).toContain("&lt;script");
  });

  it("gets a file name that is safe on any system", () => {
    expect(reportFileName("../class 3/Zoë: final?.docx")).toBe("inktrace-class-3-Zoë-final.html");
    expect(reportFileName("???")).toBe("inktrace-report.html");
  });
});
