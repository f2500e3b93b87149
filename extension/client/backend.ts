// The only code that talks to the backend. Never import it into a page script: Chromium would
// hold the request behind a local-network prompt.
import * as v from "valibot";
import { ProblemError } from "../problem";
import type { Span } from "../result/span";
import { jsonLines } from "./json-lines";
import { toCodePoints, toUtf16 } from "./offsets";
import {
  DocumentsSchema,
  ErrorSchema,
  type Loading,
  type Progress,
  ProgressSchema,
  type ReadEssay,
  type Result,
  ResultSchema,
  type Status,
  StatusSchema,
  type Strictness,
} from "./schema";

const POLL_MS = 1000;
const BYTES_PER_MB = 1_000_000;
// String.fromCharCode takes its bytes as arguments, and the stack holds only so many.
const BASE64_CHUNK = 0x8000;

export interface Question {
  text: string;
  strictness: Strictness;
  leaveOut?: Span[];
  assignment?: string;
  explain?: boolean;
  /** Asks for a second opinion too, on one passage or on all of the text. */
  opinion?: { passage: Span | null };
}

/** What a check is doing while there is no answer yet. */
export type Activity =
  | { step: "reading" }
  | { step: "loading"; loading: Loading | null }
  | { step: "queued" }
  | { step: "judging"; progress: Progress | null };

export class Backend {
  constructor(readonly port: number) {}

  async status(signal?: AbortSignal): Promise<Status> {
    return this.#parse(StatusSchema, await this.#json(await this.#fetch("status", { signal }), signal));
  }

  /** Waits through model loading and a full queue. The result's offsets are UTF-16. */
  async check(question: Question, signal: AbortSignal, report: (now: Activity) => void): Promise<Result> {
    const { text, strictness, leaveOut = [], assignment = "", explain = false, opinion } = question;
    const body = {
      // A selection can end between the halves of an emoji; the stand-in keeps every offset.
      text: text.toWellFormed(),
      strictness,
      leave_out: leaveOut.map((span) => toCodePoints(text, span)),
      assignment: assignment.toWellFormed(),
      explain,
      ...(opinion && { consistency: true, passage: opinion.passage && toCodePoints(text, opinion.passage) }),
    };
    const response = await this.#post("check", body, "application/x-ndjson", signal, report);
    report({ step: "judging", progress: null });
    return toUtf16(text, await this.#follow(response, signal, report));
  }

  /** The essays in a file: one for a document, many for a zip, each with its text or its own error. */
  async read(name: string, file: Blob, signal: AbortSignal): Promise<ReadEssay[]> {
    const limit = (await this.status(signal)).limits.max_file_bytes;
    if (file.size > limit) {
      const message = `This file is larger than ${Math.floor(limit / BYTES_PER_MB)} MB.`;
      return [{ name, text: null, error: { code: "too_large", message } }];
    }
    const body = { name, data: await toBase64(file) };
    const response = await this.#post("read", body, "application/json", signal, () => {});
    return this.#parse(DocumentsSchema, await this.#json(response, signal)).documents;
  }

  async #post(
    route: string,
    body: object,
    accept: string,
    signal: AbortSignal,
    report: (now: Activity) => void,
  ): Promise<Response> {
    const headers = { "Content-Type": "application/json", Accept: accept };
    for (;;) {
      const response = await this.#fetch(route, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
        signal,
      });
      if (response.ok) return response;
      const { error } = this.#parse(ErrorSchema, await this.#json(response, signal));
      if (error.code === "not_ready") {
        await this.#untilLoaded(signal, report);
      } else if (error.code === "busy") {
        report({ step: "queued" });
        await pause(Number(response.headers.get("Retry-After")) * 1000 || POLL_MS, signal);
      } else {
        throw refusal(error);
      }
    }
  }

  async #untilLoaded(signal: AbortSignal, report: (now: Activity) => void): Promise<void> {
    for (let ready = false; !ready; await pause(POLL_MS, signal)) {
      const status = await this.status(signal);
      if (status.error) throw new ProblemError({ code: "load_failed", message: status.error.message });
      ready = status.ready;
      if (!ready) report({ step: "loading", loading: status.loading });
    }
  }

  async #follow(response: Response, signal: AbortSignal, report: (now: Activity) => void): Promise<Result> {
    if (!response.body || !response.headers.get("Content-Type")?.includes("json")) throw this.#stranger();
    try {
      for await (const line of jsonLines(response.body)) {
        if (v.is(ErrorSchema, line)) throw refusal(line.error);
        if (!v.is(ProgressSchema, line)) return this.#parse(ResultSchema, line);
        report({ step: "judging", progress: line.progress });
      }
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      signal.throwIfAborted();
    }
    throw new ProblemError({ code: "interrupted" });
  }

  async #fetch(route: string, init: RequestInit): Promise<Response> {
    // A redirect could carry the text off this computer, so none is followed.
    const options = { ...init, redirect: "error", credentials: "omit", cache: "no-store" } as const;
    try {
      return await fetch(`http://127.0.0.1:${this.port}/v1/${route}`, options);
    } catch {
      init.signal?.throwIfAborted();
      throw new ProblemError({ code: "offline", port: this.port });
    }
  }

  async #json(response: Response, signal?: AbortSignal): Promise<unknown> {
    try {
      return await response.json();
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof SyntaxError ? this.#stranger() : new ProblemError({ code: "interrupted" });
    }
  }

  #parse<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
    const parsed = v.safeParse(schema, value);
    if (!parsed.success) throw this.#stranger();
    return parsed.output;
  }

  #stranger(): ProblemError {
    return new ProblemError({ code: "not_inktrace", port: this.port });
  }
}

function refusal({ code, message }: { code: string; message: string }): ProblemError {
  if (code === "out_of_memory") return new ProblemError({ code });
  if (code === "internal") return new ProblemError({ code: "unexpected", message });
  return new ProblemError({ code: code === "load_failed" ? code : "refused", message });
}

async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

async function toBase64(file: Blob): Promise<string> {
  const buffer = await file.arrayBuffer().catch(() => {
    const message = "The browser could not open this file. It may have been moved or deleted.";
    throw new ProblemError({ code: "unreadable_file", message });
  });
  const bytes = new Uint8Array(buffer);
  let binary = "";
  for (let start = 0; start < bytes.length; start += BASE64_CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(start, start + BASE64_CHUNK));
  }
  return btoa(binary);
}
