"""The areas of a picture's sheets or stencils, exactly as it shows them."""

import math
from collections.abc import Iterable
from threading import Event
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.model.tree import shown, throughout
from cppn.rendering import Pixels, Raster
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.styles.paper import SHEETS
from cppn.vectors.areas import Geometry, MarksAndAll, area_of
from cppn.vectors.outlines import Cells, Tracer
from cppn.vectors.survey import BLEED, Survey

Labels = Cells
"""For each of `Inking`'s labels, whether it is among them."""

_CELLS_TO_A_DETAIL = 8
_USUAL_CELLS = 1600  # across a picture, at a fineness of 1
_FEWEST_CELLS = 800
_COUNTED = 2  # every so many rows and columns
_SMALLEST_LAYER = 3  # in details: the side of a square. An ink that shows less needs no sheet
_STEP_APART = 0.02  # in OKLab: layers that lie far apart are the last to share a sheet


class Page(NamedTuple):
    raster: Raster
    millimetres: tuple[float, float]
    detail: float
    """The finest that matters, in millimetres."""
    covered: float = 0.0
    """How much of each edge a frame hides."""


class Layer(NamedTuple):
    color: str
    inks: tuple[int, ...]
    area: float
    """That shows, in square millimetres."""


class InkMap:
    """Where each ink shows, in marks too."""

    def __init__(self, genome: Genome, page: Page, cancel: Event | None) -> None:
        self.inking, self.page = MarksAndAll(genome), page
        cells = max(_CELLS_TO_A_DETAIL * min(page.millimetres) / page.detail, _FEWEST_CELLS)
        survey = Survey(page.raster, cancel, cells / (_USUAL_CELLS * page.raster.reach))
        self._tracer, cell = Tracer(self.inking, survey, False), page.millimetres[0] / survey.width
        edge = int(page.covered / cell) + BLEED
        self._seen = self._tracer.labels[edge:-edge:_COUNTED, edge:-edge:_COUNTED]
        self._spacing = cell * _COUNTED

    def labels_of(self, inks: Iterable[int]) -> Labels:
        """Those at which one of these inks is on top."""
        on_top = np.arange(self.inking.label_count)
        if coats := self.inking.translucent:
            on_top = np.array([GROUND_INK, *coats])[np.frexp(on_top)[1]]  # by its highest bit
        return np.isin(on_top, list(inks))

    def coats(self) -> list[tuple[str, Labels]]:
        """The colour and the labels of each, in order. The main ink draws lines, so it is last."""
        labels, colors = np.arange(self.inking.label_count), self.inking.colors
        if coats := self.inking.translucent:
            return [(colors[ink], labels >> bit & 1 == 1) for bit, ink in enumerate(coats)]
        inks = [*range(MAIN_INK + 1, len(colors)), MAIN_INK]
        return [(colors[ink], labels == ink) for ink in inks]

    def layers(self) -> dict[int, Layer]:
        """For each ink that shows."""
        counts = np.bincount(self._seen.ravel(), minlength=self.inking.label_count)
        return {
            ink: Layer(color, (ink,), count * self._spacing**2)
            for ink, color in enumerate(self.inking.colors)
            if (count := counts[self.labels_of([ink])].sum())
        }

    def is_thin(self, ink: int) -> bool:
        """Whether it shows only as lines that are finer than the page's detail."""
        detail = self.page.detail / self._spacing
        wide = ndimage.minimum_filter(self.labels_of([ink])[self._seen], math.ceil(detail))
        return bool(wide.sum() < (_SMALLEST_LAYER * detail) ** 2)

    def area_of(self, labels: Labels) -> Geometry:
        """Where any of them shows. It runs a little off the page."""
        rings = self._tracer.region(np.flatnonzero(labels))
        return area_of(rings, self._tracer.survey, self.page.millimetres)


def is_layered(genome: Genome) -> bool:
    return any(each.style.has_sheets for each in shown(genome))


def _merged(layers: list[Layer], leaving: int) -> list[Layer]:
    """One gives its area to whichever other changes the picture least."""
    into, gone = int(_changes(layers)[leaving].argmin()), layers[leaving]
    kept = layers[into]
    grown = Layer(kept.color, kept.inks + gone.inks, kept.area + gone.area)
    return [grown if each is kept else each for each in layers if each is not gone]


def _changes(layers: list[Layer]) -> Pixels:
    """How much the picture would change if each row's layer became each column's."""
    lab, order = srgb_to_lab(hex_to_srgb([each.color for each in layers])), np.arange(len(layers))
    apart = np.linalg.norm(lab[:, None] - lab, axis=2) + _STEP_APART * abs(order[:, None] - order)
    np.fill_diagonal(apart, np.inf)
    return np.asarray(apart * [[each.area] for each in layers])


def _stacked(inks: InkMap, most: int, *, ground_in_front: bool) -> list[Layer]:
    sheets, found = inks.inking.sheets, inks.layers()
    others = [ink for ink in found if ink not in sheets and ink != GROUND_INK]
    lines = tuple(ink for ink in others if inks.is_thin(ink))
    order = [*sheets, *(ink for ink in others if ink not in lines)]
    order.insert(len(order) if ground_in_front else 0, GROUND_INK)
    layers = [found[ink] for ink in order if ink in found] or [found[lines[0]]]
    while len(layers) > 1:
        areas = [each.area for each in layers]
        if min(areas) < (_SMALLEST_LAYER * inks.page.detail) ** 2:
            layers = _merged(layers, areas.index(min(areas)))
        elif len(layers) > most:
            layers = _merged(layers, int(_changes(layers).min(axis=1).argmin()))
        else:
            break
    # Thin rims and stems get no sheet, but they hold together whatever they touch.
    return [*layers[:-1], layers[-1]._replace(inks=layers[-1].inks + lines)]


def _with_another_sheet(genome: Genome) -> Genome:
    if not genome.style.has_sheets:
        return genome
    count = SHEETS.value(dict(genome.parameters)[SHEETS.name])
    return genome.with_parameters(sheets=SHEETS.position(count + 1))


def stack_of(
    genome: Genome, page: Page, counts: range, cancel: Event | None, *, ground_in_front: bool
) -> tuple[InkMap, list[Layer]]:
    """Its layers from the back, as many as one of `counts` if it can have so many."""
    while True:
        inks = InkMap(genome, page, cancel)
        layers = _stacked(inks, counts[-1], ground_in_front=ground_in_front)
        finer = throughout(genome, _with_another_sheet)
        if len(layers) in counts or finer == genome:
            return inks, layers
        genome = finer


def whole_sheet(inks: InkMap, layers: list[Layer], index: int) -> Geometry:
    """A layer runs on under all those in front of it."""
    return inks.area_of(inks.labels_of(ink for layer in layers[index:] for ink in layer.inks))
