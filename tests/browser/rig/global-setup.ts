// One virtual screen and one real backend for the whole run.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { backendUrl, judge } from "./backend";
import { humanCandidates } from "./human-prose";
import { program, ROOT, requireAllPrograms } from "./programs";

// The first start downloads and converts the scorers.
const LOAD_LIMIT_MS = 20 * 60_000;
const POLL_MS = 500;

export default async function setUp(): Promise<() => void> {
  requireAllPrograms();
  const started: ChildProcess[] = [];
  const stop = () => {
    for (const child of started) child.kill();
  };
  try {
    await startScreen(started);
    await startBackend(started);
    process.env.INKTRACE_TEST_HUMAN = await chooseHumanProse();
  } catch (error) {
    stop();
    throw error;
  }
  return stop;
}

async function startScreen(started: ChildProcess[]): Promise<void> {
  const options = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"];
  const screen = spawn(program("xvfb"), options, { stdio: ["ignore", "pipe", "ignore"] });
  started.push(screen);
  const [display] = await Promise.race([once(screen.stdout, "data"), once(screen.stdout, "end")]);
  if (!display) throw new Error("Xvfb did not start.");
  process.env.DISPLAY = `:${String(display).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
}

async function startBackend(started: ChildProcess[]): Promise<void> {
  const port = String(await getPort({ host: "127.0.0.1" }));
  process.env.INKTRACE_TEST_PORT = port;
  const backend = spawn(program("inktrace"), ["serve", "--port", port], {
    stdio: ["ignore", "ignore", "inherit"],
    // Away from any calibration that this computer's user has saved.
    env: { ...process.env, INKTRACE_CONFIG: path.join(ROOT, "test-results", "config") },
  });
  started.push(backend);
  for (const deadline = Date.now() + LOAD_LIMIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if (backend.exitCode !== null) throw new Error(`The backend ended with status ${backend.exitCode}.`);
    const status = await fetch(backendUrl("status")).then(
      (response) => response.json(),
      () => null,
    );
    if (status?.error) throw new Error(`The backend could not load: ${status.error.message}`);
    if (status?.ready) return;
  }
  throw new Error("The backend did not become ready.");
}

/** These tests are about the extension, so a retrained bundle's doubt about one passage must not fail them. */
async function chooseHumanProse(): Promise<string> {
  for (const prose of humanCandidates()) {
    const { verdict, sentences } = await judge(prose);
    if (verdict === "human" && sentences.every((sentence) => sentence.label === "human")) return prose;
  }
  throw new Error("The backend took none of the human passages for human.");
}
