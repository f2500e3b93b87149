"""Hands freed memory back to the system, which allocators otherwise keep for later."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    gc.collect()
    if torch := sys.modules.get("torch"):
        if torch.cuda.is_initialized():
            torch.cuda.empty_cache()
        elif torch.backends.mps.is_available():
            torch.mps.empty_cache()
    # Only glibc needs asking, and only it has the function.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
