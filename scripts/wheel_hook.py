"""Puts both extensions in the wheel. They are built and not committed, so building a wheel needs Node.js."""

import os
import shutil
import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILT = "backend/inktrace/extensions"
OPT_OUT = "INKTRACE_WITHOUT_EXTENSION"
ADVICE = (
    "Install Node.js 20.19 or newer, then run this again. "
    f"For the command line and Python alone, set {OPT_OUT}=1 instead."
)


class ExtensionsHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads them from the checkout, where npm start builds them.
        if version == "editable" or os.environ.get(OPT_OUT):
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(
                f"inktrace: Building the browser extension needs npm, which was not found. {ADVICE}"
            )
        if subprocess.run([npm, "run", "build:if-stale"], cwd=self.root).returncode:
            raise SystemExit(f"inktrace: The browser extension could not be built: see above. {ADVICE}")
        build_data["artifacts"] += [f"/{BUILT}/chromium", f"/{BUILT}/firefox"]
