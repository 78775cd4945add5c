"""The marks in any box of the plane. Whichever box is asked for, they are the same marks.

A mark that heeds no other depends only on the fields about it. Packed ones depend on those laid
before, so the plane is cut into tiles, and each fits round its neighbours that are nearer to a hub.
The middle tile is a hub, and holds all that a square frame shows. More lie far out, so that no
tile waits on very many.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from cppn.model.form import FIGURE_REACH
from cppn.model.motion import STILL
from cppn.rendering import turbulence
from cppn.rendering.caching import remembered
from cppn.rendering.engine import ENGINE
from cppn.rendering.marks.carrying import FURTHEST, Shift, carried, shifts_of
from cppn.rendering.marks.marking import Marking
from cppn.rendering.marks.sectors import Sector, sector_of
from cppn.rendering.marks.surveying import flows_around, surveyed
from cppn.styles.kit import ACCENTS, GROUND, packing
from cppn.styles.kit.exact import Box, Floats
from cppn.styles.kit.marks import NO_MARKS, Marks, joined
from cppn.styles.kit.placing import AROUND
from cppn.styles.kit.sheet import Sheet

MOST_AREA = 100.0
"""Of the plane that one drawing shows marks in: 25 square frames."""

# These are part of the file format.
_TILE, _ROSETTE_TILE = 1.2, 1.7  # half of a side
_HUBS = 6  # tiles from one to the next
_PAST_AN_OUTLINE = 0.1  # a mark that is cut along one may start outside it
_OVERLAP = 0.06  # how far a tile's marks may go into an earlier one

_TURNED = 1.4  # a sector of a rosette needs a larger box than the frame does
# Boxes are rounded out to this, so that a small pan or another size finds its marks remembered.
# Four steps hold a square frame and what is carried into it, yet stop short of a second tile.
_BOX_STEP = 145 / 512
_NO_BEADS = np.zeros((0, packing.BEAD_SIZE))


class _Laid(NamedTuple):
    marks: Marks
    beads: Floats = _NO_BEADS
    """Of a tile, those that a later one could run into."""


def _sector(marking: Marking) -> Sector:
    genome = marking.genome
    return sector_of(
        genome.symmetry, genome.aspect, 1 / marking.coarseness, bool(marking.clearings)
    )


def _bounds(marking: Marking) -> Box:
    """Of all its marks, in their own units."""
    genome, bounds = marking.genome, marking.bounds
    if half := _sector(marking).half_repeat:
        return Box.centred(half).grown(0.01)
    if (figure := genome.figure) and not (flows_around(marking) or genome.areas):
        growth = 1 / max(1 - figure.freedom, 1 / FIGURE_REACH)
        pulled = sum(math.hypot(each.dx, each.dy) for each in genome.pulls)
        pulled += turbulence.FURTHEST if genome.turbulence else 0
        reach = math.hypot(figure.x, figure.y) + growth * max(figure.width, figure.height)
        box = Box(0, 0, 0, 0).grown(figure.extent if figure.outline else reach)
        if figure.outline and genome.symmetry.folds == 1:
            centre, half = figure.outline.centre, figure.outline.half_size
            corners = np.array([centre - half, centre + half])
            corners = np.append(corners, -corners.conj()) if genome.symmetry.mirror else corners
            box = Box.around(corners).grown(figure.straying + _PAST_AN_OUTLINE)
        bounds = bounds.within(box.grown(pulled + genome.symmetry.softness))
    return bounds.scaled(1 / marking.coarseness)


def _placed(marking: Marking, starts: Box, limit: Box, obstacles: Floats) -> _Laid:
    """Those that start in one box, and stay within the other."""
    sector, placing, genome = _sector(marking), marking.placing, marking.genome
    starts = sector.part_of(starts.within(_bounds(marking)))
    if starts.is_empty:
        return _Laid(NO_MARKS)
    charted = starts.grown(placing.reach).within(limit)
    survey = surveyed(marking, charted)
    if placing.packs:
        room = np.minimum(survey.room.values, charted.depth_of(survey.room.points))
        survey = survey._replace(room=survey.room.holding(room))
    twins = sector.between(charted, charted)[1:, :2]
    kernel = ENGINE.kernel()
    packer = kernel.pack if kernel else packing.pack_slowly
    sheet = Sheet(starts, *survey, bool(genome.figure), sector, twins, packer, obstacles)
    own = (each for each in genome.style.parameters if each not in (AROUND, GROUND, ACCENTS))
    positions = dict(genome.parameters)
    marks = placing.place(sheet, **{each.name: each.value(positions[each.name]) for each in own})
    return _Laid(marks, sheet.beads)


def _weight(laid: _Laid) -> int:
    return sum(each.nbytes for each in (*laid.marks, laid.beads))


@remembered(_weight)
def _unpacked(marking: Marking, box: Box) -> _Laid:
    reach = marking.placing.reach
    limit = box.grown(reach)
    if _sector(marking).half_repeat:  # what leaves one side of a sector comes in at another
        limit = limit.grown(reach)
    return _placed(marking, box.grown(reach), limit, _NO_BEADS)


def _half_tile(marking: Marking) -> float:
    sector = _sector(marking)
    if half := sector.half_repeat:
        return 2 * max(half.real, half.imag, _TILE)
    return _ROSETTE_TILE if sector.folds > 1 else _TILE


def _from_a_hub(place: int) -> int:
    """In tiles, either way."""
    return (place + _HUBS // 2) % _HUBS - _HUBS // 2


def _tile_span(marking: Marking, place: int, *, with_spill: bool) -> tuple[float, float]:
    """Along one axis. A hub is twice as wide as the rest."""
    half, out = _half_tile(marking), _from_a_hub(place)
    hub = (place - out) // _HUBS * (_HUBS + 1) * half
    low, high = (
        hub + half * (out if out > 0 else out - 1),
        hub + half * (out if out < 0 else out + 1),
    )
    if not with_spill:
        return low, high
    before, after = (
        marking.placing.reach if abs(_from_a_hub(place + way)) > abs(out) else _OVERLAP
        for way in (-1, 1)
    )
    return low - before, high + after


def _tile_box(marking: Marking, column: int, row: int, *, with_spill: bool) -> Box:
    (left, right), (top, bottom) = (
        _tile_span(marking, place, with_spill=with_spill) for place in (column, row)
    )
    return Box(left, top, right, bottom)


def _rank(column: int, row: int) -> tuple[int, int]:
    across, down = abs(_from_a_hub(column)), abs(_from_a_hub(row))
    return across + down, down


@remembered(_weight)
def _tile(marking: Marking, column: int, row: int) -> _Laid:
    starts = _tile_box(marking, column, row, with_spill=False)
    if _sector(marking).part_of(starts.within(_bounds(marking))).is_empty:
        return _Laid(NO_MARKS)
    around = product(range(column - 1, column + 2), range(row - 1, row + 2))
    earlier = [_tile(marking, *each).beads for each in around if _rank(*each) < _rank(column, row)]
    limit = _tile_box(marking, column, row, with_spill=True)
    beads = np.concatenate([_NO_BEADS, *earlier])
    near = limit.depth_of(beads.view(complex)[:, 0]) > -beads[:, packing.BEAD_RADIUS]
    marks, own = _placed(marking, starts, limit, beads[near])
    inland = starts.depth_of(own.view(complex)[:, 0]) - own[:, packing.BEAD_RADIUS]
    return _Laid(marks, own[inland < 2 * _OVERLAP])


def _packed(marking: Marking, box: Box) -> Marks:
    side = _half_tile(marking) * (_HUBS + 1) / _HUBS

    def places(low: float, high: float) -> Iterator[int]:
        for place in range(round(low / side) - 2, round(high / side) + 3):
            start, end = _tile_span(marking, place, with_spill=True)
            if max(start, low) < min(end, high):
                yield place

    tiles = product(places(box.top, box.bottom), places(box.left, box.right))
    return joined([_tile(marking, column, row).marks for row, column in tiles])


def _limited(box: Box, most: float = MOST_AREA) -> Box:
    width, height = box.right - box.left, box.bottom - box.top
    if (excess := box.area / most) <= 1:
        return box
    across, down = (side * (1 - excess**-0.5) / 2 for side in (width, height))
    return Box(box.left + across, box.top + down, box.right - across, box.bottom - down)


def rounded_out(box: Box) -> Box:
    low = (math.floor(side / _BOX_STEP) * _BOX_STEP for side in box[:2])
    return Box(*low, *(math.ceil(side / _BOX_STEP) * _BOX_STEP for side in box[2:]))


def _in_the_sector(still: Marking, box: Box) -> tuple[Marks, Box]:
    """The marks that have a twin in this box, and a box around them."""
    sector = _sector(still)
    if sector.half_repeat:
        source = _bounds(still)
    else:
        source = _limited(sector.source_of(box, still.placing.reach), _TURNED * MOST_AREA)
    around = rounded_out(source)
    return _packed(still, source) if still.placing.packs else _unpacked(still, around).marks, around


class _Moving(NamedTuple):
    marks: Marks
    shifts: list[Shift]


def _moving_weight(moving: _Moving) -> int:
    shifts = sum(each.spine.nbytes + each.across.nbytes for each in moving.shifts)
    return shifts + _weight(_Laid(moving.marks))


@remembered(_moving_weight)
def _moving(marking: Marking, box: Box) -> _Moving:
    """All that the frames of a loop have in common."""
    sector = _sector(marking)
    marks, source = _in_the_sector(replace(marking, motion=STILL), box)
    twins, shifts = sector.twins_in(marks, box), shifts_of(marks, marking, sector, source)
    return _Moving(twins.of(marks), [Shift(*map(twins.turned, each)) for each in shifts])


def marks_in(marking: Marking, box: Box, time: float = 0.0) -> Marks:
    """All that show in this box of the genome's plane, the foremost first."""
    box = box.within(marking.bounds).scaled(1 / marking.coarseness)
    if box.is_empty or marking.genome.is_bare:
        return NO_MARKS
    box = _limited(box)
    if time and marking.motion.moving:
        marks = carried(*_moving(marking, rounded_out(box.grown(FURTHEST))), marking, time)
    else:
        marks, _ = _in_the_sector(replace(marking, motion=STILL), box)
        marks = _sector(marking).twins_in(marks, box).of(marks)
    if marking.coarseness == 1:
        return marks
    return marks._replace(
        spine=marks.spine * np.float32(marking.coarseness),
        across=marks.across * np.float32(marking.coarseness),
    )
