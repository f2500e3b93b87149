"""What the training and measuring commands share."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from inktrace.cli import Device
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware, choose_hardware

Corpus = Annotated[
    Path, typer.Argument(help="A folder with train/, dev/ and test/.", exists=True, file_okay=False)
]
Threads = Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")]


def hardware_for(device: Device, threads: int | None) -> Hardware:
    import torch

    hardware = choose_hardware(device.value)
    torch.set_num_threads(threads or hardware.threads)
    return replace(hardware, threads=threads or hardware.threads)


def run(app: typer.Typer, module: str) -> None:
    try:
        app(prog_name=f"python -m {module}")
    except InktraceError as error:
        sys.exit(error.message)
