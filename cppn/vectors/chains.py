"""Puts things in order, when each knows only which one comes next."""

from typing import NamedTuple

import numpy as np

from cppn.maths.runs import Wholes


class Chains(NamedTuple):
    lasts: Wholes
    """For each thing, the last of its chain. A ring is taken to end with its lowest."""
    steps: Wholes
    """From each to that one."""

    @classmethod
    def of(cls, following: Wholes) -> "Chains":
        """The last of an open chain follows itself. Each round looks twice as far ahead."""
        count = len(following)
        own = np.arange(count)
        # The lowest thing in sight and the steps to it, as one number. An end is lowest of all.
        shift = count.bit_length() + 1
        lowest = np.where(following == own, own, own + count) << shift
        ahead, reach = following, 1
        while ((further := lowest[ahead] + reach) < lowest).any():
            lowest, ahead, reach = np.minimum(lowest, further), ahead[ahead], 2 * reach
        return cls((lowest >> shift) % max(count, 1), lowest & (1 << shift) - 1)

    def in_order(self) -> tuple[Wholes, Wholes]:
        """All the things, chain after chain; and how many each chain has."""
        sizes = np.bincount(self.lasts, minlength=len(self.lasts))
        order = np.empty_like(self.lasts)
        order[sizes.cumsum()[self.lasts] - 1 - self.steps] = np.arange(len(order))
        return order, sizes[sizes > 0]
