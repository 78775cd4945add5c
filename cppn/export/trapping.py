"""Spreads an ink's pixels under darker inks, to a fraction of a pixel."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from cppn.export.printing import grown
from cppn.rendering import Pixels, Raster
from cppn.rendering.composite import Drawable
from cppn.rendering.masks import spread_by_one
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK

_FAINTEST = 0.03  # of a pixel: any less is not taken for an edge


class Cover(NamedTuple):
    """How much of each pixel some inks cover."""

    tape: Drawable
    is_inverse: bool

    @classmethod
    def of(cls, inking: Inking, inks: list[int]) -> "Cover":
        return cls(inking.plate(inks), GROUND_INK in inks)

    def rows(self, raster: Raster, top: int, rows: int) -> Pixels:
        """From 0 to 1."""
        alpha = draw_rows(self.tape, raster, top, rows)[..., 3]
        cover = alpha / np.float32(np.iinfo(alpha.dtype).max)
        return np.asarray(1 - cover if self.is_inverse else cover)


def _spread(cover: Pixels, width: float) -> Pixels:
    """How much an edge's pixel is covered tells where in it the edge lies."""
    reach = math.ceil(width + 1)
    is_edge = (cover > _FAINTEST) & spread_by_one(cover < 1 - _FAINTEST)
    spread = np.pad(cover, reach)
    places, covers = np.flatnonzero(np.pad(is_edge, reach)), cover[is_edge]
    for down, across in product(range(-reach, reach + 1), repeat=2):
        if (left := width - math.hypot(down, across)) > -1:
            there = places + down * spread.shape[1] + across
            spread.put(there, np.maximum(spread.take(there), covers + left))
    return spread[reach:-reach, reach:-reach].clip(max=1)


class PixelPlate(NamedTuple):
    own: Cover
    within: Cover | None = None
    """Where its trap may lie, if it has one."""
    width: float = 0.0
    """Of the trap, in pixels."""
    solids: Drawable | None = None
    """A mixture of inks needs no trap, and gets none."""

    @classmethod
    def of(cls, inking: Inking, ink: int, printed: range, width: float) -> "PixelPlate":
        own = Cover.of(inking, [ink])
        darker = [each for each in inking.darker_than(ink) if each in printed]
        if not (width and darker):
            return cls(own)
        solids = inking.solids() if own.tape.markings else None
        return cls(own, Cover.of(inking, [ink, *darker]), width, solids)

    def covers(self, raster: Raster, top: int, rows: int) -> tuple[Pixels, Pixels]:
        """Of these rows, without the trap and with it."""
        if not self.within:
            own = self.own.rows(raster, top, rows)
            return own, own
        # The picture goes on above and below the rows, and beyond the page too.
        reach = math.ceil(self.width + 1)
        wider, inner = grown(raster, reach), np.s_[reach:-reach]
        own = self.own.rows(wider, top, rows + 2 * reach)
        solid, within = own, self.within.rows(raster, top, rows)
        if self.solids:
            mixed = draw_rows(self.solids, wider._replace(samples=1), top, len(own))[1] > 0.5
            solid, within = own * ~spread_by_one(mixed), within * ~mixed[inner, inner]
        trap = np.minimum(_spread(solid, self.width)[inner, inner], within)
        return own[inner, inner], np.maximum(own[inner, inner], trap)
