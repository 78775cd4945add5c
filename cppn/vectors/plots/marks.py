"""Draws marks as the strokes that they are, less what those in front of them hide."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from cppn.errors import stop_if_set
from cppn.maths.dice import dice
from cppn.model.twins import mapped
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Floats, Mask, Wholes
from cppn.styles.kit.marks import GLINT, SHADE, Kind, Marks
from cppn.vectors.areas import Geometry, area_of, polygons_in
from cppn.vectors.marks.gathering import box_of, count_of, gathered, require_room, shown_in
from cppn.vectors.marks.painting import CLEAR, Wells, wells_of
from cppn.vectors.marks.regions import Region, stages_of
from cppn.vectors.outlines import Tracer
from cppn.vectors.plots.centres import THIN
from cppn.vectors.plots.fills import Shading
from cppn.vectors.plots.grid import CROSSING, SCRAP, Grid
from cppn.vectors.plots.lines import Lines
from cppn.vectors.plots.ribbons import Ribbons
from cppn.vectors.plots.rounds import Rounds
from cppn.vectors.survey import Survey

_ROUNDING = 1.4  # cells by which a footprint, once painted and looked up, may be too large
_CLIP_OVERRUN = 2  # cells of the survey by which a copy's clip runs on under its neighbours
_SPECK = 3  # in pen widths across: a disc this small is drawn whole or not at all
_SPECK_SHOWS = 0.4
_FLICKER = 0.6  # in pen widths: a shorter gap in a line is only the grid's rounding
_MARKS_AT_ONCE = 1500
_UNFILLED = 1e9  # as a spacing
_DEPTH_STEPS = 1e6


def _chance(marks: Marks, throw: int) -> Floats:
    """The same for each piece of a stroke, and for its twins."""
    return np.asarray(dice(throw, np.rint(marks.depth * _DEPTH_STEPS)))


def _inked(marks: Marks, wells: Wells, overlaps: bool) -> tuple[Marks, Wholes]:
    """A pen cannot mix two inks. Loose marks take either by chance, and others the stronger."""
    if overlaps:  # the shadows and highlights of thick paint would only be more lines
        marks = marks.only(~np.isin(marks.other, (SHADE, GLINT)))
    is_other = marks.share > (_chance(marks, 0) if overlaps else 0.5)
    inks = np.array(wells.inks)[np.where(is_other, marks.other, marks.well)]
    return marks, np.where(inks == CLEAR, GROUND_INK, inks)


class _Copy:
    """The marks of one region. They are drawn on their own plane, and then laid on the page."""

    def __init__(
        self, region: Region, marks: Marks, survey: Survey, page: tuple[float, float], pen: float
    ) -> None:
        cell = page[0] / survey.width
        self._to_page = np.diag([cell, page[1] / survey.height, 1]) @ region.to_page
        self._scale = float(np.sqrt(abs(np.linalg.det(self._to_page))))
        self._pen = pen / self._scale
        self.clip: Geometry | None = None
        if region.clip:
            area = area_of(region.clip.rings, survey, page)
            self.clip = area.buffer(-pen / 2 - _CLIP_OVERRUN * cell, quad_segs=2)
        overlaps = region.body.marking.placing.overlaps
        wells = wells_of(region.body, None, False)
        marks, self._inks = _inked(marks, wells, overlaps)
        (strokes,) = np.nonzero(marks.kind == Kind.STROKE)
        ribbons = Ribbons.of(marks.only(strokes), self._inks[strokes], self._pen)
        ribbons = ribbons._replace(
            spines=ribbons.spines._replace(tags=strokes[ribbons.spines.tags])
        )
        rounds = Rounds.of(marks)
        self._widths = np.zeros(marks.size)
        self._widths[ribbons.spines.tags] = ribbons.widths / self._pen
        self._widths[rounds.tags] = 2 * rounds.outer / self._pen
        self._is_round = marks.kind == Kind.RING
        # Loose marks that the pen makes heavier are made fewer, or they would fill the page.
        cover = np.where(self._is_round, self._widths**2, self._widths)
        stays = (not overlaps) | (self._inks == GROUND_INK) | (_chance(marks, 1) < cover)
        self._ribbons = ribbons.only(stays[ribbons.spines.tags])
        self._rounds = rounds.only(stays[rounds.tags])
        self.is_scratch = (self._inks == GROUND_INK) & (self._widths < THIN) & ~self._is_round
        """For each: whether it is a bare hairline, which cuts fills and leaves outlines whole."""

    def _on_page(self, lines: Lines) -> Lines:
        return lines._replace(points=mapped(self._to_page, lines.points))

    def footprints(self, growth: float) -> Lines:
        """Each is tagged with its number, which is less the further forward it lies."""
        both = self._ribbons, self._rounds
        parts = [each.footprints(self._pen, growth / self._scale) for each in both]
        return self._on_page(Lines.joined(parts))

    def batches(self, spacings: Floats) -> Iterator[tuple[Lines, Lines]]:
        """Outlines and fills, given each ink's spacing. They are tagged as the footprints are."""
        spacings, is_inked = spacings[self._inks] / self._scale, self._inks != GROUND_INK
        for shapes, tags in (
            (self._ribbons, self._ribbons.spines.tags),
            (self._rounds, self._rounds.tags),
        ):
            batch = np.where(is_inked[tags], np.arange(len(tags)) // _MARKS_AT_ONCE, -1)
            for number in np.unique(batch[batch >= 0]):
                own = batch == number
                outlines, fills = shapes.only(own).lines(self._pen, spacings[tags[own]])
                yield self._on_page(outlines), self._on_page(fills)

    def shown(self, lines: Lines, shows: Mask, pen: float) -> Lines:
        """Tagged with their inks. Thin lines cross one another, where wider marks would hide."""
        widths = self._widths[lines.tags]
        is_speck = self._is_round[lines.tags] & (widths < _SPECK)
        whole = lines.totals(shows) > _SPECK_SHOWS * lines.sizes
        shows = np.where(is_speck.repeat(lines.sizes), whole.repeat(lines.sizes), shows)
        if self.clip is not None:
            shows[shows] = shapely.contains_xy(self.clip, *lines.points[shows, None].view(float).T)
        bridge = pen * np.where(widths < THIN, CROSSING, _FLICKER)
        lines = lines.where(shows, bridge=bridge, shortest=SCRAP * pen)
        return lines._replace(tags=self._inks[lines.tags])


def _copies(tracer: Tracer, page: tuple[float, float], pen: float) -> Iterator[_Copy]:
    """From the back."""
    survey, count = tracer.survey, 0
    for regions in stages_of(tracer):
        alike = defaultdict(list)
        for region in regions:
            alike[region.body].append(region)
        for body, own in alike.items():
            marks = gathered(body.marking, box_of(own))
            for region in own:
                stop_if_set(survey.cancel)
                shown = shown_in(marks, region)
                require_room(count := count + count_of(shown))
                if shown.size:
                    yield _Copy(region, shown, survey, page, pen)


def _paint(image: Image.Image, outlines: Lines, values: Sequence[int], order: Wholes) -> None:
    draw, firsts = ImageDraw.Draw(image), 2 * outlines.firsts
    numbers, lasts = outlines.points.view(float), firsts + 2 * outlines.sizes
    for at in order.tolist():
        draw.polygon(numbers[firsts[at] : lasts[at]].tolist(), fill=values[at])


class Marked:
    """All the marks on a page, and which is in front at each point of it."""

    def __init__(self, tracer: Tracer, page: tuple[float, float], grid: Grid) -> None:
        self._grid, self._cancel = grid, tracer.survey.cancel
        self._copies: list[tuple[int, _Copy]] = []
        self._ranks = np.zeros((grid.height, grid.width), np.int32)
        foremost = 0
        for copy in _copies(tracer, page, grid.pen):
            foremost += len(copy.is_scratch)
            self._copies.append((foremost, copy))
            self._lay(copy, foremost)
        scratches = (copy.is_scratch[::-1] for _, copy in self._copies)
        self._is_scratch = np.concatenate([[False], *scratches])

    def _lay(self, copy: _Copy, foremost: int) -> None:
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
        return lines.where(self._ranks_at(lines) == 0, bridge=_FLICKER * pen, shortest=SCRAP * pen)

    def strokes(self, shadings: Mapping[int, Shading]) -> Iterator[Lines]:
        """Each is tagged with its ink."""
        spacings = np.full(max(shadings, default=0) + 1, _UNFILLED)
        for ink, shading in shadings.items():
            spacings[ink] = _UNFILLED if shading.fill == "none" else shading.spacing
        for foremost, copy in self._copies:
            for outlines, fills in copy.batches(spacings):
                stop_if_set(self._cancel)
                for batch in (outlines, fills):
                    lines = batch.sampled(self._grid.step)
                    ranks = self._ranks_at(lines)
                    shows = ranks <= (foremost - lines.tags).repeat(lines.sizes)
                    if batch is outlines:
                        shows |= self._is_scratch[ranks]
                    yield copy.shown(lines, shows, self._grid.pen)
