"""Writes to the terminal. Users' text and file names stay text: they are never markup or control codes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import regex
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

from inktrace.loading import Loading, OnLoading

# Control codes but for tab and line feed, and the marks that reverse the direction of what follows.
STEERING = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}]--[\t\n]]", regex.VERSION1)

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    return str(STEERING.sub("\N{REPLACEMENT CHARACTER}", regex.sub(r"\r\n?|[\f\v]", "\n", text)))


def one_line(name: str) -> str:
    """A line break in a file's name could pass for a line of Inktrace's own."""
    return str(regex.sub(r"[\n\p{Zl}\p{Zp}]", " ", printable(name)))


def complain(message: str) -> None:
    err.print(f"inktrace: {one_line(message)}")


def leave_at_once(message: str, status: int) -> NoReturn:
    """Python's own exit would wait for a download's threads, and can crash under a model that is running."""
    with suppress(OSError):
        err.show_cursor()
        complain(message)
        if sys.stdout:
            sys.stdout.flush()
    os._exit(status)


def progress_bar() -> Progress:
    columns = (
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
    )
    return Progress(*columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False)


@contextmanager
def showing_loading() -> Iterator[OnLoading]:
    """A bar on a terminal; elsewhere a line for each slow step."""
    said = set()
    with progress_bar() as bar:

        def show(loading: Loading) -> None:
            if loading.message not in said:
                said.add(loading.message)
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(loading.message, total=loading.total)
                if bar.disable and loading.stage in ("downloading", "converting"):
                    err.print(loading.message)
            bar.update(bar.task_ids[0], completed=loading.done)

        yield show
