"""Progress and cancel, for work in which each step needs the one before."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from cppn.errors import stop_if_set
from cppn.export.job import Job

Step = TypeVar("Step")


def watched(steps: Iterable[Step], count: int, job: Job) -> Iterator[Step]:
    """On this thread. A step is done when the next is asked for."""
    for done, step in enumerate(steps, 1):
        stop_if_set(job.cancel)
        yield step
        if job.progress:
            job.progress(done / count)
    stop_if_set(job.cancel)
