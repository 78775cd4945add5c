"""Where each of a picture's inks shows, on a board of a real size."""

import math
from collections.abc import Iterable
from threading import Event
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from cppn.maths.polygons import Geometry
from cppn.rendering import Raster
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.vectors.areas import MarksAndAll, coats_in, shown_area
from cppn.vectors.outlines import Labels, Tracer
from cppn.vectors.survey import BLEED, Survey

WIDE_SHARE = 0.25
"""Of a shape that is more than lines: what is left without a border of half the detail."""

_CELLS_TO_A_DETAIL = 8
_USUAL_CELLS = 1600  # across a picture, at a fineness of 1
_FEWEST_CELLS = 800
_COUNTED = 2  # every so many rows and columns
_SPECK = 3  # in details: the side of a square


class Board(NamedTuple):
    """What a piece is cut from."""

    raster: Raster
    millimetres: tuple[float, float]
    detail: float
    """The finest that matters, in millimetres."""
    covered: float = 0.0
    """How much of each edge a frame hides."""

    @property
    def window(self) -> Geometry:
        (width, height), edge = self.millimetres, self.covered
        return shapely.box(edge, edge, width - edge, height - edge)

    @property
    def speck(self) -> float:
        """An area that is too small to need a sheet of its own."""
        return (_SPECK * self.detail) ** 2


class InkMap:
    """Where each ink shows, in marks too."""

    def __init__(self, inking: MarksAndAll, board: Board, cancel: Event | None) -> None:
        self.inking, self.board = inking, board
        cells = max(_CELLS_TO_A_DETAIL * min(board.millimetres) / board.detail, _FEWEST_CELLS)
        survey = Survey(board.raster, cancel, cells / (_USUAL_CELLS * board.raster.reach))
        self._tracer, cell = Tracer(self.inking, survey, False), board.millimetres[0] / survey.width
        edge = int(board.covered / cell) + BLEED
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
        labels, coats = np.arange(self.inking.label_count), coats_in(self.inking)
        if not self.inking.translucent:
            coats.sort(key=lambda coat: coat[0] == MAIN_INK)
        return [(self.inking.colors[ink], np.isin(labels, own)) for ink, own in coats]

    def amounts(self) -> dict[int, float]:
        """How much shows of each ink that does, in square millimetres."""
        counts = np.bincount(self._seen.ravel(), minlength=self.inking.label_count)
        found = {ink: counts[self.labels_of([ink])].sum() for ink in range(len(self.inking.colors))}
        return {ink: count * self._spacing**2 for ink, count in found.items() if count}

    def labels_seen(self) -> list[int]:
        return np.flatnonzero(np.bincount(self._seen.ravel())).tolist()

    def afloat(self, inks: Iterable[int], held: Iterable[int]) -> float:
        """How much of these inks is joined to the frame neither directly nor by those held."""
        own = self.labels_of(inks)[self._seen]
        pieces, _ = ndimage.label(
            np.pad(own | self.labels_of(held)[self._seen], 1, constant_values=1)
        )
        return float((own & (pieces[1:-1, 1:-1] != pieces[0, 0])).sum() * self._spacing**2)

    def is_thin(self, ink: int) -> bool:
        """Whether it shows mainly as lines that are no wider than the board's detail."""
        own = self.labels_of([ink])[self._seen]
        wide = ndimage.minimum_filter(own, math.ceil(self.board.detail / self._spacing))
        return bool(wide.sum() < WIDE_SHARE * own.sum())

    def area_of(self, labels: Labels) -> Geometry:
        return shown_area(self._tracer, np.flatnonzero(labels).tolist(), self.board.millimetres)
