"""Remembers recent scenes and marks, up to a total size, since one can be very large."""

from collections.abc import Callable
from threading import Condition
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

REMEMBERED_BYTES = 80_000_000
"""In each cache."""
BYTES_TO_A_COPY = 100
_LEAST_BYTES = 200_000  # what any entry counts as, for the genomes and tapes that it holds


def remembered(
    bytes_in: Callable[[Result], int],
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Threads that want the same thing wait for the first. The newest is kept, however large."""
    cache: LRUCache[object, Result] = LRUCache(
        REMEMBERED_BYTES,
        getsizeof=lambda result: min(max(bytes_in(result), _LEAST_BYTES), REMEMBERED_BYTES),
    )
    return cached(cache, condition=Condition())
