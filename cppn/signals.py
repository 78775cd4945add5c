"""The ways in which a system asks a program to stop."""

import signal
from collections.abc import Callable

_REQUESTS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each platform lacks one


def on_being_stopped(stop: Callable[[], object]) -> None:
    """Ctrl+C, `kill` and a closed terminal all call `stop`, unless `nohup` has said otherwise."""
    for number in (getattr(signal, name) for name in _REQUESTS if hasattr(signal, name)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: stop())
