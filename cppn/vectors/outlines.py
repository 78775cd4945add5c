"""Traces the edges of areas on a survey, to a fraction of a cell."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice, starmap
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.formats.deflating import quick_zlib
from cppn.rendering import Pixels
from cppn.rendering.composite import Drawable
from cppn.rendering.masks import spread_by_one
from cppn.rendering.scene.inking import Inking
from cppn.vectors.borders import Cells, Within, borders_in
from cppn.vectors.curves import Points, fit_curves
from cppn.vectors.survey import Survey

Labels = NDArray[np.bool_]
"""Whether each label is among them. Where marks can show, labels are `Inking.label_count` more."""
Test = Callable[[Points, NDArray[np.int_]], NDArray[np.bool_]]
"""Whether each point of the survey lies within the area that has this number."""
Run = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]], int], Iterable[Any]]
"""Calls a function with each of so many tasks, perhaps on several threads."""

TRAP = 3  # in cells
_TOLERANCE, _HIDDEN_TOLERANCE = 0.22, 1.3
_HALVINGS = 5
_MOST_COMPARED = 16


def in_turn(
    function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], _: int
) -> Iterable[Any]:
    return starmap(function, tasks)


def trapped(area: Cells, allowed: Cells, reach: int = TRAP) -> Cells:
    for _ in range(reach):
        area = spread_by_one(area) & allowed
    return area


class Area(NamedTuple):
    """Some rows and columns of a survey."""

    cells: Cells
    allowed: Cells
    """Where its edge is hidden, or inside it."""
    corner: complex = 0j


class Crossings(NamedTuple):
    """For each point of some lines, the cells on either side. A ring ends where it began."""

    inner: Points
    outer: Points
    shows: NDArray[np.bool_]
    sizes: NDArray[np.int_]
    """Of each line."""


def crossings_of(area: Area, is_within: Within) -> Crossings:
    """Lines that reach the area's border end there."""
    inner, outer, sizes = borders_in(area.cells, lambda at: is_within(at + area.corner))
    shows = ~area.allowed[outer.imag.astype(int), outer.real.astype(int)]
    return Crossings(inner + area.corner, outer + area.corner, shows, sizes)


def edge_between(inner: Points, outer: Points, is_within: Within) -> Points:
    for _ in range(_HALVINGS if len(inner) else 0):
        middle = (inner + outer) / 2
        is_in = is_within(middle)
        inner, outer = np.where(is_in, middle, inner), np.where(is_in, outer, middle)
    return (inner + outer) / 2


def fitted(
    found: Sequence[Crossings],
    is_within: Test,
    placed: Callable[[Points], Points],
    cancel: Event | None,
) -> list[list[Points]]:
    """For each of those found, curves along the true edge, `placed` from the survey."""
    if not any(len(each.sizes) for each in found):
        return [[] for _ in found]
    inner, outer, shows, sizes = map(np.concatenate, zip(*found, strict=True))
    numbers = np.repeat(np.arange(len(found)), [len(each.inner) for each in found])[shows]
    points = (inner + outer) / 2
    points[shows] = edge_between(inner[shows], outer[shows], lambda at: is_within(at, numbers))
    lines = np.split(placed(points), sizes.cumsum()[:-1])
    curves = iter(fit_curves(lines, np.where(shows, _TOLERANCE, _HIDDEN_TOLERANCE), cancel))
    return [list(islice(curves, len(each.sizes))) for each in found]


def rings_of(areas: Iterable[Area], survey: Survey, is_within: Test) -> list[list[Points]]:
    """For each area, rings of curves on the page, to be filled by the even-odd rule.

    The cells on its border count as outside.
    """

    def crossings(number: int, area: Area) -> Crossings:
        inner = area._replace(cells=np.pad(area.cells[1:-1, 1:-1], 1))
        return crossings_of(inner, lambda at: is_within(at, np.full(len(at), number)))

    found = list(starmap(crossings, enumerate(areas)))
    return fitted(found, is_within, survey.on_page, survey.cancel)


class Tracer:
    """Knows the label of each cell of a survey. They are kept compressed, a band at a time."""

    def __init__(
        self,
        inking: Inking,
        survey: Survey,
        is_transparent: bool,
        *,
        tape: Drawable | None = None,
        run: Run = in_turn,
    ) -> None:
        """Unless it is given another tape, such as `Inking.solids`, it sees all but the marks."""
        self.inking, self.survey, self.is_transparent = inking, survey, is_transparent
        self._tape = tape or inking.under_marks(is_transparent)
        self._type = np.min_scalar_type(2 * inking.label_count)
        self.seen = np.zeros(2 * inking.label_count, bool)
        """Whether each label lies anywhere."""
        bands = survey.band_rows
        self._bands = list(run(self._label, ((rows,) for rows in bands), len(bands)))

    def _label(self, rows: slice) -> bytes:
        labels = self.labels_in(self.survey.band(self._tape, rows)).ravel()
        self.seen[labels[0]] = self.seen[labels[1:][labels[1:] != labels[:-1]]] = True
        return quick_zlib.compress(labels.data, 1)

    def labels_of_rows(self, rows: NDArray[np.int_]) -> Pixels:
        width = self.survey.shape[1]
        bands, places = np.divmod(rows, self.survey.band_height)
        labels = np.empty((len(rows), width), self._type)
        for band in np.unique(bands):
            whole = np.frombuffer(quick_zlib.decompress(self._bands[band]), self._type)
            labels[bands == band] = whole.reshape(-1, width)[places[bands == band]]
        return labels

    @cached_property
    def labels(self) -> Pixels:
        return self.labels_of_rows(np.arange(self.survey.shape[0]))

    def labels_in(self, values: Pixels) -> Pixels:
        count = self.inking.label_count
        labels = (values[0] + 0.5).clip(0, count - 1).astype(self._type)
        return np.asarray(np.add(labels, count, out=labels, where=values[1] > 0.5))

    def labels_at(self, points: Points) -> Pixels:
        return self.labels_in(self.survey.at(self._tape, points))

    def shows(self, labels: Labels) -> bool:
        return bool(np.any(self.seen & labels))

    def among(self, chosen: Labels, labels: Pixels) -> Cells:
        """As `chosen[labels]`, for labels of its cells. A few comparisons are far quicker."""
        wanted = np.flatnonzero(chosen & self.seen).tolist()
        if len(wanted) > _MOST_COMPARED:
            return np.asarray(chosen[labels])
        cells = np.zeros(labels.shape, bool)
        for label in wanted:
            cells |= labels == label
        return cells

    def region(self, labels: Iterable[int]) -> list[Points]:
        """Just where any of these labels lie, running a few cells off the page. See `rings_of`."""
        own = np.tile(np.isin(np.arange(self.inking.label_count), list(labels)), 2)
        cells = self.among(own, self.labels)
        return rings_of([Area(cells, cells)], self.survey, lambda at, _: own[self.labels_at(at)])[0]
