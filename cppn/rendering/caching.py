"""Remembers recent scenes and marks, up to a total size, since one can be very large."""

from collections.abc import Callable
from functools import partial, wraps
from operator import itemgetter
from threading import Condition
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

REMEMBERED_BYTES = 200_000_000
"""In all."""
BYTES_TO_A_COPY = 100
_LEAST_BYTES = 200_000  # what any entry counts as, for the genomes and tapes that it holds
_MOST_BYTES = REMEMBERED_BYTES // 3  # so that a drawing can keep a few, however large

_CACHE: LRUCache[object, tuple[object, int]] = LRUCache(REMEMBERED_BYTES, getsizeof=itemgetter(1))
_WAITING = Condition()


def remembered(
    bytes_in: Callable[[Result], int],
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Threads that want the same thing wait for the first."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @cached(_CACHE, key=partial(hashkey, function), condition=_WAITING)
        def weighed(*given: Arguments.args, **named: Arguments.kwargs) -> tuple[Result, int]:
            result = function(*given, **named)
            return result, min(max(bytes_in(result), _LEAST_BYTES), _MOST_BYTES)

        return wraps(function)(lambda *given, **named: weighed(*given, **named)[0])

    return decorate


def forget() -> None:
    with _WAITING:
        _CACHE.clear()
