// Says what went wrong and what to do about it. No problem is met with silence.
import type { ComponentChildren } from "preact";
import type { Problem } from "../problem";

const START = (
  <>
    Run <code>npm start</code> in the Inktrace folder (or <code>inktrace serve</code>)
  </>
);

const tab = (href: string, text: string) => (
  <a href={href} target="_blank" rel="noopener">
    {text}
  </a>
);
const REVIEW_PAGE = tab("/review.html", "review page");
const SETTINGS = tab("/options.html", "settings");
const SELECT_OR_DROP = (
  <>Select its text, right-click and choose “Check this text”, or drop the file on the {REVIEW_PAGE}.</>
);

const RETRIED: Problem["code"][] = [
  "offline",
  "not_inktrace",
  "interrupted",
  "load_failed",
  "out_of_memory",
  "cancelled",
  "refused",
  "unexpected",
  "export_refused",
];

export function explain(problem: Problem): { title: string; advice: ComponentChildren } {
  switch (problem.code) {
    case "offline":
      return {
        title: "Inktrace is not running.",
        advice: (
          <>
            {START} and leave that window open. Nothing answered on port {problem.port}.
          </>
        ),
      };
    case "not_inktrace":
      return {
        title: `Port ${problem.port} did not answer like Inktrace.`,
        advice: (
          <>
            Another program, or another version, is using it. {START}, and compare the port it prints with the
            one in {SETTINGS}.
          </>
        ),
      };
    case "interrupted":
      return {
        title: "Inktrace stopped before it finished.",
        advice: <>{START} if it is no longer running.</>,
      };
    case "load_failed":
      return {
        title: "Inktrace could not load its models.",
        advice: `${problem.message} Once that is mended, try again.`,
      };
    case "refused":
      return { title: "This text could not be checked.", advice: problem.message };
    case "unreadable_file":
      return { title: "This file could not be read.", advice: problem.message };
    case "unexpected":
      return { title: "Something went wrong.", advice: problem.message };
    case "cancelled":
      return { title: "The check was cancelled.", advice: "Nothing was judged." };
    case "closed_page":
      return {
        title: "The browser keeps this page closed to extensions.",
        advice: (
          <>Select the text, right-click and choose “Check this text”, or paste it on the {REVIEW_PAGE}.</>
        ),
      };
    case "no_text":
      return {
        title: "No text was found here.",
        advice: <>Select the text and check again, or paste it on the {REVIEW_PAGE}.</>,
      };
    case "canvas":
      return {
        title: "This page draws its text as a picture.",
        advice: (
          <>Copy the text and paste it on the {REVIEW_PAGE}, or download the document and drop it there.</>
        ),
      };
    case "viewer":
      return {
        title: "The document shown here cannot be read from the page.",
        advice: SELECT_OR_DROP,
      };
    case "out_of_memory":
      return { title: "This computer ran out of memory.", advice: "Close other programs, then try again." };
    case "pdf_unreachable":
      return {
        title: "The browser would not hand over this PDF.",
        advice: SELECT_OR_DROP,
      };
    case "export_refused":
      return {
        title: "Google Docs would not hand over this document.",
        advice: (
          <>
            Sign in with an account that may download it, or copy the text and paste it on the {REVIEW_PAGE}.
          </>
        ),
      };
    case "foreign_frame":
      return {
        title: "This text is in a frame from another site.",
        advice: problem.site
          ? "Inktrace needs your permission for that one site. You can take it back in settings."
          : "Right-click the text inside the frame, and check it from there.",
      };
  }
}

interface Props {
  problem: Problem;
  onRetry?: () => void;
  children?: ComponentChildren;
}

export function ProblemView({ problem, onRetry, children }: Props) {
  const { title, advice } = explain(problem);
  const retry = onRetry && RETRIED.includes(problem.code);
  return (
    <div class="stack">
      <div class="stack" role="alert">
        <h2 class="headline">{title}</h2>
        <p>{advice}</p>
      </div>
      {(retry || children) && (
        <div class="row">
          {retry && (
            <button type="button" class="primary" onClick={onRetry}>
              Try again
            </button>
          )}
          {children}
        </div>
      )}
    </div>
  );
}
