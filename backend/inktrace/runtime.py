"""Opens ONNX Runtime sessions, after checking that it is installed soundly."""

import json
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
            "Inktrace was installed without an engine. It needs its cpu extra, or gpu with an NVIDIA card. "
            + _how_to_install(),
        )
    if len(found) > 1:
        raise InktraceError(
            "runtime_clash",
            "onnxruntime and onnxruntime-gpu are both installed, and overwrite each other. "
            + _how_to_reinstall(),
        )
    return found[0]


def _how_to_install() -> str:
    """From where Inktrace came: by its bare name, pip would look for it in a registry."""
    origin = json.loads(metadata.distribution("inktrace").read_text("direct_url.json") or "{}")
    if "url" not in origin or origin.get("dir_info", {}).get("editable"):
        return 'In the Inktrace folder, run: pip install --editable ".[cpu]"'
    source = origin["url"]
    if repository := origin.get("vcs_info"):
        source = f"{repository['vcs']}+{source}@{repository['commit_id']}"
    return f'Run: pip install "inktrace[cpu] @ {source}"'


def _how_to_reinstall() -> str:
    return f"Run pip uninstall {' '.join(PACKAGES)}, then pip install the one of them that you need."


def load_runtime() -> Any:
    runtime_package()
    try:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
    except (ImportError, AttributeError) as error:  # removing one package takes the other's files with it
        message = f"ONNX Runtime cannot be loaded ({error}). {_how_to_reinstall()}"
        raise InktraceError("runtime_broken", message) from error
    return onnxruntime


def open_session(model: Path, *, threads: int, cuda: bool = False) -> Any:
    onnxruntime = load_runtime()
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
