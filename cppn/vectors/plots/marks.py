"""Draws marks as the strokes that they are, less what those in front of them hide."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from cppn.errors import stop_if_set
from cppn.maths.polygons import polygons_in
from cppn.styles.kit.exact import Wholes
from cppn.vectors.outlines import Tracer
from cppn.vectors.plots.copies import FLICKER, Copy, copies_on
from cppn.vectors.plots.fills import Shading
from cppn.vectors.plots.grid import CROSSING, Grid
from cppn.vectors.plots.lines import Lines

_ROUNDING = 1.4  # cells by which a footprint, once painted and looked up, may be too large


def _paint(image: Image.Image, outlines: Lines, values: Sequence[int], order: Wholes) -> None:
    draw, firsts = ImageDraw.Draw(image), 2 * outlines.firsts
    numbers, lasts = outlines.points.view(float), firsts + 2 * outlines.sizes
    for at in order.tolist():
        draw.polygon(numbers[firsts[at] : lasts[at]].tolist(), fill=values[at])


class Marked:
    """All the marks on a page, and which is in front at each point of it."""

    def __init__(
        self, tracer: Tracer, page: tuple[float, float], grid: Grid, shadings: Mapping[int, Shading]
    ) -> None:
        self._grid, self._cancel = grid, tracer.survey.cancel
        self._copies: list[tuple[int, Copy]] = []
        self._ranks = np.zeros((grid.height, grid.width), np.int32)
        foremost = 0
        for copy in copies_on(tracer, page, grid.pen, shadings):
            foremost += len(copy.is_scratch)
            self._copies.append((foremost, copy))
            self._lay(copy, foremost)
        scratches = (copy.is_scratch[::-1] for _, copy in self._copies)
        self._is_scratch = np.concatenate([[False], *scratches])

    def _lay(self, copy: Copy, foremost: int) -> None:
        grid = self._grid
        left, top, right, bottom = 0, 0, grid.width, grid.height
        if copy.clip is not None:
            if copy.clip.is_empty:
                return
            first, last = grid.in_cells(np.array(copy.clip.bounds).view(complex))
            left, top = max(int(first.real), 0), max(int(first.imag), 0)
            right, bottom = min(int(last.real) + 1, right), min(int(last.imag) + 1, bottom)
            if left >= right or top >= bottom:
                return

        def in_window(lines: Lines) -> Lines:
            return lines._replace(points=grid.in_cells(lines.points) - complex(left, top))

        prints = in_window(copy.footprints(grid.pen / 2 - _ROUNDING * grid.cell))
        image = Image.new("I", (right - left, bottom - top))
        _paint(image, prints, (foremost - prints.tags).tolist(), np.argsort(-prints.tags))
        ranks = np.asarray(image)
        shows = ranks > 0
        if copy.clip is not None:
            rings = shapely.get_rings(shapely.orient_polygons(polygons_in(copy.clip)))
            largest_first = np.argsort(-shapely.area(shapely.polygons(rings)))
            mask, is_shell = Image.new("L", image.size), shapely.is_ccw(rings).astype(int).tolist()
            _paint(mask, in_window(Lines.along(rings)), is_shell, largest_first)
            shows &= np.asarray(mask) > 0
        np.copyto(self._ranks[top:bottom, left:right], ranks, where=shows)

    def _ranks_at(self, lines: Lines) -> NDArray[np.int32]:
        return self._ranks.take(self._grid.places(lines.points))

    def beneath(self, lines: Lines) -> Lines:
        """What shows of lines that all the marks lie on."""
        if not self._copies:
            return lines
        lines, pen = lines.sampled(self._grid.step), self._grid.pen
        return lines.where(
            self._ranks_at(lines) == 0, bridge=FLICKER * pen, shortest=CROSSING * pen
        )

    def strokes(self) -> Iterator[Lines]:
        """Each is tagged with its ink."""
        for foremost, copy in self._copies:
            for outlines, fills in copy.batches():
                stop_if_set(self._cancel)
                for batch in (outlines, fills):
                    lines = batch.sampled(self._grid.step)
                    ranks = self._ranks_at(lines)
                    shows = ranks <= (foremost - lines.tags).repeat(lines.sizes)
                    if batch is outlines:
                        shows |= self._is_scratch[ranks]
                    yield copy.shown(lines, shows)
