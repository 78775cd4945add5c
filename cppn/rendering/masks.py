"""Planes that say, for each pixel, whether it is within a shape."""

from cppn.rendering.raster import Pixels


def spread_by_one(mask: Pixels) -> Pixels:
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown
