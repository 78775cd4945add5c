"""The fine grid on which a picture is traced. Points are column + i·row of it."""

import math
from collections.abc import Iterator
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.model.twins import Maps, mapping
from cppn.model.view import View
from cppn.rendering import Pixels, Raster
from cppn.rendering.composite import Drawable
from cppn.rendering.running import draw_evenly, draw_places
from cppn.vectors.curves import Points

_CELLS_TO_A_UNIT = 800  # the finest line that a style draws is then more than a cell wide
_MOST_CELLS = 24_000_000
_BAND_CELLS = 200_000
BLEED = 3
"""Cells that are traced beyond each edge, so that shapes run off the page."""


def _finite(values: Pixels) -> Pixels:
    return values if np.isfinite(values).all() else np.nan_to_num(values, copy=False)


class Survey:
    def __init__(
        self,
        page: Raster,
        cancel: Event | None,
        fineness: float = 1.0,
        most_cells: float = _MOST_CELLS,
    ) -> None:
        """It covers what the page's pixels would. See `Inking.fineness`."""
        half_width, half_height = page.width / page.spans[0], page.height / page.spans[1]
        self.cancel = cancel
        wanted = 2 * _CELLS_TO_A_UNIT * fineness
        density = min(wanted, math.sqrt(most_cells / (half_width * half_height)))
        self.is_coarse = density < wanted
        self.fineness = density / (2 * _CELLS_TO_A_UNIT)
        self.width, self.height = (
            max(round(density * half), 1) for half in (half_width, half_height)
        )
        self._half = complex(half_width, half_height)
        half_width *= 1 + 2 * BLEED / self.width
        half_height *= 1 + 2 * BLEED / self.height
        self._raster = Raster(
            self.width + 2 * BLEED,
            self.height + 2 * BLEED,
            aspect=half_width / half_height,
            reach=min(half_width, half_height),
        )

    def is_like(self, other: "Survey") -> bool:
        return self._raster == other._raster

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns, with the bleed."""
        return self._raster.height, self._raster.width

    def from_page(self, view: View) -> Maps:
        """From cells of the page to the plane."""
        right, down = 2 * self._half.real / self.width, 2j * self._half.imag / self.height
        return mapping(view.point(-self._half), right * view.axis, down * view.axis)

    @property
    def band_height(self) -> int:
        return max(_BAND_CELLS // self.shape[1], 1)

    @property
    def band_rows(self) -> list[slice]:
        height, rows = self.shape[0], self.band_height
        return [slice(top, min(top + rows, height)) for top in range(0, height, rows)]

    def band(self, tape: Drawable, rows: slice) -> Pixels:
        """A plane of these rows for each value."""
        stop_if_set(self.cancel)
        return _finite(draw_evenly(tape, self._raster, rows.start, rows.stop - rows.start))

    def bands(self, tape: Drawable) -> Iterator[tuple[slice, Pixels]]:
        return ((rows, self.band(tape, rows)) for rows in self.band_rows)

    def planes(self, tape: Drawable) -> Pixels:
        planes = tape.empty(self._raster, *self.shape)
        for rows, band in self.bands(tape):
            planes[:, rows] = band
        return planes

    def at(self, tape: Drawable, points: Points) -> Pixels:
        stop_if_set(self.cancel)
        return _finite(draw_places(tape, self._raster, points.real, points.imag))

    def on_page(self, points: Points) -> Points:
        """From the page's top left corner, in cells."""
        return points + (0.5 - BLEED) * (1 + 1j)
