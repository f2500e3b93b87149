// Runs other programs without a shell, so that the scripts work alike on Windows, macOS and Linux.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function fail(message) {
  console.error(`\ninktrace: ${message}`);
  process.exit(1);
}

/** Runs a program in the open; if it fails, stops with `advice`. */
export function run(program, args, advice) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (status !== 0) fail(error ? `${advice} (${error.message})` : advice);
}

export function succeeds(program, args) {
  return spawnSync(program, args, { cwd: root, stdio: "ignore" }).status === 0;
}

/** On Windows `npm` is a batch file, which needs a shell; the script behind it does not. */
export function npm(args, advice) {
  const script = process.env.npm_execpath;
  if (!script) fail("Run this through npm: npm start, or npm test.");
  run(process.execPath, [script, ...args], advice);
}
