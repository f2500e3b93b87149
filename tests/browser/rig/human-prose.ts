// Human prose is read at run time, since none may be committed: from the corpus, else from Python's manual.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { program, ROOT } from "./programs";

const CORPUS = path.join(ROOT, "..", "shared", "corpus", "dev", "human_clear.jsonl.gz");
const LEAST_WORDS = 130;
const MOST_CANDIDATES = 12;
// Letters and simple punctuation only, so that it can go into HTML, RTF and PDF as it is.
const PLAIN_SENTENCE = /^[A-Z][A-Za-z ,;'-]{40,}[a-z]{3}\.$/;

export function humanCandidates(): string[] {
  const documents = existsSync(CORPUS) ? fromCorpus() : fromPython();
  return documents.flatMap(opening).slice(0, MOST_CANDIDATES);
}

function fromCorpus(): string[] {
  const lines = gunzipSync(readFileSync(CORPUS)).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line).text);
}

function fromPython(): string[] {
  const script = "import json, pydoc_data.topics as t; print(json.dumps(list(t.topics.values())))";
  return JSON.parse(execFileSync(program("python"), ["-c", script], { encoding: "utf8", maxBuffer: 1e8 }));
}

function opening(document: string): string[] {
  const sentences = document.replace(/\s+/g, " ").split(/(?<=\.) /);
  let prose = "";
  for (const sentence of sentences.filter((candidate) => PLAIN_SENTENCE.test(candidate))) {
    prose = `${prose} ${sentence}`.trim();
    if (prose.split(" ").length >= LEAST_WORDS) return [prose];
  }
  return [];
}
