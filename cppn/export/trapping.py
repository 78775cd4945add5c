"""Spreads an ink's pixels under darker inks, to a fraction of a pixel."""

import math
from collections.abc import Collection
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
_SOLID_SAMPLES = 2  # each way in a pixel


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


def _share_of_each_pixel(samples: Pixels) -> Pixels:
    """Adding slices is many times quicker than a mean over two short axes."""
    times, counts = _SOLID_SAMPLES, samples.view(np.uint8)
    slices = (counts[down::times, across::times] for down, across in np.ndindex(times, times))
    return np.asarray(sum(slices) / np.float32(times**2))


class Solids(NamedTuple):
    """See `Inking.solids`."""

    tape: Drawable
    own: Pixels
    """For each label, whether the plate's ink prints."""

    def rows(self, raster: Raster, top: int, rows: int) -> tuple[Pixels, Pixels]:
        """How much of each pixel is the ink alone, and how much is any mixture."""
        times = _SOLID_SAMPLES
        finer = raster._replace(width=times * raster.width, height=times * raster.height, samples=1)
        labels, mixing = draw_rows(self.tape, finer, times * top, times * rows)
        is_mixed = mixing > 0.5
        is_own = self.own.take((np.fmax(labels, 0) + 0.5).astype(np.int16), mode="clip")
        return _share_of_each_pixel(is_own & ~is_mixed), _share_of_each_pixel(is_mixed)


class PixelPlate(NamedTuple):
    own: Cover
    within: Cover | None = None
    """Where its trap may lie, if it has one."""
    width: float = 0.0
    """Of the trap, in pixels."""
    solids: Solids | None = None
    """A mixture of inks needs no trap, and gets none."""

    @classmethod
    def of(cls, inking: Inking, ink: int, printed: Collection[int], width: float) -> "PixelPlate":
        """Of all that is printed in this ink's colour."""
        alike = [each for each in printed if inking.colors[each] == inking.colors[ink]]
        own = Cover.of(inking, alike)
        darker = [each for each in inking.darker_than(ink) if each in printed]
        if not (width and darker and alike):
            return cls(own)
        inks = map(inking.inks_with, range(inking.label_count))
        labels = np.array([not set(alike).isdisjoint(each) for each in inks])
        solids = Solids(inking.solids(), labels) if own.tape.markings else None
        return cls(own, Cover.of(inking, alike + darker), width, solids)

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
            solid, mixed = self.solids.rows(wider, top, len(own))
            # Away from mixtures, the plate itself tells better where an edge lies.
            solid = np.where(spread_by_one(mixed > 0), solid, own)
            within = np.minimum(within, 1 - mixed[inner, inner])
        trap = np.minimum(_spread(solid, self.width)[inner, inner], within)
        return own[inner, inner], np.maximum(own[inner, inner], trap)
