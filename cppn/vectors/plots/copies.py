"""The marks of each copy on a page, as a pen's lines and as the paper that they cover."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.maths.dice import dice
from cppn.maths.polygons import Geometry
from cppn.model.twins import Maps, mapped
from cppn.rendering.scene.shapes import Body
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Floats, Mask, Wholes
from cppn.styles.kit.marks import GLINT, SHADE, Kind, Marks
from cppn.vectors.areas import area_of
from cppn.vectors.marks.gathering import box_of, count_of, gathered, require_room, shown_in
from cppn.vectors.marks.painting import CLEAR, Wells, wells_of
from cppn.vectors.marks.regions import stages_of
from cppn.vectors.outlines import Tracer
from cppn.vectors.plots.centres import THIN
from cppn.vectors.plots.fills import Shading
from cppn.vectors.plots.grid import CROSSING, SCRAP
from cppn.vectors.plots.lines import Lines
from cppn.vectors.plots.ribbons import Ribbons
from cppn.vectors.plots.rounds import Rounds

_SPECK = 3  # in pen widths across: a disc this small is drawn whole or not at all
_SPECK_SHOWS = 0.4
_FAINTEST = 0.4  # in pen widths: a finer bare mark would not show
FLICKER = 0.6
"""In pen widths. A shorter gap in a line is only a grid's rounding."""
_AREA_AT_ONCE = 1e6  # in squares of the pen's width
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


class Copy:
    """The marks of one region. They are drawn on their own plane, and then laid on the page."""

    def __init__(
        self,
        body: Body,
        marks: Marks,
        to_page: Maps,
        clip: Geometry | None,
        pen: float,
        spacings: Floats,
    ) -> None:
        """`spacings` is of each ink's fill. It is not a number for those that are left bare."""
        self._to_page, self.clip = to_page, clip
        self._scale = float(np.sqrt(abs(np.linalg.det(to_page))))
        self._pen = pen / self._scale
        overlaps = body.marking.placing.overlaps
        marks, self._inks = _inked(marks, wells_of(body, None, False), overlaps)
        self._spacings = spacings[self._inks] / self._scale
        is_bare = np.isnan(self._spacings)
        (strokes,) = np.nonzero(marks.kind == Kind.STROKE)
        ribbons = Ribbons.of(marks.only(strokes), self._inks[strokes], self._pen)
        ribbons = ribbons._replace(spines=ribbons.spines._replace(tags=strokes[ribbons.tags]))
        rounds = Rounds.of(marks)
        self._widths = np.zeros(marks.size)
        self._widths[ribbons.tags] = ribbons.widths / self._pen
        self._widths[rounds.tags] = 2 * rounds.outer / self._pen
        self._is_round = marks.kind == Kind.RING
        self.is_scratch = is_bare & (self._widths < THIN) & ~self._is_round
        """For each: whether it is a bare hairline, which cuts fills and leaves outlines whole."""
        # Loose marks that the pen makes heavier are made fewer, or they would fill the page.
        cover = np.where(self._is_round, self._widths**2, self._widths)
        stays = np.where(is_bare, cover > _FAINTEST, (not overlaps) | (_chance(marks, 1) < cover))
        self._ribbons = ribbons.only(stays[ribbons.tags])
        self._rounds = rounds.only(stays[rounds.tags])

    def _on_page(self, lines: Lines) -> Lines:
        return lines._replace(points=mapped(self._to_page, lines.points))

    def footprints(self, growth: float) -> Lines:
        """Each is tagged with its number, which is less the further forward it lies."""
        both = self._ribbons, self._rounds
        parts = [each.footprints(self._pen, growth / self._scale) for each in both]
        return self._on_page(Lines.joined(parts))

    def batches(self) -> Iterator[tuple[Lines, Lines]]:
        """Outlines and fills. They are tagged as the footprints are."""
        spacings = self._spacings
        for shapes in (self._ribbons, self._rounds):
            tags, batch = shapes.tags, shapes.areas.cumsum() // (_AREA_AT_ONCE * self._pen**2)
            is_drawn = ~np.isnan(spacings[tags])
            for number in np.unique(batch[is_drawn]):
                own = is_drawn & (batch == number)
                outlines, fills = shapes.only(own).lines(self._pen, spacings[tags[own]])
                yield self._on_page(outlines), self._on_page(fills)

    def shown(self, lines: Lines, shows: Mask) -> Lines:
        """Tagged with their inks. Thin lines cross one another, where wider marks would hide."""
        widths, pen = self._widths[lines.tags], self._pen * self._scale
        is_speck = self._is_round[lines.tags] & (widths < _SPECK)
        whole = lines.totals(shows) > _SPECK_SHOWS * lines.sizes
        shows = np.where(is_speck.repeat(lines.sizes), whole.repeat(lines.sizes), shows)
        if self.clip is not None:
            shows[shows] = shapely.contains_xy(self.clip, *lines.points[shows, None].view(float).T)
        bridge = pen * np.where(widths < THIN, CROSSING, FLICKER)
        lines = lines.where(shows, bridge=bridge, shortest=SCRAP * pen)
        return lines._replace(tags=self._inks[lines.tags])


def copies_on(
    tracer: Tracer, page: tuple[float, float], pen: float, shadings: Mapping[int, Shading]
) -> Iterator[Copy]:
    """From the back."""
    survey, count = tracer.survey, 0
    cell = page[0] / survey.width, page[1] / survey.height
    spacings = np.full(len(tracer.inking.colors), np.nan)
    for ink, shading in shadings.items():
        spacings[ink] = _UNFILLED if shading.fill == "none" else shading.spacing
    for regions in stages_of(tracer, overlaps=False):
        alike = defaultdict(list)
        for region in regions:
            alike[region.body].append(region)
        for body, own in alike.items():
            marks = gathered(body.marking, box_of(own))
            for region in own:
                stop_if_set(survey.cancel)
                shown = shown_in(marks, region)
                require_room(count := count + count_of(shown))
                if not shown.size:
                    continue
                clip = region.clip and area_of(region.clip.rings, survey, page).buffer(
                    -pen / 2, quad_segs=2
                )
                yield Copy(body, shown, np.diag([*cell, 1]) @ region.to_page, clip, pen, spacings)
