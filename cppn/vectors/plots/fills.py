"""Outlines and fills an area of flat ink."""

import cmath
import math
from threading import Event
from typing import Literal, NamedTuple

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.maths.polygons import Geometry, offset, only_areas, polygons_in, simplified
from cppn.maths.runs import places_in_runs
from cppn.styles.kit.exact import Mask
from cppn.vectors.plots.centres import THIN, borders_of, centre_lines
from cppn.vectors.plots.grid import SCRAP, Edges
from cppn.vectors.plots.lines import Lines
from cppn.vectors.plots.ordering import in_short_order

Fill = Literal["hatch", "contour", "none"]

# In pen widths.
FLATNESS = 0.04
_FROM_OUTLINE = 0.8  # to the ends of a hatch
# In spacings.
_CRUMB, _STRIPE = 2, 7  # mean widths under which any shape is narrow, and a long one
_LONGEST_TURN = 2.2

_LONG = 10  # times its mean width


class Shading(NamedTuple):
    """How one ink is laid."""

    pen: float
    fill: Fill
    spacing: float
    angle: float
    """Of its hatch, in radians."""


def _inset(area: Geometry, distance: float, pen: float) -> Geometry:
    parts = polygons_in(area)
    parts = parts[shapely.area(parts) > math.pi * distance**2]  # specks are slow, and vanish
    return simplified(offset(parts, -distance, quad_segs=3), FLATNESS * pen / 2)


def _rulings(area: Geometry, shading: Shading) -> Lines:
    """Evenly spaced over the whole page, so that they run on from one shape to the next."""
    borders, turn = borders_of(area), cmath.rect(shading.spacing, shading.angle)
    starts, steps = borders.points / turn, borders.steps / turn
    first, last = np.ceil(starts.imag), np.ceil(np.roll(starts.imag, -1))
    side, place = places_in_runs(np.where(steps == 0, 0, np.abs(last - first)).astype(int))
    rows = np.minimum(first, last)[side] + place
    along = starts.real[side] + (rows - starts.imag[side]) * steps.real[side] / steps.imag[side]
    crossings = (along + 1j * rows)[np.lexsort((along, rows))] * turn
    lines = Lines.straight(crossings[0::2], crossings[1::2])
    return lines.only(lines.lengths > shading.pen / 2)


def _hatched(outlined: Geometry, shading: Shading, cancel: Event | None) -> Lines:
    """To and fro, without lifting the pen where it can turn within the shape."""
    shapely.prepare(outlined)

    def can_turn(end: complex, start: complex) -> bool:
        return abs(start - end) < _LONGEST_TURN * shading.spacing and bool(
            outlined.contains(shapely.linestrings([end.real, start.real], [end.imag, start.imag]))
        )

    rulings = _rulings(_inset(outlined, _FROM_OUTLINE * shading.pen, shading.pen), shading)
    return Lines.of(in_short_order(rulings.apart(), can_turn, cancel))


def _outlined(area: Geometry, pen: float) -> tuple[Geometry, Lines]:
    """What a pen goes round to ink the area just to its edge, and strokes for what is too thin."""
    core = _inset(area, THIN * pen / 2, pen)
    shapely.prepare(core)
    outlined = offset(core, (THIN - 1) * pen / 2, join_style="mitre", mitre_limit=1.5)
    return outlined, centre_lines(area, core, pen)


def _contoured(outlined: Geometry, shading: Shading, cancel: Event | None) -> Lines:
    found, pen = [], shading.pen
    while not outlined.is_empty:
        stop_if_set(cancel)
        left = _inset(outlined, max(shading.spacing - pen / 2, FLATNESS * pen), pen)
        outlined, middles = _outlined(left, pen)
        found += [borders_of(outlined), middles.only(middles.lengths > SCRAP * pen)]
    return Lines.joined(found)


def _is_narrow(parts: Geometry, spacing: float) -> Mask:
    lengths = shapely.length(parts) / 2
    widths = shapely.area(parts) / lengths
    return np.asarray(widths < spacing * np.where(lengths > _LONG * widths, _STRIPE, _CRUMB))


def strokes_for(area: Geometry, shading: Shading, edges: Edges, cancel: Event | None) -> Lines:
    """Narrow shapes are never hatched: their fill runs along them."""
    outlined, middles = _outlined(area, shading.pen)
    found = [edges.claimed(borders_of(outlined), are_outlines=True), edges.claimed(middles)]
    if shading.fill != "none":
        parts = polygons_in(outlined)
        is_hatched = ~_is_narrow(parts, shading.spacing) & (shading.fill == "hatch")
        for filled, chosen in ((_hatched, is_hatched), (_contoured, ~is_hatched)):
            found.append(filled(only_areas(parts[chosen]), shading, cancel))
    return Lines.joined(found)
