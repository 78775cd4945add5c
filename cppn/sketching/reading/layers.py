"""Stacks a drawing's colours, so that each runs on under those in front of it."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from cppn.sketching.reading.hiding import SLIVER, edges_under, run_on
from cppn.sketching.reading.polygons import ROUGH, grown, width_of
from cppn.sketching.reading.words import are_letters

MOST_SHAPES = 12
_UNDERLAP, _LINE = 0.025, 0.02  # of the page's longer side
_CLEAR_BITE = 1.5
_MOST_POSTS = 16  # pieces of one colour. More are a texture, whose order does not matter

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


def _back_to_front(layers: list[Layer], side: float) -> list[Layer]:
    """What bites into another's hull lies before it. Otherwise the smaller does, and lines do."""
    layers = sorted(layers, key=lambda each: -each.area)
    areas = np.array([shapely.multipolygons(each.pieces).simplify(ROUGH) for each in layers])
    is_line = np.array([width_of(each) < _LINE * side for each in areas])
    # shapely 2.1 raises if a view comes before the array that it views.
    touch = shapely.dwithin(areas, areas[:, None], 2 * SLIVER) & ~is_line & ~is_line[:, None]
    firsts, seconds = np.nonzero(touch & ~np.eye(len(layers), dtype=bool))
    bites = np.zeros(touch.shape)
    hulls = shapely.convex_hull(areas)
    bites[firsts, seconds] = shapely.area(shapely.intersection(areas[firsts], hulls[seconds]))
    # Posts cut up a sea, and so each lies in the other's hull. Only the horizon passes under.
    is_bitten, sizes = bites > (_LINE * side) ** 2, shapely.get_num_geometries(areas)
    is_cut_up = np.isin(np.maximum.outer(sizes, sizes), range(2, _MOST_POSTS))
    for pair in np.argwhere(np.triu(is_bitten & is_bitten.T & is_cut_up)):
        counts = [edges_under(*areas[pair[::-1]]), edges_under(*areas[pair])]
        if counts[0] != counts[1]:
            bites[pair[np.argmin(counts)], pair[np.argmax(counts)]] = 0
    is_before = bites > _CLEAR_BITE * bites.T + (_LINE * side) ** 2
    waiting, order = list(range(len(layers))), []
    while waiting:
        order.append(min(waiting, key=lambda each: (is_line[each], is_before[each, waiting].sum())))
        waiting.remove(order[-1])
    return [layers[each] for each in order]


def stacked(layers: list[Layer], side: float) -> list[Layer]:
    """From back to front."""
    front, done = Polygon(), []
    for layer in reversed(_back_to_front(layers, side)):
        near = grown(shapely.multipolygons(layer.pieces), SLIVER)
        both = front | near
        if near.intersects(front):
            layer = layer._replace(pieces=run_on(layer.pieces, front, both, _UNDERLAP * side))
        done.append(layer)
        front = both
    return done[::-1]


def _things(layer: Layer, side: float) -> list[Layer]:
    """A few large pieces that lie apart are a shape each, with the small ones beside them."""
    least = max(_LARGE * layer.area, _SMALLEST_PART * side**2)
    large = [each for each in layer.pieces if each.area > least]
    if not 2 <= len(large) <= _MOST_SPLIT or are_letters(layer.pieces).any():
        return [layer]
    rough = shapely.simplify(np.array(large), 2)
    apart = shapely.distance(rough, rough[:, None])[np.triu_indices(len(large), 1)]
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
