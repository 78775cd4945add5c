"""Runs an export's pieces on an Executor: in order, a few at a time, and cancellably."""

import logging
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, TypeVar

from cppn.errors import CppnError, require_extra, stop_if_set
from cppn.rendering.renderer import core_count

Result = TypeVar("Result")
Step = TypeVar("Step")

_POLL_SECONDS = 0.05
_CONNECT_SECONDS = 5
_PATIENCE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Job:
    """Where an export runs, and how it is watched."""

    executor: Executor | None = None
    """None for threads on this machine."""
    workers: int | None = None
    """How many pieces the executor can run at once. Twice as many are kept in flight."""
    progress: Callable[[float], None] | None = None
    """Called with the share done, on the exporting thread."""
    cancel: Event | None = None
    check: Callable[[], None] | None = None
    """Called while a piece is awaited. It may raise to give up."""

    def part(self, index: int, count: int) -> "Job":
        """The same job, reporting its progress as one of `count` equal parts."""
        report = self.progress
        return replace(self, progress=report and (lambda done: report((index + done) / count)))

    def report(self, done: float) -> None:
        if self.progress:
            self.progress(done)

    def in_turn(self, steps: Iterable[Step], count: int) -> Iterator[Step]:
        """For steps that each need the one before. One is done when the next is asked for."""
        for done, step in enumerate(steps, 1):
            stop_if_set(self.cancel)
            yield step
            self.report(done / count)
        stop_if_set(self.cancel)

    def results(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], count: int
    ) -> Generator[Result, None, None]:
        """function(*task) for each of the `count` tasks, in order. Memory does not grow with it."""
        workers = self.workers or core_count()
        pending: deque[Future[Result]] = deque()
        remaining = iter(tasks)
        with ExitStack() as stack:
            executor = self.executor or stack.enter_context(ThreadPoolExecutor(workers, "cppn-job"))
            try:
                for done in range(1, count + 1):
                    while len(pending) < 2 * workers and (task := next(remaining, None)):
                        pending.append(executor.submit(function, *task))
                    yield self._result(pending[0])
                    pending.popleft()
                    self.report(done / count)
                stop_if_set(self.cancel)
            finally:
                for future in pending:
                    future.cancel()

    def _result(self, future: Future[Result]) -> Result:
        stop_if_set(self.cancel)
        while not wait([future], _POLL_SECONDS).done and not future.done():
            stop_if_set(self.cancel)
            if self.check:
                self.check()
        return future.result()


@contextmanager
def cluster(address: str, job: Job | None = None) -> Iterator[Job]:
    """The job, moved to the dask.distributed scheduler at `address`."""
    require_extra("distributed", "cluster", "a cluster")
    import distributed

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures are raised instead
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CppnError(f"no scheduler answers at {address}") from error

    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise CppnError(f"the cluster at {address} has no workers") from None
        try:
            yield replace(
                job or Job(),
                executor=client.get_executor(pure=False),
                workers=sum(client.nthreads().values()),
                check=_watchdog(client, address),
            )
        except CppnError:
            raise
        except (OSError, CancelledError, ImportError, distributed.KilledWorker) as error:
            raise CppnError(f"the cluster at {address} failed: {error!r}") from error


def _watchdog(client: Any, address: str) -> Callable[[], None]:
    """A scheduler waits for ever for workers that have gone. A user should not."""
    last_seen = time.monotonic()

    def check() -> None:
        nonlocal last_seen
        idle = time.monotonic() - last_seen
        if client.status != "running":
            raise CppnError(f"the scheduler at {address} has gone")
        if idle > 1 and client.nthreads():
            last_seen = time.monotonic()
        elif idle > _PATIENCE_SECONDS:
            raise CppnError(f"the cluster at {address} has lost all its workers")

    return check
