"""Where the built extensions are."""

from pathlib import Path

from inktrace.errors import InktraceError

BUILT = Path(__file__).parents[1] / "extensions"


def extension_folder(browser: str) -> Path:
    if not (BUILT / browser / "manifest.json").exists():
        raise InktraceError(
            "not_built",
            f"The {browser} extension has not been built. Run npm start in the Inktrace folder, "
            "or install Inktrace again on a computer that has Node.js.",
        )
    return BUILT / browser
