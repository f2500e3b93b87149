import Papa from "papaparse";
import { isFlagged } from "../../result/passages";
import { verdictOf } from "../../result/wording";
import type { Essay } from "./batch";

// A spreadsheet runs a cell that starts like this, and students choose their own file names.
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
// Without it, Excel reads the file in a local code page.
const BYTE_ORDER_MARK = "\ufeff";
const DECIMALS = 4;

const COLUMNS = [
  "name",
  "verdict",
  "flagged",
  "ai_share",
  "judged_words",
  "false_alarm_rate",
  "strictness",
  "model",
  "notices",
  "error",
] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], string | number>>;

export function toCsv(essays: Essay[]): string {
  return (
    BYTE_ORDER_MARK +
    Papa.unparse({ fields: [...COLUMNS], data: essays.map(toRow) }, { escapeFormulae: FORMULA })
  );
}

function toRow({ name, result, error }: Essay): Row {
  if (!result) return { name, error: error ?? "Not checked yet." };
  const { strictness, model, false_alarm_rate: rate } = result;
  const notices = result.notices.map((notice) => notice.message).join(" ");
  const row = { name, verdict: verdictOf(result).short, strictness, model, notices };
  if (result.abstained) return row;
  return {
    ...row,
    flagged: isFlagged(result) ? "yes" : "no",
    ai_share: Number(result.ai_share.toFixed(DECIMALS)),
    judged_words: result.judged_words,
    // A bound is rounded up.
    false_alarm_rate: rate === null ? "" : Math.ceil(rate * 10 ** DECIMALS - 1e-9) / 10 ** DECIMALS,
  };
}
