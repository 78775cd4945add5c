"""Traces the area of each ink.

An ink runs on a little way under those that lie above it, as a printer's trap does. So only the
upper ink draws the edge between two, and no hairline of ground can open there.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import contourpy
import numpy as np
from numpy.typing import NDArray

from cppn.rendering import Pixels
from cppn.rendering.masks import spread_by_one
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.vectors.curves import Points, fit_curves
from cppn.vectors.survey import Survey

Cells = NDArray[np.bool_]
Labels = NDArray[np.bool_]
"""Whether each label is among them. Where marks can show, labels are `Inking.label_count` more."""
Test = Callable[[Points, NDArray[np.int_]], NDArray[np.bool_]]
"""Whether each point of the survey lies within the area that has this number."""

TRAP = 3  # in cells
_TOLERANCE, _HIDDEN_TOLERANCE = 0.22, 1.3
_HALVINGS = 5
_FEWEST_POINTS = 8  # a smaller ring is one stray cell or two


class Plate(NamedTuple):
    """One ink's part of the picture."""

    ink: int
    own: Labels
    above: Labels


def ground_plate(inking: Inking) -> Plate:
    labels = np.tile(np.arange(inking.label_count), 2)
    return Plate(GROUND_INK, labels == GROUND_INK, labels < 0)


def _plates(inking: Inking) -> list[Plate]:
    labels = np.arange(inking.label_count)
    if translucent := inking.translucent:
        return [
            Plate(ink, labels >> bit & 1 == 1, labels < 0) for bit, ink in enumerate(translucent)
        ]
    accents = range(MAIN_INK + 1, inking.sheets.start)
    order = [*inking.sheets, *accents, MAIN_INK]
    return [
        Plate(ink, labels == ink, np.isin(labels, order[i + 1 :])) for i, ink in enumerate(order)
    ]


def plates(inking: Inking) -> tuple[list[Plate], list[Plate]]:
    """Those that marks lie on, and then all others. Each are from the lowest to the highest."""
    labels, whole = np.arange(inking.label_count), _plates(inking)
    inked, none = labels != GROUND_INK, labels < 0
    return (
        [Plate(ink, np.append(none, own), np.append(inked, above)) for ink, own, above in whole],
        [Plate(ink, np.append(own, none), np.append(above, none)) for ink, own, above in whole],
    )


def trapped(area: Cells, allowed: Cells) -> Cells:
    for _ in range(TRAP):
        area = spread_by_one(area) & allowed
    return area


class Area(NamedTuple):
    """Some rows and columns of a survey. Those on their border count as outside."""

    cells: Cells
    allowed: Cells
    """Where its edge is hidden, or inside it."""
    corner: complex = 0j


class _Crossings(NamedTuple):
    """For each point of some rings, the cells on either side."""

    inner: Points
    outer: Points
    shows: NDArray[np.bool_]
    sizes: NDArray[np.int_]
    """Of each ring."""


def _crossings(area: Area) -> _Crossings:
    cells = np.zeros_like(area.cells)
    cells[1:-1, 1:-1] = area.cells[1:-1, 1:-1]
    found = contourpy.contour_generator(z=cells, line_type="Separate").lines(0.5)
    rings = [
        np.asarray(each).view(complex).ravel() for each in found if len(each) >= _FEWEST_POINTS
    ]
    # Each point is half way between two neighbouring cells, of which one is inside.
    points = np.concatenate([np.zeros(0, complex), *rings]).round(1)
    low, high = (snap(points.real) + 1j * snap(points.imag) for snap in (np.floor, np.ceil))
    low_is_in = cells[low.imag.astype(int), low.real.astype(int)]
    inner, outer = np.where(low_is_in, low, high), np.where(low_is_in, high, low)
    shows = ~area.allowed[outer.imag.astype(int), outer.real.astype(int)]
    sizes = np.array([len(ring) for ring in rings], int)
    return _Crossings(inner + area.corner, outer + area.corner, shows, sizes)


def rings_of(areas: Iterable[Area], survey: Survey, is_within: Test) -> list[list[Points]]:
    """For each area, rings of curves on the page, to be filled by the even-odd rule."""
    found = [_crossings(each) for each in areas]
    if not any(len(each.sizes) for each in found):
        return [[] for _ in found]
    inner, outer, shows, sizes = map(np.concatenate, zip(*found, strict=True))
    numbers = np.repeat(np.arange(len(found)), [len(each.inner) for each in found])[shows]
    points, inner, outer = (inner + outer) / 2, inner[shows], outer[shows]
    for _ in range(_HALVINGS if shows.any() else 0):
        middle = (inner + outer) / 2
        is_in = is_within(middle, numbers)
        inner, outer = np.where(is_in, middle, inner), np.where(is_in, outer, middle)
    points[shows] = (inner + outer) / 2
    lines = np.split(survey.on_page(points), sizes.cumsum()[:-1])
    rings = iter(fit_curves(lines, np.where(shows, _TOLERANCE, _HIDDEN_TOLERANCE), survey.cancel))
    return [list(islice(rings, len(each.sizes))) for each in found]


class Tracer:
    """Traces all but the marks."""

    def __init__(self, inking: Inking, survey: Survey, is_transparent: bool) -> None:
        self.inking, self.survey, self.is_transparent = inking, survey, is_transparent
        self._tape = inking.under_marks(is_transparent)
        self.labels = np.empty(survey.shape, np.min_scalar_type(2 * inking.label_count))
        for rows, band in survey.bands(self._tape):
            self.labels[rows] = self.labels_in(band)

    def labels_in(self, values: Pixels) -> Pixels:
        count = self.inking.label_count
        labels = (values[0] + 0.5).clip(0, count - 1).astype(self.labels.dtype)
        return np.asarray(np.where(values[1] > 0.5, labels + count, labels))

    def region(self, labels: Iterable[int]) -> list[Points]:
        """Exactly where any of these labels lie, with no trap. See `outlines`."""
        own = np.tile(np.isin(np.arange(self.inking.label_count), list(labels)), 2)
        return self.outlines(Plate(GROUND_INK, own, np.zeros_like(own)))

    def outlines(self, plate: Plate) -> list[Points]:
        """Rings of curves on the page, to be filled by the even-odd rule."""
        cells, within = plate.own.take(self.labels), plate.own | plate.above
        if not cells.any():
            return []

        def is_within(points: Points, _: object) -> Cells:
            return within.take(self.labels_in(self.survey.at(self._tape, points)))

        allowed = within.take(self.labels)
        area = Area(trapped(cells, allowed) if plate.above.any() else cells, allowed)
        return rings_of([area], self.survey, is_within)[0]
