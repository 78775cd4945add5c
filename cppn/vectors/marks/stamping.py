"""Lays a picture's marks on the page, in colour or on a plate."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cppn.errors import stop_if_set
from cppn.formats.artwork import OPAQUE, Clip, Drawing, MarkLayer, Stamp, marks_name, straight
from cppn.model.twins import mapping
from cppn.rendering.scene.shapes import Body
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import BARE, Marks, Paint, joined, rings
from cppn.vectors.marks.drawings import IN_ORDER, UNPAINTED, in_order, side_by_side
from cppn.vectors.marks.gathering import box_of, count_of, gathered, require_room, shown_in
from cppn.vectors.marks.painting import CLEAR, Colors, Wells, in_color, in_spots, on_plate, wells_of
from cppn.vectors.marks.regions import Region, stages_of
from cppn.vectors.outlines import TRAP, Tracer
from cppn.vectors.survey import BLEED

_STEPS_TO_A_CELL = 32  # to 0.02 mm on a square metre
_MOST_STEPS = 2e7  # to a unit of a body's plane, beyond which 32-bit floats say no more
_MOST_CULLED = 40  # copies of one body, for each to be given its own marks
_SHARING_GAIN = 2  # how many times fewer marks must be written, for copies to share them


class _Batch(NamedTuple):
    """Marks that are written once, and shown in each of some regions."""

    marks: Marks
    """About the origin."""
    origin: complex
    wells: Wells
    overlaps: bool
    regions: Sequence[Region]


def _rectangle(box: Box) -> Clip:
    return Clip([straight(box.corners[[0, 2, 3, 1, 0]])])


def _batches(body: Body, wells: Wells, regions: Sequence[Region]) -> Iterator[_Batch]:
    marking, box = body.marking, box_of(regions)
    marks, origin = gathered(marking, box), complex(box.corners.mean())
    if wells.needs_ground:
        ground = rings(np.array([origin]), abs(box.corners[0] - origin), Paint(BARE), -np.inf)
        marks = joined([marks, ground])
    shares = [(marks, regions)]
    if len(regions) <= _MOST_CULLED:
        apart = [shown_in(marks, each) for each in regions]
        if sum(each.size for each in apart) <= _SHARING_GAIN * marks.size:
            shares = [(own, [region]) for own, region in zip(apart, regions, strict=True)]
    for own, shown in shares:
        own = own._replace(spine=own.spine.astype(complex) - origin)
        yield _Batch(own, origin, wells, marking.placing.overlaps or wells.needs_ground, shown)


class Stamps:
    def __init__(
        self,
        tracer: Tracer,
        corners: Sequence[complex],
        stretch: tuple[float, float],
        overlaps: bool,
    ) -> None:
        """All is repeated at each of the corners. Raises OptionError if that is too much.

        See `Stamp.stretch` and `stages_of`.
        """
        self._tracer, self._corners, self._stretch, count = tracer, corners, stretch, 0
        self._stages: list[list[_Batch]] = []
        for regions in stages_of(tracer, overlaps):
            alike, batches = defaultdict(list), []
            for region in regions:
                alike[region.body, region.behind].append(region)
            for (body, behind), own in alike.items():
                stop_if_set(tracer.survey.cancel)
                for batch in _batches(body, wells_of(body, behind, tracer.is_transparent), own):
                    count += count_of(batch.marks) * len(batch.regions) * len(corners)
                    require_room(count)
                    batches.append(batch)
            self._stages.append(batches)
        repeat = Box(0, 0, tracer.survey.width, tracer.survey.height)
        self._repeat, self._bled = _rectangle(repeat), _rectangle(repeat.grown(BLEED))

    def _clips(self, region: Region, drawing: Drawing, ink: int) -> tuple[Clip, ...]:
        own = (region.clip,) if region.clip else ()
        if len(self._corners) == 1:
            return own
        # Repeats overlap by their bleed, which must not be painted twice in what is partly clear.
        if any(0 < alpha < OPAQUE for alpha in np.unique(drawing.colors[:, 3]).tolist()):
            return (*own, self._repeat)
        # Only marks that must stay in order need cutting off, which may leave a hairline on screen.
        return own or ((self._bled,) if ink == IN_ORDER else ())

    def _stamps(
        self, batch: _Batch, paint: Callable[[Marks, Wells], Colors]
    ) -> Iterator[tuple[int, Stamp]]:
        """Each with the ink whose layer it belongs in."""
        stop_if_set(self._tracer.survey.cancel)
        marks, colors = batch.marks, paint(batch.marks, batch.wells)
        bare = paint(rings(np.zeros(1, complex), 0.0, Paint(BARE), 0.0), batch.wells)
        shows = (colors != bare).any(axis=1)
        if not (shows.any() or batch.wells.needs_ground):
            return
        cells = max(float(np.linalg.norm(each.to_page[:2, :2], 2)) for each in batch.regions)
        scale = min(_STEPS_TO_A_CELL * cells, _MOST_STEPS)
        if batch.overlaps:
            drawings = {IN_ORDER: in_order(marks, colors, scale)}
        else:
            inks = np.where(shows, batch.wells.main_inks(marks), UNPAINTED)
            drawings = side_by_side(marks, colors, inks, scale, TRAP / cells)
        to_plane = mapping(batch.origin, complex(1 / scale), 1j / scale)
        for ink, drawing in drawings.items():
            for region in batch.regions:
                clips = self._clips(region, drawing, ink)
                for corner in self._corners:
                    yield (
                        ink,
                        Stamp(drawing, region.to_page @ to_plane, clips, corner, self._stretch),
                    )

    def layers(self, *, as_spots: bool) -> list[MarkLayer]:
        """From the lowest."""
        inking, layers = self._tracer.inking, []

        def paint(marks: Marks, wells: Wells) -> Colors:
            if as_spots:
                return in_spots(marks, wells)
            return in_color(marks, wells, inking, self._tracer.is_transparent)

        for batches in self._stages:
            by_ink = defaultdict(list)
            for batch in batches:
                for ink, stamp in self._stamps(batch, paint):
                    by_ink[ink].append(stamp)
            for ink, stamps in sorted(by_ink.items()):
                name = marks_name(inking.spare_number) if ink == IN_ORDER else inking.name(ink)
                layers.append(MarkLayer(name, stamps))
        return layers

    def plate(self, ink: int, *, is_on_ink: bool) -> list[MarkLayer]:
        """One layer; or none, if the marks neither print this ink nor knock it out."""
        inking = self._tracer.inking

        def paint(marks: Marks, wells: Wells) -> Colors:
            # Where all that shows through is bare paper, white does as well as a mask.
            if len(self._stages) == 1 and not is_on_ink and ink != GROUND_INK:
                inks = (GROUND_INK if each == CLEAR else each for each in wells.inks)
                wells = wells._replace(inks=tuple(inks))
            return on_plate(marks, wells, inking, ink)

        batches = [each for stage in self._stages for each in stage]
        prints = (paint(each.marks, each.wells) for each in batches)
        if not (is_on_ink or any(((c[:, 0] < OPAQUE) & (c[:, 3] > 0)).any() for c in prints)):
            return []
        stamps = [stamp for each in batches for _, stamp in self._stamps(each, paint)]
        return [MarkLayer(inking.name(ink), stamps)] if stamps else []
