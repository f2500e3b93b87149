// `npm test`: set everything up, then lint, type-check and test, quickest first.
import { dirname, join } from "node:path";
import { npm, run } from "./run.mjs";
import { python, setUp } from "./setup.mjs";

setUp({ forTests: true });
for (const tool of [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]) {
  run(python, ["-m", ...tool], `${tool.join(" ")} found problems.`);
}
run(join(dirname(python), "lint-imports"), [], "An import goes the wrong way: see .importlinter.");
for (const script of ["lint", "typecheck", "test:unit"]) npm(["run", script], `npm run ${script} failed.`);
run(python, ["-m", "pytest", "-q", "-rs"], "The Python tests failed.");
npm(["run", "test:browser"], "The browser tests failed.");
