"""Follows a thin feature from where it was touched to its ends, and covers it with patches.

A streak is found in the picture as it is seen. Its patches lie on the folded plane, so its twins go
with it.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cppn.evolution.regions import ellipse_about
from cppn.maths import Phasor
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.symmetry import Plane
from cppn.model.view import size_for
from cppn.rendering import Raster
from cppn.rendering.picture import patched_plane_at
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Look = Callable[[Values], Values]
"""From colours to how much each is like the streak's."""

_MOST_LINKS = 24
_SIDE, _OVERSCAN = 640, 1.35  # it is followed a little past the picture's edge
_AIM = 0.35  # in reaches: by how much a click may miss
_FAINTEST = 8  # levels of colour
_SAME_INK = 40  # the same
_SKIRTS = (0.04, 0.1, 0.25)  # of its height, down to which a soft streak may be followed
_MOST_SKIRT = 6  # times its area at half height
_WIDEST = 0.8  # of the eraser
_MOST_OF_THE_PICTURE = 0.06
_PADDING = 0.6  # of its half width
_MOST_SPILL, _FURTHEST_SPILL = 0.5, 0.9  # of a link, and in reaches
_LONGEST_LINK = 8  # times its height
_LEAST_GONE = 0.7
_ALL_NEIGHBOURS = np.ones((3, 3), bool)


def _raster(genome: Genome) -> Raster:
    return Raster(*size_for(genome.aspect, _SIDE), reach=_OVERSCAN)


def _colors(genome: Genome) -> Values:
    return draw(lower(genome.but(parts=())), _raster(genome)).astype(float)


def _places(raster: Raster) -> NDArray[np.complex128]:
    across, down = raster.spans
    u = (2 * np.arange(raster.width) + 1 - raster.width) / across
    v = (2 * np.arange(raster.height) + 1 - raster.height) / down
    return np.asarray(u + 1j * v[:, None])


def _unlike(ink: Values, colors: Values) -> Values:
    return np.asarray((np.linalg.norm(colors - ink, axis=-1) / _SAME_INK).clip(max=1))


def _like(ink: Values, colors: Values) -> Values:
    return 1 - _unlike(ink, colors)


def _towards(step: Values, colors: Values) -> Values:
    return np.asarray(colors @ step)


class _Piece(NamedTuple):
    points: Plane
    link: Patch
    spill: int
    """How many pixels it would smooth for no reason. 0 if it fits well enough."""

    def halves(self) -> Iterator[Plane]:
        is_ahead = self.link.within(self.points).real > 0
        return (_only(self.points, half) for half in (is_ahead, ~is_ahead) if half.any())


def _only(plane: Plane, mask: Mask) -> Plane:
    return Plane(*(each[mask] for each in plane))


def _piece(points: Plane, around: Plane, away: Values) -> _Piece:
    link = ellipse_about(points)
    if link.height > link.width:
        link = replace(link, width=link.height, height=link.width, turn=link.turn + math.pi / 2)
    covered = away[abs(link.within(around)) < 1]
    spill = np.count_nonzero(covered)
    fits = (
        spill <= _MOST_SPILL * len(covered)
        and (covered < _FURTHEST_SPILL).all()
        and link.width <= _LONGEST_LINK * link.height
    )
    return _Piece(points, replace(link, link=True), 0 if fits else int(spill))


@dataclass(frozen=True)
class Streak:
    look: Look
    core: Mask
    """Its pixels, down to half its height."""
    gone_below: Values
    """For each of those, the likeness at which it has lost half its height."""
    around: NDArray[np.complex128]
    """Places on it and near it, as u + iv."""
    away: Values
    """How far each of those is, in reaches, from what must be erased."""

    def links(self, genome: Genome) -> list[Patch]:
        """The piece that fits worst is halved, until all fit."""
        with np.errstate(all="ignore"):
            points = genome.frame.centre + self.around * genome.frame.axis
            around = Plane(
                *np.nan_to_num(patched_plane_at(genome, Phasor(points.real, points.imag)))
            )
            pieces = [_piece(_only(around, self.away == 0), around, self.away)]
            for _ in range(_MOST_LINKS - 1):
                pieces.sort(key=lambda each: each.spill)
                if not pieces[-1].spill:
                    break
                pieces += [_piece(half, around, self.away) for half in pieces.pop().halves()]
        return [each.link for each in pieces]

    def is_gone_from(self, genome: Genome) -> bool:
        """A contour never is, since the fields must cross it to get from one bank to the other."""
        likeness = self.look(_colors(genome)[self.core])
        return bool((likeness < self.gone_below).mean() >= _LEAST_GONE)


def _looks(colors: Values, from_touch: Values, *, is_ink: bool) -> Iterator[Look]:
    """A streak of several inks on a ground; what is under the touch; what stands out beside it."""
    surroundings = np.median(colors[(from_touch > 0.5) & (from_touch < 1.5)], axis=0)
    contrasts = np.linalg.norm(colors - surroundings, axis=-1)
    nearby = contrasts * np.exp(-((from_touch / _AIM) ** 2))
    if is_ink:
        yield partial(_unlike, surroundings)
    for pixel in dict.fromkeys((from_touch.argmin(), nearby.argmax())):
        if contrasts.flat[pixel] > _FAINTEST:
            color = colors.reshape(-1, 3)[pixel]
            yield partial(_like, color) if is_ink else partial(_towards, color - surroundings)


def _down_to(level: float, ridge: Values, crest: np.intp) -> Mask:
    labels, _ = ndimage.label(ridge > level * ridge.flat[crest], _ALL_NEIGHBOURS)
    return np.asarray(labels == labels.flat[crest])


def _is_skirt(wider: Mask, core: Mask, pixels: float) -> bool:
    """Any more than this has leaked into something else."""
    is_thin = ndimage.distance_transform_edt(wider).max() < _WIDEST * pixels
    return bool(is_thin and wider.sum() <= _MOST_SKIRT * core.sum())


def streaks_at(genome: Genome, centre: complex, reach: float) -> Iterator[Streak]:
    """What may have been meant, the likeliest first: each is narrower than this circle, and runs
    out of it. The centre is u + iv."""
    raster = _raster(genome)
    places, pixels = _places(raster), reach * min(raster.spans) / 2
    from_touch = np.abs(places - centre) / reach
    if not 2 < pixels < _SIDE / 4 or from_touch.min() > _AIM:
        return
    colors = _colors(genome)
    for look in _looks(colors, from_touch, is_ink=genome.style.flat):
        likeness = look(colors)
        ridge = ndimage.white_tophat(likeness, 2 * math.ceil(pixels) + 1)
        crest = (ridge * np.exp(-((from_touch / _AIM) ** 2))).argmax()
        if ridge.flat[crest] <= 0 or from_touch.flat[crest] > 1:
            continue
        core = _down_to(0.5, ridge, crest)
        half_width = ndimage.distance_transform_edt(core).max()
        wider = (_down_to(level, ridge, crest) for level in _SKIRTS)
        whole = next((each for each in wider if _is_skirt(each, core, pixels)), core)
        is_thin = half_width < _WIDEST * pixels and core.mean() < _MOST_OF_THE_PICTURE
        if not is_thin or from_touch[whole].max() < 1:
            continue
        padding = 1 + _PADDING * half_width
        away = (ndimage.distance_transform_edt(~whole) - padding).clip(0) / pixels
        yield Streak(look, core, (likeness - ridge / 2)[core], places[away < 1], away[away < 1])
