// `npm run test:full`: the tests that download large optional models. Options pass through to pytest.
import { run } from "./run.mjs";
import { python, setUp } from "./setup.mjs";

setUp({ forTests: true });
run(python, ["-m", "pytest", "-q", "-rs", "-m", "full", ...process.argv.slice(2)], "The full tests failed.");
