// Finds the programs that the browser tests need.
import { existsSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
const VENV = path.join(ROOT, ".venv", "bin");
const APT = "apt-get install --no-install-recommends chromium firefox-esr xvfb xdotool fonts-dejavu-core";

const PROGRAMS = {
  chromium: { setting: "INKTRACE_CHROMIUM", names: ["chromium", "chromium-browser"], remedy: APT },
  firefox: { setting: "INKTRACE_FIREFOX", names: ["firefox-esr", "firefox"], remedy: APT },
  xvfb: { setting: "INKTRACE_XVFB", names: ["Xvfb"], remedy: APT },
  xdotool: { setting: "INKTRACE_XDOTOOL", names: ["xdotool"], remedy: APT },
  inktrace: { setting: "INKTRACE_COMMAND", names: ["inktrace"], remedy: "npm test" },
  python: { setting: "INKTRACE_PYTHON", names: ["python3"], remedy: "npm test" },
};
type Name = keyof typeof PROGRAMS;

export function program(name: Name): string {
  const { setting, names, remedy } = PROGRAMS[name];
  const folders = [VENV, ...(process.env.PATH ?? "").split(path.delimiter)];
  const chosen = process.env[setting];
  const candidates = chosen
    ? [chosen]
    : names.flatMap((file) => folders.map((folder) => path.join(folder, file)));
  const found = candidates.find((candidate) => existsSync(candidate));
  if (found) return found;
  throw new Error(
    `The browser tests run on Linux and need ${names[0]}. Run "${remedy}", or set ${setting} to its path.`,
  );
}

export function requireAllPrograms(): void {
  for (const name of Object.keys(PROGRAMS)) program(name as Name);
}

export function builtExtension(browser: "chromium" | "firefox"): string {
  return path.join(ROOT, "backend", "inktrace", "extensions", browser);
}
