/** Why there is no result. Plain data, so that it can travel in a message. */
export type Problem =
  | { code: "offline" | "not_inktrace"; port: number }
  | { code: "refused" | "load_failed" | "unreadable_file" | "unexpected"; message: string }
  | { code: "foreign_frame"; site: string | null }
  | {
      code:
        | "interrupted"
        | "cancelled"
        | "closed_page"
        | "no_text"
        | "canvas"
        | "viewer"
        | "out_of_memory"
        | "pdf_unreachable"
        | "export_refused";
    };

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.code);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { code: "unexpected", message: error instanceof Error ? error.message : String(error) };
}
