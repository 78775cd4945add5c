"""Failures whose message is fit to show to a user as it stands."""

import sys
from importlib.util import find_spec
from threading import Event


class CppnError(Exception):
    """The base of every expected failure."""


class GenomeError(CppnError, ValueError):
    """A genome, or an edit to one, breaks a rule."""


class FormatError(CppnError, ValueError):
    """A file cannot be read. The message names the file and the cause."""


class BlankDrawing(FormatError):
    """A picture holds nothing to start from."""


class OptionError(CppnError, ValueError):
    """An argument is out of range. The message names it."""


class WriteError(CppnError, OSError):
    """A file cannot be written. Whatever was at that path is unharmed."""


class SketchbookError(CppnError):
    """A sketchbook cannot be opened, read or written. The file is left as it was."""


class DamagedSketchbook(SketchbookError):
    """Part of the file is lost. `cppn.sketchbook.rescue` copies out the rest."""


class Cancelled(CppnError):
    """The job's `cancel` event was set."""


def quoted(name: str) -> str:
    """A user's text, short enough for a message."""
    return repr(name if len(name) <= 40 else name[:40] + "…")


def stop_if_set(cancel: Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")


def require_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise OptionError(f"{name} must be from {low:,} to {high:,}, not {value:,}")


def require_extra(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None and getattr(sys, "frozen", False):
        raise CppnError(
            f"{purpose} is not part of this app: install CPPN Studio with Python for it"
        )
    if find_spec(module) is None:
        raise CppnError(
            f"{purpose} needs the {extra} extra. In the project's folder, run: "
            f'{sys.executable} -m pip install ".[{extra}]"'
        )
