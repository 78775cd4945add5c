"""Finds the few colours that a drawing is made of, and whether it is made of few."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from cppn.model.color import srgb_to_hex
from cppn.sketching.reading.grids import Field
from cppn.sketching.reading.page import Page

MOST_INKS = 8
_SAMPLES = 60_000
_STRIDE = 3  # between the pixels that are sampled, on a large page
_REACH = 3  # pixels, over which a solid colour stays the same

# Distances between colours of bytes: in artwork, and in a photograph.
_SAME = (16.0, 46.0)
_LEVEL = (9.0, 26.0)
_BLEND = (22.0, 44.0)

_LEAST_SHARE = 0.0012  # of the samples that are not paper
_FEWEST = 4
_SOLID = 0.25  # of an ink's samples. A line has fewer
_EXPLAINED = 0.85
_SHARP_EDGES = 0.55


class Ink(NamedTuple):
    color: Field
    """In the page's channels."""
    is_solid: bool
    """Whether it is laid in areas, and not only in thin lines."""

    @property
    def name(self) -> str:
        alpha = self.color[3] if len(self.color) == 4 else 255
        return srgb_to_hex(self.color[None, :3] / max(alpha, 1))[0]


class Inks(NamedTuple):
    inks: list[Ink]
    """Without the paper."""
    is_flat: bool


def distances(colors: Field, color: Field) -> Field:
    """The channels come first."""
    steps = colors - np.reshape(color, (len(colors), -1)).astype(np.float32)
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", steps, steps)))


def mixture(colors: Field, first: Field, second: Field) -> tuple[Field, Field]:
    """How much of the second is in each colour, and how far that mixture misses."""
    span = (second - first).astype(np.float32)
    steps = colors - first[:, None].astype(np.float32)
    shares = (span @ steps / max(span @ span, 1)).clip(0, 1)
    return shares, distances(steps - span[:, None] * shares, np.zeros(len(span)))


class _Samples:
    """Pixels that are not paper, with their neighbours to each side."""

    def __init__(self, page: Page, strength: Field | None, floor: float) -> None:
        stride = _STRIDE if page.planes[0].size > _STRIDE**2 * _SAMPLES / 2 else 1
        some = page.planes[:, ::stride, ::stride]
        is_ink = np.ones(some.shape[1:], bool)
        if strength is not None:
            is_ink = strength[::stride, ::stride] > floor
        if page.is_clear:
            is_ink &= some[3] > some[3].max() / 2
        every = 1 + int(is_ink.sum()) // (_SAMPLES // 2)
        self._page = page
        self._rows, self._columns = (stride * each[::every] for each in np.nonzero(is_ink))
        self.colors = self.beside(0, 0)

    def beside(self, down: int, across: int) -> Field:
        width, height = self._page.size
        rows = (self._rows + down).clip(0, height - 1)
        places = rows * width + (self._columns + across).clip(0, width - 1)
        flat = self._page.planes.reshape(len(self._page.planes), -1)
        return np.asarray(flat.take(places, axis=1), np.float32)

    def around(self, reach: int) -> list[Field]:
        """Above, below, left and right."""
        return [self.beside(*each) for each in ((-reach, 0), (reach, 0), (0, -reach), (0, reach))]


def _crowds(colors: Field, weights: Field, same: float, least: float) -> list[Field]:
    """The middles of the crowded spots among the colours, from the most crowded."""
    cells = np.ravel_multi_index(tuple((colors // 8).astype(int)), (32,) * len(colors))
    _, firsts, cells = np.unique(cells, return_index=True, return_inverse=True)
    counts, spots = np.bincount(cells, weights), colors[:, firsts]
    found: list[Field] = []
    while counts.any() and len(found) < 3 * MOST_INKS:
        members = np.flatnonzero(cells == counts.argmax())
        middle = np.median(colors[:, members[:: 1 + len(members) // 500]], axis=1).round()
        is_near = distances(spots, middle) < same
        is_near[counts.argmax()] = True
        if counts[is_near].sum() >= least:
            found.append(middle)
        elif counts.max() < least / 4:
            break
        counts[is_near] = 0
    return found


def _is_blend(color: Field, others: list[Field], within: float) -> bool:
    return any(mixture(color[:, None], *pair)[1] < within for pair in combinations(others, 2))


def _has_sharp_edges(colors: Field, around: list[Field], palette: list[Field]) -> bool:
    """A gradient can also be sorted into a few colours, but they then meet by small steps."""
    _, below, _, right = around
    here, there = np.hstack([colors, colors]), np.hstack([below, right])
    first, second = (
        np.argmin([distances(each, color) for color in palette], axis=0) for each in (here, there)
    )
    meet, table = first != second, np.transpose(palette)
    steps = distances(here[:, meet], there[:, meet])
    whole = distances(table[:, first[meet]], table[:, second[meet]])
    return not meet.any() or bool(np.median(steps / whole) > _SHARP_EDGES)


def inks_of(page: Page, strength: Field | None, floor: float) -> Inks:
    """On paper, a mark whose strength is under the floor is not ink."""
    same, level, blend = (
        each[1] if page.is_photographed else each[0] for each in (_SAME, _LEVEL, _BLEND)
    )
    samples = _Samples(page, strength, floor)
    colors, around = samples.colors, samples.around(_REACH)
    if colors.size == 0:
        return Inks([], True)
    above, below, left, right = samples.around(1)
    is_solid = np.max([distances(each, colors) for each in around], axis=0) < level
    # Pixels on the slope of an edge are mixtures. Those along the middle of a line are not.
    is_settled = is_solid | (
        np.maximum(distances(above, below), distances(left, right)) < 2 * level
    )
    if not is_settled.any():
        is_settled[:] = True
    least = min(max(_LEAST_SHARE * len(is_solid), _FEWEST), is_settled.sum() / 4)
    found = _crowds(colors[:, is_settled], 1.0 + is_solid[is_settled], same, least)
    inks = [
        Ink(color, bool(is_solid[distances(colors, color) < same].mean() > _SOLID))
        for color in found or [colors[:, 0]]
    ]
    papers = [] if page.paper is None else [page.paper]
    kept = [each for each in inks if each.is_solid]
    middle = np.mean(papers or [each.color for each in inks], axis=0)
    lines = [each for each in inks if not each.is_solid]
    for line in sorted(lines, key=lambda each: -np.linalg.norm(each.color - middle)):
        if not _is_blend(line.color, papers + [each.color for each in kept], blend):
            kept.append(line)
    palette = papers + [each.color for each in kept[:MOST_INKS]]
    is_explained = np.min([distances(colors, each) for each in palette], axis=0) < 0.75 * same
    is_flat = page.paper is not None and is_solid.mean() < _SOLID and len(kept) <= MOST_INKS
    is_flat = is_flat or (
        is_explained[is_settled].mean() > _EXPLAINED and _has_sharp_edges(colors, around, palette)
    )
    return Inks(kept[:MOST_INKS], bool(is_flat))
