"""Opens ONNX Runtime sessions, after checking that it is installed soundly."""

from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from inktrace.errors import InktraceError

PACKAGES = ("onnxruntime", "onnxruntime-gpu")


@cache
def runtime_package() -> str:
    """The one ONNX Runtime package that is installed."""
    found = [name for name in PACKAGES if any(metadata.distributions(name=name))]
    if not found:
        raise InktraceError(
            "missing_extra",
            'ONNX Runtime is not installed. In the Inktrace folder, run: pip install ".[cpu]" '
            '(or ".[gpu]" with an NVIDIA card).',
        )
    if len(found) > 1:
        raise InktraceError(
            "runtime_clash",
            "onnxruntime and onnxruntime-gpu are both installed, and overwrite each other. "
            f"Run: pip uninstall {' '.join(PACKAGES)}, then install the one you need.",
        )
    return found[0]


def open_session(model: Path, *, threads: int, cuda: bool = False) -> Any:
    runtime_package()
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    # Each session has its own threads: left spinning after a run, they slow the next session down.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Memory patterns are kept for each input length, and nearly every text has a new one.
    options.enable_mem_pattern = False
    wanted = ["CUDAExecutionProvider"] * cuda + ["CPUExecutionProvider"]
    providers = [name for name in wanted if name in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(str(model), options, providers=providers)
