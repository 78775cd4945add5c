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

# Distances between colours of bytes: within one ink, across a level patch, and from a mixture.
_IN_ARTWORK = 16.0, 9.0, 22.0
_IN_A_PHOTOGRAPH = 46.0, 26.0, 44.0
_PALEST = 24.0  # ink in a photograph, from its paper
_OFF_HUE = 32.0  # an area of ink, from every tint of another
_CLOSE = 0.7  # of the first
_SAME_HUE, _SAME_PEN = 0.985, 0.96  # cosines. A JPEG drains the colour from a thin line
_LIGHTEST_TOUCH = 0.6

_LEAST_SHARE = 0.0005  # of the samples that are not paper
_FEWEST = 4
_SOLID = 0.25  # of an ink's samples. A line has fewer
_MOSTLY_LINES = 0.4
_EXPLAINED = 0.85
_MOST_SHADING = 0.012
_LEAST_SOLID, _LEAST_SETTLED = 0.55, 0.8  # of a picture with no paper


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
    are_lines: bool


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

    def slopes(self) -> Field:
        """Large where a pixel is a mixture of its neighbours, and small within a line."""
        above, below, left, right = self.around(1)
        across = [
            np.minimum.reduce(
                [
                    distances(one, other),
                    *(2 * distances(each, self.colors) for each in (one, other)),
                ]
            )
            for one, other in ((above, below), (left, right))
        ]
        return np.asarray(np.maximum(*across))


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


def _is_solid(misses: Field, are_solid: Field, same: float) -> bool:
    return bool(are_solid[misses <= max(same / 2, misses.min())].mean() > _SOLID)


def _is_blend(color: Field, others: list[Field], within: float) -> bool:
    return any(mixture(color[:, None], *pair)[1] < within for pair in combinations(others, 2))


def _shading(colors: Field, around: list[Field], palette: list[Field], same: float) -> float:
    """A gradient can be sorted into a few colours too, but they then meet by small steps."""
    _, below, _, right = around
    here, there = np.hstack([colors, colors]), np.hstack([below, right])
    first, second = (
        np.argmin([distances(each, color) for color in palette], axis=0) for each in (here, there)
    )
    return float(((first != second) & (distances(here, there) < same)).mean())


def _is_tint(ink: Ink, other: Ink, paper: Field, are_pens: bool) -> bool:
    """Whether the same pen or crayon makes both, pressed more or less hard."""
    steps = ink.color - paper, other.color - paper
    sizes = np.linalg.norm(steps, axis=1)
    likeness = steps[0] @ steps[1] / sizes.prod()
    if are_pens and likeness > _SAME_PEN:
        return True
    is_off_hue = sizes[0] ** 2 * (1 - likeness**2) > _OFF_HUE**2
    if ink.is_solid and other.is_solid and is_off_hue:  # as navy is from black
        return False
    return bool(likeness > _SAME_HUE and sizes.min() > _LIGHTEST_TOUCH * sizes.max())


def _distinct(inks: list[Ink], page: Page, blend: float, are_pens: bool) -> list[Ink]:
    """A thin line has many tints, and the edge between two colours has all their mixtures."""
    papers = [] if page.paper is None else [page.paper]
    middle = np.mean(papers or [each.color for each in inks], axis=0)
    lines = [each for each in inks if not each.is_solid]
    lines.sort(key=lambda each: -float(np.linalg.norm(each.color - middle)))
    kept: list[Ink] = []
    solids = [each for each in inks if each.is_solid]
    for ink in lines + solids if are_pens and page.is_photographed else solids + lines:
        others = [each.color for each in kept]
        is_tint = page.is_photographed and (
            np.linalg.norm(ink.color - middle) < _PALEST
            or any(_is_tint(ink, each, middle, are_pens) for each in kept)
        )
        # A JPEG leaves a fringe of nearly the same colour inside a solid one.
        is_fringe = not ink.is_solid and any(
            each.is_solid and np.linalg.norm(ink.color - each.color) < 2 * blend for each in kept
        )
        if not (is_tint or is_fringe) and (
            ink.is_solid or not _is_blend(ink.color, papers + others, blend)
        ):
            kept.append(ink)
    return kept


def _misses(colors: Field, inks: list[Ink], page: Page) -> Field:
    """How far each colour is from what the inks can make."""
    if page.paper is None or not page.is_photographed:
        papers = [] if page.paper is None else [page.paper]
        palette = papers + [each.color for each in inks]
        return np.asarray(np.min([distances(colors, each) for each in palette], axis=0))
    touches = np.array([_LIGHTEST_TOUCH**0.5, _LIGHTEST_TOUCH**-0.5])[:, None]
    ranges = (page.paper + touches * (each.color - page.paper) for each in inks)
    return np.asarray(np.min([mixture(colors, *each)[1] for each in ranges], axis=0))


def _all_darken_or_lighten(inks: list[Ink], paper: Field) -> bool:
    """As pens or chalks do, and the light and shade of a rough surface do not."""
    return len({bool(each.color.sum() < paper.sum()) for each in inks}) == 1


def inks_of(page: Page, strength: Field | None, floor: float) -> Inks:
    """On paper, a mark whose strength is under the floor is not ink."""
    same, level, blend = _IN_A_PHOTOGRAPH if page.is_photographed else _IN_ARTWORK
    samples = _Samples(page, strength, floor)
    colors, around = samples.colors, samples.around(_REACH)
    if colors.size == 0:
        return Inks([], True, False)
    is_solid = np.max([distances(each, colors) for each in around], axis=0) < level
    slopes = samples.slopes()
    is_settled = is_solid | (slopes <= max(2 * level, slopes.min()))
    least = min(max(_LEAST_SHARE * len(is_solid), _FEWEST), is_settled.sum() / 4)
    crowds = _crowds(colors[:, is_settled], 1.0 + is_solid[is_settled], same, least)
    found = [
        Ink(color, _is_solid(distances(colors, color), is_solid, same))
        for color in crowds or [colors[:, 0]]
    ]
    are_pens = page.paper is not None and bool(is_solid.mean() < _MOSTLY_LINES)
    distinct = _distinct(found, page, blend, are_pens)
    inks = distinct[:MOST_INKS]
    if not inks:
        return Inks([], True, False)
    palette = [each for each in (page.paper, *(ink.color for ink in inks)) if each is not None]
    is_few = are_pens and len(distinct) <= MOST_INKS
    if is_few and (not page.is_photographed or _all_darken_or_lighten(inks, palette[0])):
        return Inks(inks, True, True)
    is_plain = is_solid.mean() > _LEAST_SOLID and is_settled.mean() > _LEAST_SETTLED
    is_flat = (
        (page.paper is not None or is_plain)
        and (_misses(colors[:, is_settled], inks, page) < _CLOSE * same).mean() > _EXPLAINED
        and _shading(colors, around, palette, level) < _MOST_SHADING
    )
    return Inks(inks, bool(is_flat), False)
