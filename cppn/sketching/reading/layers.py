"""Stacks a drawing's colours, so that each runs on under those in front of it."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, Polygon

from cppn.sketching.reading.polygons import pieces_of, union_of, width_of
from cppn.sketching.reading.words import are_letters

MOST_SHAPES = 12
_UNDERLAP, _LINE = 0.025, 0.02  # of the page's longer side
_CLEAR_BITE = 1.5

# In pixels.
_ROUGH = 0.4
_SLIVER = 1.25  # half of the widest crack that tracing leaves between two colours
_TUCKED = 1.5  # how far a hidden edge keeps within the one that hides it

_MOST_SPLIT = 4
_LARGE = 0.12  # of its colour's area
_SMALLEST_PART = 0.003  # of the square on the longer side
_APART = 0.03


class Layer(NamedTuple):
    pieces: list[Polygon]
    color: str
    tolerance: float
    """How rough its edges are, in pixels."""

    @property
    def area(self) -> float:
        return float(shapely.area(self.pieces).sum())


def _grown(area: Geometry, distance: float) -> Geometry:
    return area.simplify(_ROUGH).buffer(distance, join_style="mitre", mitre_limit=2)


def _back_to_front(layers: list[Layer], side: float) -> list[Layer]:
    """What bites into another's hull lies before it. Otherwise the smaller does, and lines do."""
    layers = sorted(layers, key=lambda each: -each.area)
    areas = np.array([shapely.multipolygons(each.pieces).simplify(_ROUGH) for each in layers])
    is_line = np.array([width_of(each) < _LINE * side for each in areas])
    touch = shapely.dwithin(areas[:, None], areas, 2 * _SLIVER) & ~is_line & ~is_line[:, None]
    firsts, seconds = np.nonzero(touch & ~np.eye(len(layers), dtype=bool))
    bites = np.zeros(touch.shape)
    hulls = shapely.convex_hull(areas)
    bites[firsts, seconds] = shapely.area(shapely.intersection(areas[firsts], hulls[seconds]))
    is_before = bites > _CLEAR_BITE * bites.T + (_LINE * side) ** 2
    waiting, order = list(range(len(layers))), []
    while waiting:
        order.append(min(waiting, key=lambda each: (is_line[each], is_before[each, waiting].sum())))
        waiting.remove(order[-1])
    return [layers[each] for each in order]


def stacked(layers: list[Layer], side: float) -> list[Layer]:
    """From back to front. One that is hidden in part is taken to fill its hull there."""
    front, done = Polygon(), []
    for layer in reversed(_back_to_front(layers, side)):
        own = shapely.multipolygons(layer.pieces)
        near = _grown(own, _SLIVER)
        is_covered, front = near.intersects(front), front | near
        if is_covered:
            reach = own.convex_hull | own.simplify(4).buffer(_UNDERLAP * side, quad_segs=2)
            hidden = _grown(front, -_SLIVER - _TUCKED) & reach
            whole = union_of([*layer.pieces, *pieces_of(hidden)])
            layer = layer._replace(
                pieces=[each for each in pieces_of(whole) if each.intersects(own)]
            )
        done.append(layer)
    return done[::-1]


def _things(layer: Layer, side: float) -> list[Layer]:
    """A few large pieces that lie apart are a shape each, with the small ones beside them."""
    least = max(_LARGE * layer.area, _SMALLEST_PART * side**2)
    large = [each for each in layer.pieces if each.area > least]
    if not 2 <= len(large) <= _MOST_SPLIT or are_letters(layer.pieces).any():
        return [layer]
    rough = shapely.simplify(np.array(large), 2)
    apart = shapely.distance(rough[:, None], rough)[np.triu_indices(len(large), 1)]
    if apart.min() < _APART * side:
        return [layer]
    nearest = [shapely.distance(rough, each.point_on_surface()).argmin() for each in layer.pieces]
    groups = (np.array(layer.pieces)[np.equal(nearest, index)] for index in range(len(large)))
    return [layer._replace(pieces=list(each)) for each in groups if len(each)]


def split(layers: list[Layer], side: float) -> list[Layer]:
    room, shapes = MOST_SHAPES - len(layers), []
    for layer in layers:
        things = _things(layer, side)
        if len(things) - 1 > room:
            things = [layer]
        room -= len(things) - 1
        shapes += things
    return shapes
