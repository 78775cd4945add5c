"""Outlines for tests, and what lies inside one, found without our own distances."""

import numpy as np
import shapely

import cppn
from cppn import Outline
from cppn.model.outline import Lettering, straight_loop
from cppn.rendering.reference import render_reference
from support import agreement

_HANDLE = 0.5523  # of a quarter circle's radius


def disc(centre, radius):
    quarter = np.array([1, 1 + _HANDLE * 1j, _HANDLE + 1j])
    return centre + radius * np.concatenate([quarter * 1j**turn for turn in range(4)])


TOWER = Outline.around([straight_loop([-0.8j, 0.2 - 0.5j, 0.35 + 0.8j, -0.35 + 0.8j, -0.2 - 0.5j])])
KEYHOLE = Outline.around([disc(-0.3j, 0.4), straight_loop([-0.3j, 0.3 + 0.8j, -0.3 + 0.8j])])


def bars(count, text="III"):
    """A stand-in for lettering, which needs no font."""
    bar = straight_loop([-0.06 - 0.35j, 0.06 - 0.35j, 0.06 + 0.35j, -0.06 + 0.35j])
    loops = [bar + 0.4 * (place - (count - 1) / 2) for place in range(count)]
    return Outline.around(loops, lettering=Lettering(text))


def inside(outline, points, steps=24):
    polygons = (shapely.Polygon(np.c_[each.real, each.imag]) for each in outline.polygons(steps))
    return sum(shapely.contains_xy(each, points.real, points.imag) for each in polygons) % 2 == 1


def shown(genome, width=160, height=160):
    return cppn.render(genome, width, height, 1, alpha=True)[..., 3] > 127


def as_the_reference(genome, side=96):
    """The share of pixels on which the kernel and plain NumPy agree."""
    return agreement(cppn.render(genome, side, side, 1), 255 * render_reference(genome, side, side))
