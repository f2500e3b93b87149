// Installs and builds what is missing or out of date. With nothing to do, it is quick and needs no network.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fail, npm, root, run, succeeds } from "./run.mjs";

const windows = process.platform === "win32";
const venv = join(root, ".venv");
export const python = windows ? join(venv, "Scripts", "python.exe") : join(venv, "bin", "python");

// PyTorch and ONNX Runtime are built for these versions alone.
const FIT_PYTHON = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))";
const PYTHONS = ["python3", "python", "py", "python3.13", "python3.12", "python3.11", "python3.14"];
const NETWORK_ADVICE = "The first start needs the internet and free disk space; the cause is above.";

/** `forTests` adds the linters, test tools and training code's packages. */
export function setUp({ forTests }) {
  setUpPython(forTests);
  setUpExtension(forTests);
}

export function setUpExtension(forTests) {
  const lock = fingerprint(["package-lock.json"]);
  once("node_modules", lock, forTests, "Installing the extension's packages", () => {
    const scope = forTests ? "--include=dev" : "--omit=dev";
    npm(["ci", scope, "--no-audit", "--no-fund"], `npm could not install. ${NETWORK_ADVICE}`);
  });
  const configs = readdirSync(root).filter((name) =>
    /^(package.*|wxt\.config\.ts|tsconfig\.json)$/.test(name),
  );
  once(
    "backend/inktrace/extensions",
    fingerprint(["extension", ...configs]),
    false,
    "Building the extension",
    () => npm(["run", "build"], "The extension could not be built; the cause is above."),
  );
}

function setUpPython(forTests) {
  if (process.platform === "darwin" && !cpus()[0]?.model.includes("Apple")) {
    fail("Inktrace needs a Mac with an Apple processor: PyTorch is no longer built for Intel Macs.");
  }
  if (!succeeds(python, ["-c", FIT_PYTHON])) {
    const found = PYTHONS.find((name) => succeeds(name, ["-c", FIT_PYTHON]));
    if (!found) fail("Python 3.11 to 3.14 was not found. Install it, then run this again.");
    run(found, ["-m", "venv", "--clear", "--without-pip", venv], "Python could not create .venv.");
  }
  const extra = chooseExtra();
  const lock = `locks/${extra}.txt`;
  // The install points at this folder, so a moved folder needs a new one.
  const state = `${fingerprint(["pyproject.toml", lock])} ${root}`;
  once(".venv", state, forTests, `Installing the backend (${extra})`, () => {
    if (!succeeds(python, ["-m", "pip", "--version"])) {
      const advice = "Python has no pip. On Debian or Ubuntu, install python3-venv and run this again.";
      run(python, ["-m", "ensurepip"], advice);
    }
    // The two runtimes share their files, so neither survives the other's removal.
    const rival = extra === "cpu" ? "onnxruntime-gpu" : "onnxruntime";
    if (succeeds(python, ["-m", "pip", "show", rival])) {
      run(python, ["-m", "pip", "uninstall", "--yes", "onnxruntime", "onnxruntime-gpu"], "pip failed.");
    }
    const extras = forTests ? `${extra},train,dev` : extra;
    const install = ["-m", "pip", "install", "--constraint", lock, "--editable", `.[${extras}]`];
    run(python, install, `pip could not install. ${NETWORK_ADVICE}`);
  });
}

/** Only on Linux does the usual PyTorch package reach an NVIDIA card. Apple's GPU needs no extra. */
function chooseExtra() {
  const asked = process.env.INKTRACE_EXTRA;
  if (asked && !["cpu", "gpu"].includes(asked)) fail(`INKTRACE_EXTRA must be cpu or gpu, not ${asked}.`);
  return asked || (process.platform === "linux" && succeeds("nvidia-smi", ["-L"]) ? "gpu" : "cpu");
}

/** Does `work` unless `folder` holds a note that it was finished for this `state`. */
function once(folder, state, forTests, title, work) {
  const note = join(root, folder, ".set-up");
  const done = existsSync(note) ? readFileSync(note, "utf8") : "";
  if (done === `${state} for tests` || (done === state && !forTests)) return;
  console.log(`\n${title}...`);
  work();
  writeFileSync(note, forTests ? `${state} for tests` : state);
}

function fingerprint(paths, hash = createHash("sha256")) {
  for (const path of paths.toSorted()) {
    const full = join(root, path);
    if (statSync(full).isDirectory()) {
      fingerprint(
        readdirSync(full).map((name) => join(path, name)),
        hash,
      );
    } else hash.update(path).update(readFileSync(full));
  }
  return hash.copy().digest("hex");
}
