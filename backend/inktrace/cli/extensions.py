"""Where the built extensions are."""

from pathlib import Path

from inktrace.errors import InktraceError

BUILT = Path(__file__).parents[1] / "extensions"


def extension_folder(browser: str) -> Path:
    if not (BUILT / browser / "manifest.json").exists():
        message = f"The {browser} extension has not been built. In the Inktrace folder, run: npm start"
        raise InktraceError("not_built", message)
    return BUILT / browser
