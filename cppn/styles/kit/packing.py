"""Grows trails along a flow, one after another, each until it would touch an earlier one.

This is plain Python on flat sequences. The kernel compiles these same functions, and since they use
nothing but exact arithmetic, it finds the same trails to the last bit.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

SEED_SIZE, BEAD_SIZE, TWIN_SIZE, LINK_SIZE = 8, 8, 6, 3
X, Y = 0, 1
RADIUS, LEAST, STRIDE, MOST_STEPS, FEWEST_STEPS, TAPER = range(2, SEED_SIZE)
"""A seed: its wanted half-width and the least that will do, the length of a step, how many it
may take each way and must take in all, and how much narrower it ends."""
HEADING_X, HEADING_Y, BEAD_RADIUS, HALF_STRIDE, OWNER, STEP = range(2, BEAD_SIZE)
"""A bead is one step of a trail. Its owner is a seed's number, or -1 for another's twin.

A trail ends √(radius × gap) beyond its last bead, which is as far as its corners have room."""
CHART_STEP, CHART_COLUMN, CHART_ROW, CHART_COLUMNS, CHART_ROWS = range(5)
CELL_SIDE, CELL_COLUMNS, CELL_ROWS, GAP, SNUG = range(5, 10)
SEEDS, TWINS, MOST_BEADS, MOST_LINKS, BEADS, LINKS = range(10, 16)
"""Settings. The last two count what is used. Beads that are there at the start are obstacles."""

_BEAD, _NEXT, _CELL = range(LINK_SIZE)
_NO_ONE = -2
_SHARPEST_STEP = 0.88  # the cosine between one step and the next
_TIGHTEST = 0.8  # a trail's half-width over the radius of its bend
_OWN_TAIL = 1.7  # in widths: a trail cannot collide with so much of itself
_WIDENING = 0.12  # the most that a half-width grows, for each unit of length


class Floor(NamedTuple):
    settings: Any
    flow: Any
    """A chart of unit steps, as pairs."""
    room: Any
    """A chart of how far each point is from where no trail may go."""
    twins: Any
    """The top two rows of each map of the symmetry, but for the one that moves nothing."""
    beads: Any
    firsts: Any
    """For each cell, its newest link, or -1."""
    links: Any


def _within(value: Any, low: Any, high: Any) -> Any:
    """As plain Python, `min` and `max` would take several times as long."""
    return low if value < low else high if value > high else value


def _place(floor: Floor, x: float, y: float) -> tuple[int, int, float, float]:
    """On a chart: the points that start the rows above and below, and how far it is past them."""
    settings = floor.settings
    across, down = x / settings[CHART_STEP], y / settings[CHART_STEP]
    column, row = math.floor(across), math.floor(down)
    across, down = across - column, down - row
    columns = int(settings[CHART_COLUMNS])
    column = _within(column - int(settings[CHART_COLUMN]), 0, columns - 2)
    row = _within(row - int(settings[CHART_ROW]), 0, int(settings[CHART_ROWS]) - 2)
    above = row * columns + column
    return above, above + columns, across, down


def _read(chart: Any, stride: int, part: int, place: tuple[int, int, float, float]) -> Any:
    above, below, across, down = place
    above, below = above * stride + part, below * stride + part
    upper, lower = chart[above], chart[below]
    upper += (chart[above + stride] - upper) * across
    lower += (chart[below + stride] - lower) * across
    return upper + (lower - upper) * down


def _heading(floor: Floor, x: float, y: float) -> tuple[float, float]:
    place = _place(floor, x, y)
    across, down = _read(floor.flow, 2, X, place), _read(floor.flow, 2, Y, place)
    share = 1 / (math.sqrt(across * across + down * down) + 1e-12)
    return across * share, down * share


def _cells(floor: Floor, x: float, y: float, reach: float) -> tuple[int, int, int, int]:
    """The columns and the rows that a square touches, each as a start and a stop."""
    settings = floor.settings
    x -= settings[CHART_COLUMN] * settings[CHART_STEP]
    y -= settings[CHART_ROW] * settings[CHART_STEP]
    share = 1 / settings[CELL_SIDE]
    columns, rows = int(settings[CELL_COLUMNS]), int(settings[CELL_ROWS])
    return (
        _within(math.floor((x - reach) * share), 0, columns),
        _within(math.floor((x + reach) * share) + 1, 0, columns),
        _within(math.floor((y - reach) * share), 0, rows),
        _within(math.floor((y + reach) * share) + 1, 0, rows),
    )


def _clearance(
    floor: Floor, x: float, y: float, reach: float, owner: int, step: int, tail: float
) -> tuple[float, float, float]:
    """The room about a point, up to `reach`; and a unit step away from the nearest bead."""
    beads, links, gap = floor.beads, floor.links, floor.settings[GAP]
    nearest, away_x, away_y = reach + gap, 0.0, 0.0
    left, right, top, bottom = _cells(floor, x, y, nearest)
    firsts, columns = floor.firsts, int(floor.settings[CELL_COLUMNS])
    for row in range(top, bottom):
        for column in range(left, right):
            link = firsts[row * columns + column]
            while link >= 0:
                bead, link = links[link + _BEAD], links[link + _NEXT]
                off_x, off_y = x - beads[bead + X], y - beads[bead + Y]
                half, round_part = beads[bead + HALF_STRIDE], beads[bead + BEAD_RADIUS]
                if beads[bead + OWNER] == owner and abs(beads[bead + STEP] - step) < tail:
                    continue
                if half:  # a step of a trail is a box, and not a disc
                    heading_x, heading_y = beads[bead + HEADING_X], beads[bead + HEADING_Y]
                    along = _within(off_x * heading_x + off_y * heading_y, -half, half)
                    across = _within(off_y * heading_x - off_x * heading_y, -round_part, round_part)
                    off_x -= along * heading_x - across * heading_y
                    off_y -= along * heading_y + across * heading_x
                    round_part = 0.0
                square, limit = off_x * off_x + off_y * off_y, nearest + round_part
                if square >= limit * limit:
                    continue
                apart = math.sqrt(square) + 1e-12
                nearest = apart - round_part
                if nearest <= gap:
                    return 0.0, 0.0, 0.0
                away_x, away_y = off_x / apart, off_y / apart
    return nearest - gap, away_x, away_y


def _from_twins(floor: Floor, x: float, y: float) -> float:
    """The room that a point has before it meets its own image."""
    twins, least = floor.twins, 1e9
    for number in range(int(floor.settings[TWINS])):
        at = number * TWIN_SIZE
        off_x = twins[at] * x + twins[at + 1] * y + twins[at + 2] - x
        off_y = twins[at + 3] * x + twins[at + 4] * y + twins[at + 5] - y
        least = min(least, off_x * off_x + off_y * off_y)
    return float((math.sqrt(least) - floor.settings[GAP]) / 2)


def _link(floor: Floor, bead: int) -> bool:
    """Enters a bead in the cells that it touches, and says whether there were any."""
    beads, links, settings = floor.beads, floor.links, floor.settings
    reach = beads[bead + BEAD_RADIUS] + beads[bead + HALF_STRIDE]
    left, right, top, bottom = _cells(floor, beads[bead + X], beads[bead + Y], reach)
    used = int(settings[LINKS])
    for row in range(top, bottom):
        for column in range(left, right):
            if used < settings[MOST_LINKS]:
                cell, link = row * int(settings[CELL_COLUMNS]) + column, used * LINK_SIZE
                links[link + _BEAD], links[link + _NEXT] = bead, floor.firsts[cell]
                links[link + _CELL], floor.firsts[cell] = cell, link
                used += 1
    settings[LINKS] = used
    return left < right and top < bottom


def _spread(floor: Floor, bead: int) -> None:
    """Links a bead, and adds each of its twins that falls on this floor."""
    beads, twins, settings = floor.beads, floor.twins, floor.settings
    _link(floor, bead)
    for number in range(int(settings[TWINS])):
        if settings[BEADS] < settings[MOST_BEADS]:
            at, twin = number * TWIN_SIZE, int(settings[BEADS]) * BEAD_SIZE
            for part in (X, Y):
                of_x, of_y, shift = (
                    twins[at + 3 * part],
                    twins[at + 3 * part + 1],
                    twins[at + 3 * part + 2],
                )
                beads[twin + part] = of_x * beads[bead + X] + of_y * beads[bead + Y] + shift
                beads[twin + HEADING_X + part] = (
                    of_x * beads[bead + HEADING_X] + of_y * beads[bead + HEADING_Y]
                )
            beads[twin + BEAD_RADIUS] = beads[bead + BEAD_RADIUS]
            beads[twin + HALF_STRIDE] = beads[bead + HALF_STRIDE]
            beads[twin + OWNER], beads[twin + STEP] = -1.0, 0.0
            if _link(floor, twin):
                settings[BEADS] += 1


def _lay(floor: Floor, values: tuple[float, ...]) -> None:
    bead = int(floor.settings[BEADS]) * BEAD_SIZE
    for part in range(BEAD_SIZE):
        floor.beads[bead + part] = values[part]
    floor.settings[BEADS] += 1
    _spread(floor, bead)


def _room(
    floor: Floor, x: float, y: float, wanted: float, owner: int, step: int, tail: float
) -> float:
    if floor.settings[BEADS] >= floor.settings[MOST_BEADS]:
        return 0.0
    room = min(wanted, _read(floor.room, 1, 0, _place(floor, x, y)), _from_twins(floor, x, y))
    return _clearance(floor, x, y, room, owner, step, tail)[0] if room > 0 else 0.0


def _grow(floor: Floor, seeds: Any, number: int, last: int, way: int) -> int:
    """One half of a trail, from its `last` bead on. Gives how many steps it took."""
    beads, seed, gap = floor.beads, number * SEED_SIZE, floor.settings[GAP]
    wanted, stride, most = seeds[seed + RADIUS], seeds[seed + STRIDE], int(seeds[seed + MOST_STEPS])
    tail, length, taken = _OWN_TAIL * (2 * wanted + gap) / stride + 2, way * stride, 0
    for step in range(1, most + 1):
        x, y = beads[last + X], beads[last + Y]
        heading_x, heading_y = beads[last + HEADING_X], beads[last + HEADING_Y]
        middle_x, middle_y = _heading(floor, x + length / 2 * heading_x, y + length / 2 * heading_y)
        x, y = x + length * middle_x, y + length * middle_y
        next_x, next_y = _heading(floor, x, y)
        if next_x * heading_x + next_y * heading_y < _SHARPEST_STEP:
            break
        profile = 1 - seeds[seed + TAPER] * (step * step) / (most * most)
        radius = min(profile * wanted, beads[last + BEAD_RADIUS] + _WIDENING * stride)
        radius = _room(floor, x, y, radius, number, way * step, tail)
        bend = abs(next_x * heading_y - next_y * heading_x)
        if radius < profile * seeds[seed + LEAST] or radius * bend > _TIGHTEST * stride:
            break
        last, taken = int(floor.settings[BEADS]) * BEAD_SIZE, step
        _lay(floor, (x, y, next_x, next_y, radius, stride / 2, float(number), float(way * step)))
    overrun = math.sqrt(beads[last + BEAD_RADIUS] * gap)
    if overrun > beads[last + HALF_STRIDE]:
        beads[last + HALF_STRIDE] = overrun
        _spread(floor, last)
    return taken


def _plant(floor: Floor, seeds: Any, number: int) -> None:
    settings, seed = floor.settings, number * SEED_SIZE
    x, y, wanted = seeds[seed + X], seeds[seed + Y], seeds[seed + RADIUS]
    if _clearance(floor, x, y, 1e-9, _NO_ONE, 0, 0.0)[0] <= 0:  # as most seeds find, in one cell
        return
    if settings[SNUG]:  # it moves up against its nearest neighbour, or out from under it
        room, away_x, away_y = _clearance(
            floor, x, y, wanted * (1 + settings[SNUG]), _NO_ONE, 0, 0.0
        )
        x, y = x + (wanted - room) * away_x, y + (wanted - room) * away_y
    radius = _room(floor, x, y, wanted, _NO_ONE, 0, 0.0)
    if radius < seeds[seed + LEAST]:
        return
    beads, links = settings[BEADS], int(settings[LINKS])
    heading_x, heading_y = _heading(floor, x, y)
    half = seeds[seed + STRIDE] / 2
    _lay(floor, (x, y, heading_x, heading_y, radius, half, float(number), 0.0))
    steps = 0
    if seeds[seed + MOST_STEPS]:
        for way in (1, -1):
            steps += _grow(floor, seeds, number, int(beads) * BEAD_SIZE, way)
    if steps < seeds[seed + FEWEST_STEPS]:  # too short to keep
        for used in range(int(settings[LINKS]) - 1, links - 1, -1):
            link = used * LINK_SIZE
            floor.firsts[floor.links[link + _CELL]] = floor.links[link + _NEXT]
        settings[BEADS], settings[LINKS] = beads, links


def pack(
    settings: Any, seeds: Any, flow: Any, room: Any, twins: Any, beads: Any, firsts: Any, links: Any
) -> None:
    floor = Floor(settings, flow, room, twins, beads, firsts, links)
    for number in range(int(settings[BEADS])):
        _spread(floor, number * BEAD_SIZE)
    for number in range(int(settings[SEEDS])):
        _plant(floor, seeds, number)


HELPERS = (
    _within,
    _place,
    _read,
    _heading,
    _cells,
    _clearance,
    _from_twins,
    _link,
    _spread,
    _lay,
    _room,
    _grow,
    _plant,
)
"""What the kernel must compile along with `pack`."""

Packer = Callable[..., None]
"""`pack`, compiled or not, taking arrays."""


def pack_slowly(*arrays: Any) -> None:
    pack(*(each.reshape(-1).data for each in arrays))
