// `npm start`, with nothing to set up and a shell script in place of the backend.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

function startWith(backend: string) {
  const folder = mkdtempSync(path.join(tmpdir(), "inktrace-start-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["start.mjs", "run.mjs"]) {
    copyFileSync(new URL(`../../scripts/${name}`, import.meta.url), path.join(folder, name));
  }
  const python = path.join(folder, "python");
  writeFileSync(python, `#!/bin/sh\n${backend}\n`, { mode: 0o755 });
  const setup = `export const python = ${JSON.stringify(python)}; export function setUp() {}`;
  writeFileSync(path.join(folder, "setup.mjs"), setup);
  return spawnSync(process.execPath, [path.join(folder, "start.mjs")], { encoding: "utf8" });
}

describe.skipIf(process.platform === "win32")("npm start", () => {
  it("says so, and fails, when the system kills the backend", () => {
    expect(startWith("kill -KILL $$")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("ended by SIGKILL"),
    });
  });

  it("ends quietly when the backend is asked to stop", () => {
    expect(startWith("kill -TERM $$")).toMatchObject({ status: 0, stderr: "" });
  });

  it("passes on the backend's own failure", () => {
    expect(startWith("exit 3")).toMatchObject({ status: 3, stderr: "" });
  });
});
