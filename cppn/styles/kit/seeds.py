"""Places where marks may start, each with dice of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cppn.maths.dice import State, dice
from cppn.styles.kit.exact import Floats, Points, Wholes


class Seeds(NamedTuple):
    points: Points
    state: State
    column: Wholes
    row: Wholes

    def dice(self, throw: int) -> Floats:
        """From 0 to 1. Each throw is unrelated to the others."""
        return dice(self.state, throw)

    def only(self, chosen: Any) -> "Seeds":
        return Seeds(*(each[chosen] for each in self))

    def shuffled(self) -> "Seeds":
        return self.only(np.argsort(self.state))


def gathered(all_seeds: Sequence[Seeds]) -> Seeds:
    return Seeds(*map(np.concatenate, zip(*all_seeds, strict=True)))
