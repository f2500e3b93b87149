"""Inktrace shows which sentences a language model probably wrote.

The public interface is the command line, the HTTP routes and the names below. All else is internal.
"""

import os
from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING

from inktrace.errors import InktraceError

# ONNX Runtime reports to its makers from the moment it is imported, unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = version("inktrace")
__all__ = ["Detector", "InktraceError", "Result", "__version__"]

if TYPE_CHECKING:
    from inktrace.detector import Detector
    from inktrace.result import Result
else:

    def __getattr__(name: str) -> object:
        """On first use, so that quick commands and the file parsers do not wait for the models' libraries."""
        if name in ("Detector", "Result"):
            return getattr(import_module(f"inktrace.{name.lower()}"), name)
        raise AttributeError(f"module 'inktrace' has no attribute {name!r}")
