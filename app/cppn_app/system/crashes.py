"""An unexpected error is logged and shown, and the window carries on."""

import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from psygnal import EmitLoopError

from cppn.files import data_folder

_LONGEST_LOG = 1_000_000


def install(show: Callable[[str], None]) -> None:
    """Qt's slots and `Background` both end up in the hook, on the GUI thread."""

    def hook(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        error = error.__cause__ or error if isinstance(error, EmitLoopError) else error
        log, details = data_folder() / "errors.log", ""
        report = "".join(traceback.format_exception(error))
        print(report, file=sys.stderr)
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            if log.exists() and log.stat().st_size > _LONGEST_LOG:
                log.replace(log.with_suffix(".old"))
            with log.open("a", encoding="utf-8", errors="replace") as stream:
                stream.write(f"{time.ctime()}\n{report}\n")
            details = f" The details are in {log}."
        show(
            f"Something went wrong ({type(error).__name__}: {error}). No picture was lost.{details}"
        )

    sys.excepthook = hook
