"""Remembers recent scenes, up to a total of copies, since one can hold a great many."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

REMEMBERED_COPIES = 800_000
"""In each cache, at about 100 bytes each."""
_LEAST_COPIES = 2000  # what any entry counts as, for the genomes and tapes that it holds


def remembered(
    copies_in: Callable[[Result], int],
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    cache: LRUCache[object, Result] = LRUCache(
        REMEMBERED_COPIES, getsizeof=lambda result: max(copies_in(result), _LEAST_COPIES)
    )
    return cached(cache, lock=Lock())
