// One essay's result as a single HTML file, with no script and nothing to fetch.
import { renderToString } from "preact-render-to-string";
import type { Result } from "../../client/schema";
import type { Opinion } from "../../protocol";
import { markRules } from "../../result/mark-style";
import { HOW_IT_WORKS } from "../../result/opinion-wording";
import { runsOf } from "../../result/passages";
import { oneIn, STRICTNESS } from "../../result/wording";
import { Advice } from "../evidence/advice";
import evidenceCss from "../evidence/evidence.css?inline";
import { Guesses } from "../evidence/guesses";
import { MarkedText } from "../evidence/marked-text";
import { Notices } from "../evidence/notices";
import { Strip } from "../evidence/strip";
import { Verdict } from "../evidence/verdict";
import themeCss from "../theme.css?inline";
import reportCss from "./report.css?inline";

const LONGEST_FILE_STEM = 80;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

export interface Reported {
  name: string;
  text: string;
  result: Result;
  opinion?: Opinion | null;
}

export function reportFileName(name: string): string {
  const stem = name.replace(/\.\w{2,4}$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return `inktrace-${stem.slice(0, LONGEST_FILE_STEM).replace(/^-|-$/g, "") || "report"}.html`;
}

export function reportHtml(essay: Reported, date: Date): string {
  const css = [themeCss, evidenceCss, reportCss, markRules("shaded", (look) => `mark.${look}`)].join("\n");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{`Inktrace report: ${essay.name}`}</title>)}
<style>${css}</style>
</head>
<body>${renderToString(<Report {...essay} date={date} />)}</body>
</html>
`;
}

function Report({ name, text, result, opinion, date }: Reported & { date: Date }) {
  const rate = result.false_alarm_rate;
  const facts = {
    Saved: date.toLocaleDateString("en-GB", { dateStyle: "long" }),
    Model: result.model,
    Strictness: `${STRICTNESS[result.strictness].name}. ${STRICTNESS[result.strictness].meaning}`,
    "False alarms":
      rate === null
        ? "No rate applies, since the text was not judged."
        : `Up to ${oneIn(rate)} for human texts of this length at this strictness (a 95% upper bound).`,
  };
  return (
    <main class="sheet stack loose">
      <header class="stack">
        <p class="quiet">Inktrace report</p>
        <h1>{name}</h1>
      </header>
      <Verdict result={result} />
      {!result.abstained && <Strip length={text.length} runs={runsOf(text, result)} />}
      <Notices text={text} notices={result.notices} open />
      <dl>
        {Object.entries(facts).map(([term, fact]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{fact}</dd>
          </div>
        ))}
      </dl>
      {/* Similarities with no measured meaning could be taken for evidence in a file that gets passed on. */}
      {opinion && "consistency" in opinion && opinion.consistency.ai_probability !== null && (
        <section class="stack">
          <h2 class="headline">Second opinion</h2>
          <p class="quiet small">{HOW_IT_WORKS}</p>
          <Guesses text={text} passage={opinion.passage} consistency={opinion.consistency} />
        </section>
      )}
      <div class="folds">
        <Advice open />
      </div>
      <section class="stack essay">
        <h2 class="headline">The text</h2>
        <p class="quiet small">
          A solid underline marks signs of AI writing. A dotted underline marks an unclear passage, which is
          not a flag.
        </p>
        <MarkedText text={text} result={result} />
      </section>
    </main>
  );
}
