"""Runs a workspace's commands one after another, with their slow parts on a worker.

A command is a generator. It runs on the thread that owns the workspace, and yields each slow part
as a function, whose result it is sent back. So the state is only ever touched by one thread, and
each command finds it as the one before left it.
"""

from collections import deque
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Protocol

Command = Generator[Callable[[], Any], Any, None]


class Runner(Protocol):
    def submit(self, work: Callable[[], object]) -> None:
        """Do this on the worker."""

    def post(self, call: Callable[[], object]) -> None:
        """Call this on the owner's thread. Any thread may ask."""


class CommandQueue:
    def __init__(self, runner: Runner | None, failed: Callable[[Exception], object]) -> None:
        """With no runner, a command is done when `add` returns, and its failure is raised."""
        self._runner, self._failed = runner, failed
        self._waiting: deque[Command] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    def post(self, call: Callable[[], object]) -> None:
        if self._runner:
            self._runner.post(call)
        else:
            call()

    def add(self, command: Command) -> None:
        self._waiting.append(command)
        if len(self._waiting) == 1:
            self._resume(lambda: next(command))

    def _resume(self, advance: Callable[[], Callable[[], Any]]) -> None:
        while self._waiting:
            command = self._waiting[0]
            try:
                work = advance()
            except Exception as ending:
                self._waiting.popleft()
                advance = lambda: next(self._waiting[0])  # noqa: E731
                if not isinstance(ending, StopIteration):
                    self._fail(ending)
                continue
            if self._runner is None:
                advance = _outcome(command, work)
            else:
                self._runner.submit(lambda: self._work(command, work))  # noqa: B023
                return

    def _work(self, command: Command, work: Callable[[], Any]) -> None:
        self.post(partial(self._resume, _outcome(command, work)))

    def _fail(self, error: Exception) -> None:
        if self._runner is None:
            self._waiting.clear()
            raise error
        self.post(lambda: self._failed(error))


def _outcome(command: Command, work: Callable[[], Any]) -> Callable[[], Callable[[], Any]]:
    """Does the work, and gives what hands its result or its failure to the command."""
    try:
        result = work()
    except Exception as error:
        return partial(command.throw, error)  # in a variable, it and its frames would be a cycle
    return lambda: command.send(result)
