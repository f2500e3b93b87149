import { afterEach, describe, expect, it, vi } from "vitest";
import { type Activity, Backend, type Question } from "../../extension/client/backend";
import { textOf } from "../../extension/result/span";
import { result, sentence } from "./results";

const PORT = 4321;
const { signal } = new AbortController();
const STATUS = {
  ready: false,
  version: "1",
  model: "test-1",
  device: null,
  loading: null,
  error: null,
  limits: { max_characters: 1000, min_words: 50, max_file_bytes: 2_000_000 },
};

/** Lines of JSON, one byte to a chunk. */
function trickle(...lines: object[]): Response {
  const bytes = new TextEncoder().encode(lines.map((line) => JSON.stringify(line)).join("\n"));
  const body = new ReadableStream({
    start(stream) {
      for (const byte of bytes) stream.enqueue(Uint8Array.of(byte));
      stream.close();
    },
  });
  return new Response(body, { headers: { "Content-Type": "application/x-ndjson" } });
}

function refusal(status: number, code: string): Response {
  return Response.json(
    { error: { code, message: `Because ${code}.` } },
    { status, headers: { "Retry-After": "0.01" } },
  );
}

function answerWith(...responses: Response[]) {
  const fetch = vi.fn(async (_url: string, _init: RequestInit) => responses.shift());
  vi.stubGlobal("fetch", fetch);
  return fetch;
}

function check(question: Partial<Question> = {}, report: (activity: Activity) => void = () => {}) {
  return new Backend(PORT).check({ text: "Words.", strictness: "standard", ...question }, signal, report);
}

afterEach(() => {
  vi.unstubAllGlobals();
});

it("counts a second opinion's passage and masks right after an emoji", async () => {
  const text = "😀 One. Two.";
  const mask = { start: 7, end: 11, completion: "Too.", cosine: 0.5, bartscore: -3 };
  const consistency = { ai_probability: null, masks: [mask], model: "m", measured: null, sent_to: null };
  const fetch = answerWith(trickle(result({ consistency })));
  const answer = await check({ text, opinion: { passage: { start: 8, end: 12 } } });
  expect(JSON.parse(String(fetch.mock.calls[0]?.[1].body))).toMatchObject({
    consistency: true,
    passage: [7, 11],
  });
  expect(answer.consistency?.masks.map((one) => textOf(text, one))).toEqual(["Two."]);
});

it("tells Inktrace's own fault from a refusal of the text", async () => {
  answerWith(refusal(500, "internal"));
  await expect(check()).rejects.toMatchObject({ problem: { code: "unexpected" } });
});

describe("a check", () => {
  it("converts offsets between code points and UTF-16 in both directions", async () => {
    const text = "🌳🇳🇿e\u0301 Hi. 🦉 Bye.";
    const notices = [{ code: "c", message: "“é”", spans: [[10, 11]] }];
    const fetch = answerWith(trickle({ ...result({ sentences: [sentence(6, 9, "ai")] }), notices }));

    const answer = await check({ text, leaveOut: [{ start: text.indexOf("Bye."), end: text.length }] });

    expect(JSON.parse(String(fetch.mock.calls[0]?.[1].body)).leave_out).toEqual([[12, 16]]);
    expect(answer.sentences.map((span) => textOf(text, span))).toEqual(["Hi."]);
    expect(answer.notices).toEqual([{ code: "c", message: "“é”", spans: [{ start: 13, end: 15 }] }]);
  });

  it("goes to loopback only, and follows no redirect", async () => {
    const fetch = answerWith(trickle(result()));
    await check();
    expect(fetch).toHaveBeenCalledWith(
      "http://127.0.0.1:4321/v1/check",
      expect.objectContaining({ redirect: "error" }),
    );
  });

  it("waits out a full queue and reports progress", async () => {
    const progress = { done: 1, total: 2, seconds_left: null };
    answerWith(refusal(429, "busy"), trickle({ progress }, result()));
    const seen: Activity[] = [];
    await check({}, (activity) => seen.push(activity));
    expect([seen[0], seen.at(-1)]).toEqual([{ step: "queued" }, { step: "judging", progress }]);
  });

  it.each([
    ["a refusal", () => [refusal(413, "too_large")], { code: "refused", message: "Because too_large." }],
    [
      "an error mid-stream",
      () => [trickle({ error: { code: "internal", message: "No." } })],
      { code: "unexpected", message: "No." },
    ],
    [
      "a stream with no result",
      () => [trickle({ progress: { done: 0, total: 1, seconds_left: 1 } })],
      { code: "interrupted" },
    ],
    ["another program's page", () => [new Response("<h1>Hello</h1>")], { code: "not_inktrace", port: PORT }],
    [
      "another program's JSON",
      () => [Response.json({ verdict: "ai" })],
      { code: "not_inktrace", port: PORT },
    ],
    [
      "models that fail to load",
      () => [
        refusal(503, "not_ready"),
        Response.json({ ...STATUS, error: { code: "load_failed", message: "No disk." } }),
      ],
      { code: "load_failed", message: "No disk." },
    ],
  ])("names the problem with %s", async (_name, responses, problem) => {
    answerWith(...responses());
    await expect(check()).rejects.toMatchObject({ problem });
  });
});

describe("reading a file", () => {
  it("sends every byte", async () => {
    const bytes = Uint8Array.from({ length: 100_001 }, (_, index) => index % 256);
    const fetch = answerWith(Response.json(STATUS), Response.json({ documents: [] }));
    await new Backend(PORT).read("a.docx", new Blob([bytes]), signal);
    expect(JSON.parse(String(fetch.mock.calls[1]?.[1].body)).data).toBe(
      Buffer.from(bytes).toString("base64"),
    );
  });

  it("does not upload a file over the backend's limit", async () => {
    const fetch = answerWith(Response.json(STATUS));
    const [essay] = await new Backend(PORT).read("big.pdf", new Blob([new Uint8Array(2_000_001)]), signal);
    expect(essay?.error?.message).toBe("This file is larger than 2 MB.");
    expect(fetch).toHaveBeenCalledTimes(1);
  });
});
