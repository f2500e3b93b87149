import { download } from "../download";
import { type Reported, reportFileName, reportHtml } from "./report";

export function saveReport(essay: Reported): void {
  download(reportFileName(essay.name), "text/html", reportHtml(essay, new Date()));
}
