"""What the model's frozen records share."""

import math
from collections.abc import Iterable
from dataclasses import fields
from functools import cache, cached_property
from typing import Any

from cppn.errors import GenomeError
from cppn.styles.kit import StyleParameter


@cache
def _names_in(kind: type, of_type: type | None = None) -> list[str]:
    """Of a dataclass's fields."""
    return [each.name for each in fields(kind) if of_type in (None, each.type)]


def settle_numbers(what: str, record: Any) -> None:
    """Make a frozen record's floats plain ones, so that equal records are written as equal text."""
    for name in _names_in(record.__class__, float):
        if not math.isfinite(value := getattr(record, name)):
            raise GenomeError(f"the {what}'s {name} is not a finite number")
        object.__setattr__(record, name, float(value) + 0.0)


def settled_share(name: str, share: float) -> float:
    if not 0 <= share <= 1:
        raise GenomeError(f"{name} = {share} is out of range: use 0 to 1")
    return float(share) + 0.0


def settled_positions(
    parameters: Iterable[StyleParameter], given: Iterable[tuple[str, float]]
) -> tuple[tuple[str, float], ...]:
    """A position for each of the parameters: the one that is given last, or else its usual."""
    by_name, positions = dict(given), []
    for each in parameters:
        position = by_name[each.name] if each.name in by_name else each.position(each.usual)
        positions.append((each.name, settled_share(each.name, position)))
    return tuple(positions)


class Record:
    """For a large frozen dataclass that is a key of caches: it is hashed only once."""

    def settle(self, **values: object) -> None:
        """Only while it is being made."""
        self.__dict__.update(values)

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, since text hashes differently in another process."""
        kind: type = type(self)
        return {name: getattr(self, name) for name in _names_in(kind)}

    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(self.__getstate__().values())

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._values == other._values
