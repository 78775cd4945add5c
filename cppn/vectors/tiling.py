"""Traces a page one tile at a time, and joins the edges of the tiles into whole shapes.

So memory does not grow with the page, a pattern's repeats are traced only once, and no shape has a
seam or runs off the page.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import Literal, NamedTuple

import numpy as np

from cppn.errors import stop_if_set
from cppn.formats.artwork import Curves, straight
from cppn.rendering import Pixels
from cppn.vectors.borders import Cells, Within
from cppn.vectors.curves import Floats, Points
from cppn.vectors.outlines import (
    TRAP,
    Area,
    Run,
    Tracer,
    crossings_of,
    fitted,
    in_turn,
    trapped,
)
from cppn.vectors.stacking import Plate
from cppn.vectors.survey import BLEED

_LONGEST_TILE = 1100  # in cells
_UNDERLAP = 0.002  # of the page, which is a pixel or more when all of that is on a screen
_MOST_UNDERLAP = 24  # in cells


class _Span(NamedTuple):
    """Some columns or rows of the survey, without its bleed. The last is the next span's first."""

    start: int
    steps: int
    is_first: bool
    is_last: bool
    """On the page."""


class _Arc(NamedTuple):
    """An edge from one side of a tile to another. Its ends are known by where they cross a cell."""

    head: complex
    tail: complex
    curves: Curves


class _Traced(NamedTuple):
    """One plate in one tile, from the middle of the tile's first cell."""

    rings: list[Curves]
    arcs: list[_Arc]
    starts_inked: bool


