"""Where on the page each copy's marks can show."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from cppn.formats.artwork import Clip
from cppn.model.twins import Maps, mapped, mapping
from cppn.rendering import Pixels
from cppn.rendering.scene.inking import sample_of
from cppn.rendering.scene.readings import has_marks, is_solid
from cppn.rendering.scene.shapes import Body
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Box, Mask, Points, Wholes, settled
from cppn.vectors.outlines import TRAP, Area, Tracer, rings_of, trapped

_OFF_CENTRE = 1.37e-4  # of a repeat, so that no copy lies just on the line between two


class Region(NamedTuple):
    body: Body
    to_page: Maps
    """From the body's plane to cells."""
    box: Box
    """In cells."""
    clip: Clip | None = None
    """None if it is the whole page."""
    behind: int | None = GROUND_INK
    """The ink that shows between its marks, if that is the same all over."""


def repeat_of(points: Points, half: complex) -> Points:
    """Which repeat each is in, as a column + i·row."""
    across, down = points.real / (2 * half.real), points.imag / (2 * half.imag)
    return np.asarray(np.rint(across + _OFF_CENTRE) + 1j * np.rint(down + _OFF_CENTRE))


def corner_of(repeats: Points, half: complex) -> Points:
    """The step from the middle repeat to each of these."""
    return np.asarray(2 * (repeats.real * half.real + 1j * repeats.imag * half.imag))


class _Copies:
    """Numbers the copies on a page, from 1.

    A pattern's scene is one repeat. A copy that crosses its edge is two rows of that, but must be
    one region, or a seam would show.
    """

    def __init__(self, tracer: Tracer, rows: Wholes, bodies: list[Body], which: Wholes) -> None:
        scene, self._survey = tracer.inking.scene, tracer.survey
        self._to_plane, self._half = self._survey.from_page(scene.view), scene.half_repeat
        self._bodies, maps = bodies, scene.rows.maps[rows].copy()
        self._repeats = np.array([each.finish is not None for each in bodies])[which]
        self._homes, self._side = np.zeros(len(rows), complex), 1
        if half := self._half:
            self._homes = repeat_of(maps[:, 0, 2] + 1j * maps[:, 1, 2], half)
            back = corner_of(self._homes, half)
            maps[:, :2, 2] -= np.column_stack([back.real, back.imag])
            page = mapped(self._to_plane, Box(0, 0, *self._survey.shape[::-1]).corners)
            self._first = repeat_of(page, half)[0]
            spread = np.abs(repeat_of(page, half) - self._first).max() + np.abs(self._homes).max()
            self._side = 2 * int(spread) + 5
        keys = np.column_stack([which, settled(maps.reshape(len(rows), -1), 2.0**20)])
        _, firsts, kinds = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        self._kinds, self._maps, self._which = kinds.ravel(), maps[firsts], which[firsts]

    def numbers(self, tags: Pixels, points: Points) -> Wholes:
        """0 where there is none. A row's tag is one more than its place in `rows`."""
        place = (np.rint(tags).astype(int) - 1).clip(-1, len(self._kinds) - 1)
        numbers = self._kinds[place] * self._side**2
        if half := self._half:
            on_plane = mapped(self._to_plane, self._survey.on_page(points))
            inside = repeat_of(on_plane - 2 * _OFF_CENTRE * half, half) + self._homes[place]
            repeat = np.where(self._repeats[place], inside - self._first, 0)
            column, row = (
                each.astype(int) + self._side // 2 for each in (repeat.real, repeat.imag)
            )
            numbers += row * self._side + column
        return np.where(place < 0, 0, numbers + 1)

    def placed(self, number: int) -> tuple[Body, Maps]:
        """What it is a copy of, and the map from that to the page."""
        kind, repeat = divmod(number - 1, self._side**2)
        body, to_plane = self._bodies[self._which[kind]], self._maps[kind]
        if self._half and body.finish:
            row, column = (each - self._side // 2 for each in divmod(repeat, self._side))
            step = corner_of(self._first + complex(column, row), self._half)
            to_plane = mapping(step, 1 + 0j, 1j) @ to_plane
        return body, np.linalg.inv(self._to_plane) @ to_plane


def _apart(
    tracer: Tracer, rows: Wholes, bodies: list[Body], which: Wholes, overlaps: bool
) -> list[Region]:
    """Of rows whose marks never show at the same point."""
    inking, survey, copies = tracer.inking, tracer.survey, _Copies(tracer, rows, bodies, which)
    tags = np.zeros(len(inking.scene), int)
    tags[rows] = 1 + np.arange(len(rows))
    tape, (height, width) = inking.under_marks(tracer.is_transparent, tags), survey.shape
    owners, is_shared = np.empty(survey.shape, np.int32), np.empty(survey.shape, bool)
    for band, (_, count, tag) in survey.bands(tape):
        points = np.arange(width) + 1j * np.arange(height)[band, None]
        owners[band], is_shared[band] = copies.numbers(tag, points), count > 1.5
    spans = {n: span for n, span in enumerate(ndimage.find_objects(owners), 1) if span}
    numbers = np.array(list(spans))

    def is_over(labels: Pixels) -> Mask:
        return np.asarray(overlaps & (labels != GROUND_INK) & (labels < inking.label_count))

    def areas() -> Iterator[Area]:
        for number, span in spans.items():
            wider = tuple(slice(max(s.start - TRAP - 1, 0), s.stop + TRAP + 1) for s in span)
            own = owners[wider] == number
            allowed = own | is_over(tracer.labels[wider])
            yield Area(trapped(own, allowed), allowed, complex(wider[1].start, wider[0].start))

    def is_within(points: Points, places: Wholes) -> Mask:
        values = survey.at(tape, points)
        is_own = copies.numbers(values[2], points) == numbers[places]
        return np.asarray(is_own | is_over(tracer.labels_in(values)))

    regions = []
    for (number, span), rings in zip(
        spans.items(), rings_of(areas(), survey, is_within), strict=True
    ):
        if rings:
            own = owners[span] == number
            labels, behind = tracer.labels[span][own], None
            if labels.min() == labels.max() and not is_shared[span][own].any():
                behind = inking.ink_with(int(labels[0]) % inking.label_count)
            box = Box.around(np.concatenate(rings))
            regions.append(Region(*copies.placed(number), box, Clip(rings), behind))
    return regions


def stages_of(tracer: Tracer, overlaps: bool = True) -> list[list[Region]]:
    """In the order in which they are painted. The regions of one stage never overlap.

    If it `overlaps`, each runs on a little way under the flat inks beside it.
    """
    scene, survey = tracer.inking.scene, tracer.survey
    variants, of_row = scene.variants()
    marked = {
        number: each.shape
        for number, each in enumerate(variants)
        if isinstance(each.shape, Body) and has_marks(each.shape) and not each.is_clip
    }
    bodies, (rows,) = list(marked.values()), np.nonzero(np.isin(of_row, list(marked)))
    if not bodies:
        return []
    if len(scene) == 1:
        page = Box(0, 0, survey.width, survey.height)
        return [[Region(bodies[0], np.linalg.inv(survey.from_page(scene.view)), page)]]
    which = np.searchsorted(list(marked), of_row[rows])
    solid = np.array([is_solid(sample_of(each)) for each in bodies])[which]
    # Others show between the marks of one that is not solid, so it comes after all behind it.
    stages = [np.flatnonzero(solid), *np.flatnonzero(~solid)[::-1, None]]
    return [_apart(tracer, rows[own], bodies, which[own], overlaps) for own in stages if len(own)]
