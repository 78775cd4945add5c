"""Which sheets a paper picture is made of, in what order, and what each covers.

A figure's ground is a mat in front of it, since on top of its ground the whole figure would be an
island. Pools of ground within it, such as eyes, would be islands in the mat, so they lie behind.
Drawn shapes keep sheets of their own, and likewise lie behind whatever they would be islands in.
"""

from threading import Event
from typing import NamedTuple

import numpy as np
import shapely

from cppn.maths.polygons import Geometry, polygons_in
from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.model.tree import shown, throughout
from cppn.rendering import Pixels
from cppn.styles.kit import GROUND_INK
from cppn.styles.paper import SHEETS
from cppn.vectors.cuts.drawn import Grouped
from cppn.vectors.cuts.ink_map import WIDE_SHARE, Board, InkMap

_POOLS = -1  # in the place of an ink's number
_POOL_WEIGHT = 8  # an eye matters more than its area
_HAIR = 0.05  # of the board's detail: two tracings of one edge differ by less
_STEP_APART = 0.02  # in OKLab: layers that lie far apart are the last to share a sheet
_GROUPS_APART = 1e6  # so that a drawn shape is lost only when all else has been merged
_NO_GROUP = -1


class Layer(NamedTuple):
    color: str
    inks: tuple[int, ...]
    weight: float
    """As a rule, how much of it shows, in square millimetres."""
    group: int = _NO_GROUP


class Stack(NamedTuple):
    layers: list[Layer]
    """From the back."""
    inks: InkMap
    pools: Geometry

    def area_of(self, index: int) -> Geometry:
        """A layer runs on under all those in front of it."""
        own = {ink for layer in self.layers[index:] for ink in layer.inks}
        area = self.inks.area_of(self.inks.labels_of(own))
        return area | self.pools if _POOLS in own else area - self.pools

    def spared_by(self, index: int) -> Geometry:
        """Other shapes, which the bridges of a shape's upper layers should not cross."""
        group = self.layers[index].group
        others = [each for each in self.layers[:index] if each.group != group]
        if len(others) == index:  # the shape itself must be held, at any price
            return shapely.Polygon()
        inks = [ink for each in others if each.group != _NO_GROUP for ink in each.inks]
        return self.inks.area_of(self.inks.labels_of(inks)) if inks else shapely.Polygon()


def is_layered(genome: Genome) -> bool:
    return any(each.style.has_sheets for each in shown(genome))


def _changes(layers: list[Layer]) -> Pixels:
    """How much the picture would change if each row's layer became each column's."""
    lab, order = srgb_to_lab(hex_to_srgb([each.color for each in layers])), np.arange(len(layers))
    apart = np.linalg.norm(lab[:, None] - lab, axis=2) + _STEP_APART * abs(order[:, None] - order)
    groups = np.array([each.group for each in layers])
    is_grouped = groups != _NO_GROUP
    if len(set(groups[is_grouped])) > 1:
        apart[groups[:, None] != groups] *= _GROUPS_APART
    changes = np.asarray(apart * [[each.weight] for each in layers])
    np.fill_diagonal(changes, np.inf)
    return changes


def _without(layers: list[Layer], leaving: int) -> list[Layer]:
    """That one gives its area to whichever other changes the picture least."""
    kept, gone = layers[_changes(layers)[leaving].argmin()], layers[leaving]
    grown = kept._replace(inks=kept.inks + gone.inks, weight=kept.weight + gone.weight)
    return [grown if each is kept else each for each in layers if each is not gone]


def _merged(layers: list[Layer], most: int, speck: float) -> list[Layer]:
    while len(layers) > 1:
        weights = [each.weight for each in layers]
        if min(weights) < speck:
            layers = _without(layers, weights.index(min(weights)))
        elif len(layers) > most:
            layers = _without(layers, int(_changes(layers).min(axis=1).argmin()))
        else:
            break
    return layers


def _pools_in(inks: InkMap) -> Geometry:
    board, parts = inks.board, polygons_in(inks.area_of(inks.labels_of([GROUND_INK])))
    enclosed = parts[shapely.within(parts, board.window)]
    hearts = shapely.area(shapely.buffer(enclosed, -board.detail / 2))
    is_wide = hearts > np.maximum(WIDE_SHARE * shapely.area(enclosed), board.speck)
    return shapely.union_all(shapely.buffer(enclosed[is_wide], _HAIR * board.detail))


def _well_held(groups: list[list[int]], inks: InkMap) -> list[list[int]]:
    """From the back: in the order given, but that each lies behind what holds it to the frame."""
    amounts, held, waiting = inks.amounts(), [GROUND_INK], groups[::-1]

    def share_afloat(group: list[int]) -> float:
        afloat = inks.afloat(group, held)
        return afloat / sum(amounts[ink] for ink in group) if afloat > inks.board.speck else 0.0

    placed = []
    while len(waiting) > 1:
        placed.append(min(waiting, key=share_afloat))
        waiting.remove(placed[-1])
        held += placed[-1]
    return waiting + placed[::-1]


def _stacked(inking: Grouped, inks: InkMap, most: int, *, has_mat: bool) -> Stack:
    colors, amounts = inking.colors, inks.amounts()
    groups = [own for each in inking.groups() if (own := [ink for ink in each if ink in amounts])]
    found = [
        Layer(colors[ink], (ink,), amounts[ink], number)
        for number, group in enumerate(_well_held(groups, inks) if has_mat else groups)
        for ink in group
    ]
    if GROUND_INK in amounts:
        ground = Layer(colors[GROUND_INK], (GROUND_INK,), amounts[GROUND_INK])
        found.insert(len(found) if has_mat else 0, ground)
    # Thin rims and stems get no sheet, but they hold together whatever they touch.
    lines = tuple(ink for ink in amounts if ink < inking.sheets.start and inks.is_thin(ink))
    layers = [each for each in found if each.inks[0] not in lines] or found[:1]
    pools = _pools_in(inks) if has_mat and GROUND_INK in layers[-1].inks else shapely.Polygon()
    if not pools.is_empty:
        mat = layers.pop()
        back = Layer(mat.color, (_POOLS,), _POOL_WEIGHT * pools.area)
        layers = [back, *layers, mat._replace(weight=max(mat.weight - pools.area, 0))]
    *behind, front = _merged(layers, most, inks.board.speck)
    return Stack([*behind, front._replace(inks=front.inks + lines)], inks, pools)


def _with_another_sheet(genome: Genome) -> Genome:
    if not genome.style.has_sheets:
        return genome
    count = SHEETS.value(dict(genome.parameters)[SHEETS.name])
    return genome.with_parameters(sheets=SHEETS.position(count + 1))


def stack_of(
    genome: Genome, board: Board, counts: range, cancel: Event | None, *, has_mat: bool
) -> Stack:
    """With as many layers as one of `counts`, if it can have so many."""
    while True:
        inking = Grouped(genome)
        stack = _stacked(inking, InkMap(inking, board, cancel), counts[-1], has_mat=has_mat)
        finer = throughout(genome, _with_another_sheet)
        if len(stack.layers) in counts or finer == genome:
            return stack
        genome = finer
