"""Choices by chance, some likelier than others."""

import random
from collections.abc import Mapping
from typing import TypeVar

Choice = TypeVar("Choice")


def chosen(odds: Mapping[Choice, float], rng: random.Random) -> Choice:
    return rng.choices(list(odds), list(odds.values()))[0]


def rounded(count: float, rng: random.Random) -> int:
    """Up or down by chance, so that it is right on average."""
    return int(count + rng.random())
