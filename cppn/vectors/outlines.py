"""Traces the area of each ink.

An ink runs on a little way under those that lie above it, as a printer's trap does. So only the
upper ink draws the edge between two, and no hairline of ground can open there.
"""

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

Labels = NDArray[np.bool_]
"""Whether each label is among them."""

_TRAP = 3  # in cells
_TOLERANCE, _HIDDEN_TOLERANCE = 0.22, 1.3
_HALVINGS = 5
_FEWEST_POINTS = 8  # a smaller ring is one stray cell or two


class Plate(NamedTuple):
    """One ink's part of the picture."""

    ink: int
    own: Labels
    above: Labels


def ground_plate(inking: Inking) -> Plate:
    labels = np.arange(max(2 ** len(inking.translucent), len(inking.colors)))
    return Plate(GROUND_INK, labels == GROUND_INK, labels < 0)


def plates(inking: Inking) -> list[Plate]:
    """From the lowest to the highest."""
    if translucent := inking.translucent:
        labels = np.arange(2 ** len(translucent))
        return [
            Plate(ink, labels >> bit & 1 == 1, labels < 0) for bit, ink in enumerate(translucent)
        ]
    labels = np.arange(len(inking.colors))
    order = [*(ink for ink in labels.tolist() if ink not in (GROUND_INK, MAIN_INK)), MAIN_INK]
    return [
        Plate(ink, labels == ink, np.isin(labels, order[i + 1 :])) for i, ink in enumerate(order)
    ]


class Tracer:
    def __init__(self, inking: Inking, survey: Survey) -> None:
        self._survey, self._tape = survey, inking.labels()
        self._labels = self._whole(survey.planes(self._tape))

    @staticmethod
    def _whole(values: Pixels) -> Pixels:
        return np.asarray((values[0] + 0.5).astype(np.uint8))

    def _on_the_edge(self, inner: Points, outer: Points, within: Labels) -> Points:
        for _ in range(_HALVINGS):
            middle = (inner + outer) / 2
            is_in = within.take(self._whole(self._survey.at(self._tape, middle)), mode="clip")
            inner, outer = np.where(is_in, middle, inner), np.where(is_in, outer, middle)
        return (inner + outer) / 2

    def outlines(self, plate: Plate) -> list[Points]:
        """Rings of curves on the page, to be filled by the even-odd rule."""
        area, within = plate.own.take(self._labels, mode="clip"), plate.own | plate.above
        allowed = within.take(self._labels, mode="clip")
        for _ in range(_TRAP if plate.above.any() else 0):
            area = spread_by_one(area) & allowed
        area[[0, -1]] = area[:, [0, -1]] = False
        found = contourpy.contour_generator(z=area, line_type="Separate").lines(0.5)
        rings = [
            np.asarray(each).view(complex).ravel() for each in found if len(each) >= _FEWEST_POINTS
        ]
        if not rings:
            return []
        # Each point is half way between two neighbouring cells, of which one is inside.
        points = np.concatenate(rings).round(1)
        low, high = (snap(points.real) + 1j * snap(points.imag) for snap in (np.floor, np.ceil))
        low_is_in = area[low.imag.astype(int), low.real.astype(int)]
        inner, outer = np.where(low_is_in, low, high), np.where(low_is_in, high, low)
        shows = ~allowed[outer.imag.astype(int), outer.real.astype(int)]
        points[shows] = self._on_the_edge(inner[shows], outer[shows], within)
        ends = np.cumsum([len(ring) for ring in rings])[:-1]
        lines = np.split(self._survey.on_page(points), ends)
        return fit_curves(
            lines, np.where(shows, _TOLERANCE, _HIDDEN_TOLERANCE), self._survey.cancel
        )