def _spans(length: int, period: int) -> list[tuple[int, _Span]]:
    """Each with its place on a page of this length, in the middle of which lies one repeat."""
    count = math.ceil(period / _LONGEST_TILE)
    in_repeat = (np.arange(length) + (period - length) // 2) % period
    cuts = np.flatnonzero(np.isin(in_repeat, np.arange(count) * period // count)).tolist()
    return [
        (first, _Span(int(in_repeat[first]), last - first, first == 0, last == length - 1))
        for first, last in pairwise(sorted({0, *cuts, length - 1}))
    ]


def _onto_the_edge(places: Floats, span: _Span) -> Floats:
    """The page's edge lies half a cell beyond the middles of its outermost cells."""
    places = np.where(span.is_first & (places == 0), -0.5, places)
    return np.where(span.is_last & (places == span.steps), span.steps + 0.5, places)


def _along_the_edge(arcs: Sequence[_Arc], width: int, height: int) -> Iterator[_Arc]:
    """From where each edge leaves the page, round any corners, to where the next comes in."""
    heads, tails = {arc.head: arc for arc in arcs}, {arc.tail: arc for arc in arcs}
    corners = {
        complex(x * (width - 1), y * (height - 1)): complex(x * width, y * height)
        for x, y in product((0, 1), repeat=2)
    }
    middle = complex(width - 1, height - 1) / 2
    stops = sorted([*heads.keys() ^ tails.keys(), *corners], key=lambda at: np.angle(at - middle))
    for place, start in enumerate(stops):
        if start in tails:
            way = [tails[start].curves[-1]]
            while (stop := stops[(place + len(way)) % len(stops)]) in corners:
                way.append(corners[stop])
            yield _Arc(start, stop, straight(np.array([*way, heads[stop].curves[0]])))


def _joined(arcs: Sequence[_Arc]) -> Iterator[Curves]:
    waiting = {arc.head: arc for arc in arcs}
    while waiting:
        _, arc = waiting.popitem()
        parts = [arc.curves]
        while arc.tail in waiting:
            arc = waiting.pop(arc.tail)
            parts.append(arc.curves[1:])
        yield np.concatenate(parts)


class Tiling:
    def __init__(self, tracer: Tracer, cells: tuple[int, int] | None = None) -> None:
        """Given the page's `cells`, the survey is of one repeat, and those fill the page."""
        self._tracer, self._repeats = tracer, cells is not None
        self._periods = tracer.survey.width, tracer.survey.height
        self.cells = cells or self._periods
        self._underlap = min(max(round(_UNDERLAP * min(self.cells)), TRAP), _MOST_UNDERLAP)

    def _in_survey(self, places: Floats, period: int) -> Floats:
        """Beyond the page or the repeat, too."""
        inside = places % period if self._repeats else places.clip(0, period - 1)
        return np.asarray(inside + BLEED)

    def _labels_at(self, points: Points) -> Pixels:
        columns, rows = map(self._in_survey, (points.real, points.imag), self._periods)
        return self._tracer.labels_at(columns + 1j * rows)

    def _run_under(self, plate: Plate, labels: Pixels) -> tuple[Area, Within]:
        within = plate.own | plate.above
        cells, allowed = (self._tracer.among(each, labels) for each in (plate.own, within))
        if plate.above.any() and cells.any():
            cells = trapped(cells, allowed, self._underlap)
        return Area(cells, allowed), lambda points: within[self._labels_at(points)]

    def _spread(self, plate: Plate, labels: Pixels, corner: complex) -> tuple[Area, Within]:
        from cppn.vectors.spreading import Spread  # SciPy is slow to import

        own, above = (self._tracer.among(each, labels) for each in (plate.own, plate.above))
        spread = Spread(own, lambda at: plate.own[self._labels_at(at + corner)], plate.trap)

        def is_within(points: Points) -> Cells:
            there = self._labels_at(points)
            found, in_doubt = plate.own[there], plate.above[there] & ~plate.own[there]
            found[in_doubt] = spread.reaches(points[in_doubt] - corner)
            return np.asarray(found)

        cells = own | above & spread.cells()
        return Area(cells, cells), is_within

    def _traced(
        self, plate: Plate, labels: Pixels, border: int, across: _Span, down: _Span
    ) -> _Traced:
        """The labels are the tile's, and so many more on every side."""
        corner, inner = complex(across.start, down.start), slice(border, -border)
        wider, is_within = (
            self._spread(plate, labels, corner - border * (1 + 1j))
            if plate.trap
            else self._run_under(plate, labels)
        )
        area = Area(wider.cells[inner, inner], wider.allowed[inner, inner], corner)

        def placed(points: Points) -> Points:
            local = points - corner
            return _onto_the_edge(local.real, across) + 1j * _onto_the_edge(local.imag, down)

        found = crossings_of(area, is_within)
        middles, lasts = (found.inner + found.outer) / 2 - corner, found.sizes.cumsum() - 1
        ends = zip(middles[lasts - found.sizes + 1].tolist(), middles[lasts].tolist(), strict=True)
        (lines,) = fitted([found], lambda at, _: is_within(at), placed, self._tracer.survey.cancel)
        arcs = [_Arc(head, tail, line) for (head, tail), line in zip(ends, lines, strict=True)]
        return _Traced(
            [arc.curves for arc in arcs if arc.head == arc.tail],
            [arc for arc in arcs if arc.head != arc.tail],
            bool(area.cells[0, 0]),
        )

    def _tiles(
        self, kinds: Sequence[tuple[_Span, _Span]], border: int
    ) -> Iterator[tuple[Pixels, _Span, _Span]]:
        """The labels of each, with so many more on every side."""
        beyond: Literal["wrap", "edge"] = "wrap" if self._repeats else "edge"
        for down, row in groupby(kinds, key=lambda kind: kind[1]):
            rows = down.start + np.arange(-border, down.steps + border + 1)
            strip = self._tracer.labels_of_rows(self._in_survey(rows, self._periods[1]))
            strip = np.pad(strip[:, BLEED:-BLEED], ((0, 0), (border, border + 1)), beyond)
            for across, _ in row:
                columns = slice(across.start, across.start + across.steps + 2 * border + 1)
                yield strip[:, columns].copy(), across, down

    def _whole(self, tiles: Sequence[tuple[complex, _Traced]]) -> list[Curves]:
        stop_if_set(self._tracer.survey.cancel)
        (width, height), rings, arcs = self.cells, [], []
        for place, tile in tiles:
            step = place + (0.5 + 0.5j)
            rings += [ring + step for ring in tile.rings]
            arcs += [_Arc(a.head + place, a.tail + place, a.curves + step) for a in tile.arcs]
        closing = list(_along_the_edge(arcs, width, height))
        if not closing and tiles[0][1].starts_inked:
            rings.append(straight(np.array([0, width, complex(width, height), 1j * height, 0])))
        rings += _joined([*arcs, *closing])
        for ring in rings:
            ring.real, ring.imag = ring.real.clip(0, width), ring.imag.clip(0, height)
        return rings

    def outlines(self, plates: Sequence[Plate], run: Run = in_turn) -> list[list[Curves]]:
        """For each plate, rings of curves on the page, to be filled by the even-odd rule."""
        shown = [place for place, each in enumerate(plates) if self._tracer.shows(each.own)]
        columns, rows = map(_spans, self.cells, self._periods)
        kinds = {complex(x, y): (across, down) for (y, down), (x, across) in product(rows, columns)}
        distinct, wanted = list(dict.fromkeys(kinds.values())), [plates[each] for each in shown]
        border = max([self._underlap, *(math.ceil(each.trap) + TRAP for each in wanted)])

        def tile(labels: Pixels, across: _Span, down: _Span) -> list[_Traced]:
            return [self._traced(plate, labels, border, across, down) for plate in wanted]

        tasks = self._tiles(distinct, border)
        traced = dict(zip(distinct, run(tile, tasks, len(distinct)), strict=True))
        found: list[list[Curves]] = [[] for _ in plates]
        for turn, place in enumerate(shown):
            found[place] = self._whole([(at, traced[kind][turn]) for at, kind in kinds.items()])
        return found
