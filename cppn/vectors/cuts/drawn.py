"""What was drawn or typed, told apart from the rest of a picture so that it survives cutting."""

from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.maths import Value, if_less
from cppn.maths.polygons import Geometry, Polygons, clipped, holes_in, offset, polygons_in
from cppn.model.genome import Genome
from cppn.model.tree import shown
from cppn.rendering.abi import Output
from cppn.rendering.composite import Composite
from cppn.rendering.scene import readings
from cppn.rendering.scene.inking import sample_of
from cppn.rendering.scene.lowering import composite
from cppn.rendering.scene.samples import Controls, Inputs, Sample
from cppn.rendering.scene.shapes import Body, FormAt, Halo, Shape
from cppn.vectors.areas import MarksAndAll
from cppn.vectors.cuts.ink_map import Board, InkMap
from cppn.vectors.cuts.sturdy import GROWN, NARROWEST_SLIT, SMALLEST_COUNTER

_MOST_LABELS = 256
_FLAW = 0.1  # in least widths: the radius of a hole that nobody drew
_MOST_CHANGED = 0.15  # of a letter, in strokes lost and gaps filled, before that is worth a word


def _all_in(ink: int, sample: Sample) -> Sample:
    return sample._replace(numbers=(ink,) * len(sample.numbers))


@dataclass(frozen=True, kw_only=True)
class _BodyApart(Body):
    first: int

    def sample(self, inputs: Inputs, controls: Controls, form: FormAt | None = None) -> Sample:
        return _all_in(self.first + self.inkset.numbers[0], super().sample(inputs, controls, form))


@dataclass(frozen=True, kw_only=True)
class _HaloApart(Halo):
    first: int

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        return _all_in(self.first + self.inkset.numbers[self.ink], super().sample(inputs, controls))


def _apart(shape: Shape, first: int) -> Shape:
    """If it is plain, it takes its ink from a second set of the picture's, which starts there."""
    if readings.plain_ink(shape) is None:
        return shape
    return (_HaloApart if isinstance(shape, Halo) else _BodyApart)(**vars(shape), first=first)


class Grouped(MarksAndAll):
    """Plain shapes have inks of their own, so that none is taken for the ground or a pattern."""

    def __init__(self, genome: Genome) -> None:
        super().__init__(genome)
        first, own = len(self.colors), self.colors[: len(genome.ink_stops)]
        self.plain = range(first, first)
        if not self.translucent and first + len(own) <= _MOST_LABELS:
            self.plain, self.colors = range(first, first + len(own)), self.colors + own
            sources = [
                each._replace(shape=_apart(each.shape, first)) for each in self.scene.sources
            ]
            self.scene = replace(self.scene, sources=sources)

    def groups(self) -> list[list[int]]:
        """All inks but the ground, from the back. Drawn shapes of one colour make a group."""
        found: dict[int | None, set[int]] = {}
        for shape in readings.from_the_back(self.scene):
            is_own = _is_drawn(shape) or isinstance(shape, Halo)
            numbers = sample_of(shape).numbers if is_own else ()
            if own := {ink for ink in numbers if ink in self.plain or ink in self.sheets}:
                found.setdefault(numbers[0], set()).update(own.difference(*found.values()))
            else:
                found.setdefault(None, set())
        order = [*self.sheets, *range(1, self.sheets.start), *self.plain]
        found[None] = set(order).difference(*found.values())
        return [[ink for ink in order if ink in own] for own in found.values()]


def _is_drawn(shape: Shape) -> bool:
    return isinstance(shape, Body) and shape.genome.outline is not None


def _tag_within(shape: Shape, inputs: Inputs, tag: Value) -> readings.Channels:
    if not _is_drawn(shape):
        return readings.Channels()
    outline = shape.sample(inputs._replace(pixel=readings.POINT), Controls()).outline
    cover = if_less(0.0, outline, 1.0, 0.0)
    return readings.Channels(tag * cover, cover=cover)


class _Outlines(MarksAndAll):
    """Its labels are not inks: each drawn shape has one, whatever fills it."""

    @property
    def translucent(self) -> list[int]:
        return []

    @property
    def label_count(self) -> int:
        return min(len(self.scene.sources) + 1, _MOST_LABELS)

    def labels(self) -> Composite:
        tags = 1 + self.scene.rows.source % (self.label_count - 1)
        return composite(self.scene, _tag_within, Output.SIGNALS, 1, tags)


class Drawn(NamedTuple):
    counters: Polygons
    """The holes in its shapes, such as a window or the eye of an e."""
    is_too_fine: bool
    """Whether counters or strokes will be lost at this least width."""


def _opened(area: Geometry, width: float) -> Geometry:
    return offset(offset(area, -width / 2), width / 2)


def _is_blurred(area: Geometry, gaps: Geometry, least: float) -> bool:
    """Each letter is judged alone, since a large shape may be of one outline with it."""
    pieces, slit = polygons_in(area), NARROWEST_SLIT * least
    changed = polygons_in((area - _opened(area, slit)) | _opened(gaps, slit))
    which, nearest = shapely.STRtree(pieces).query_nearest(changed, all_matches=False)
    amounts = np.bincount(nearest, shapely.area(changed[which]), len(pieces))
    return bool((amounts > np.maximum(_MOST_CHANGED * shapely.area(pieces), least**2)).any())


def _drawn_as(area: Geometry, hidden: Geometry, least: float) -> Drawn:
    """`hidden` is what the shapes in front of it cover."""
    # A bay with a narrow mouth, as under an h, would be an island too.
    closed = offset(offset(area, GROWN * least / 2), -GROWN * least / 2)
    wide, holes = holes_in(closed), holes_in(area)
    hearts = shapely.buffer(holes, -_FLAW * least)
    narrow = holes[~shapely.is_empty(hearts) & shapely.covers(closed, hearts)]
    across = 2 * shapely.length(shapely.maximum_inscribed_circle(narrow))
    can_grow = across >= SMALLEST_COUNTER * least
    is_too_fine = not can_grow.all() or _is_blurred(area, closed - area - hidden, least)
    return Drawn(np.concatenate([wide, narrow[can_grow]]), is_too_fine)


def drawn_in(genome: Genome, board: Board, cancel: Event | None) -> Drawn:
    found = [Drawn(np.array([], object), False)]
    if any(each.outline for each in shown(genome)):
        outlines, hidden = InkMap(_Outlines(genome), board, cancel), shapely.Polygon()
        for label in sorted(set(outlines.labels_seen()) - {0}):  # the foremost first
            stop_if_set(cancel)
            area = clipped(outlines.area_of(outlines.labels_of([label])), board.window)
            found.append(_drawn_as(area, hidden, board.detail))
            hidden |= area
    counters, are_too_fine = zip(*found, strict=True)
    return Drawn(np.concatenate(counters), any(are_too_fine))
