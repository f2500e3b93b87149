// Writes locks/ from pyproject.toml, for every system and Python version. Needs uv on the PATH.
import { run } from "./run.mjs";

for (const extra of ["cpu", "gpu"]) {
  const extras = [extra, "train", "dev"].flatMap((name) => ["--extra", name]);
  const options = ["--universal", "--python-version", "3.11", "--no-annotate", "--quiet"];
  const output = ["--custom-compile-command", "node scripts/lock.mjs", "--output-file", `locks/${extra}.txt`];
  const args = [
    "pip",
    "compile",
    "pyproject.toml",
    ...extras,
    ...options,
    ...output,
    ...process.argv.slice(2),
  ];
  run("uv", args, "uv could not lock the packages.");
}
