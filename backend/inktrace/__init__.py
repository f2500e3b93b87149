"""Inktrace shows which sentences a language model probably wrote.

The public interface is the command line, the HTTP routes and the names below. All else is internal.
"""

from importlib.metadata import version

__version__ = version("inktrace")
__all__ = ["__version__"]
