"""Changes made by touching the picture. Places are u + iv, as the canvas shows them."""

import math
from dataclasses import replace
from itertools import permutations

import numpy as np

from cppn.arrangements.kit import Points
from cppn.errors import OptionError
from cppn.evolution.options import Region
from cppn.evolution.regions import enclosing_patch
from cppn.maths import Phasor
from cppn.model.form import MOST_PULLS, Patch, Pull
from cppn.model.genome import Genome
from cppn.model.symmetry import Plane
from cppn.model.twins import in_plane, mapped, motif_frames
from cppn.model.view import half_size
from cppn.rendering.picture import fold_at

USUAL_REACH = 0.35
_REACH_PER_STEP = 1.25  # a pull that is narrower for its length folds the picture over
_AROUND = np.exp(1j * math.tau * np.arange(8) / 8)


def _folded(genome: Genome, places: Points, anchors: Points) -> Plane:
    """In a pattern of motifs, all are seen from the one motif that is nearest to an anchor."""
    points = genome.frame.centre + places * genome.frame.axis
    if not (genome.is_scattered and (group := genome.symmetry.group)):
        return fold_at(genome, Phasor(points.real, points.imag))
    half = half_size(genome.aspect)
    anchors = genome.frame.centre + anchors[:, None]
    frames = motif_frames(group, half)
    apart = anchors - mapped(frames, 0j)
    repeats = in_plane(np.round(apart.real / half.real / 2 + 1j * apart.imag / half.imag / 2), half)
    anchor, motif = np.unravel_index(np.abs(apart - repeats).argmin(), apart.shape)
    within = mapped(np.linalg.inv(frames[motif]), points - repeats[anchor, motif])
    point = Phasor(np.abs(within.real) if group.motif_mirror else within.real, within.imag)
    return replace(genome.symmetry, pattern=None).fold(point, genome.aspect)


def _loss(weak: Pull, strong: Pull) -> float:
    """About how far the picture moves if `strong` takes over the work of `weak`."""
    apart = math.hypot(weak.x - strong.x, weak.y - strong.y, weak.radius - strong.radius)
    return math.hypot(weak.dx, weak.dy) * weak.radius * min(apart / strong.radius, 1)


def _fewer(pulls: list[Pull]) -> list[Pull]:
    weak, strong = min(
        permutations(range(len(pulls)), 2), key=lambda pair: _loss(pulls[pair[0]], pulls[pair[1]])
    )
    gone, kept = pulls[weak], pulls[strong]
    share = math.exp(-((math.hypot(gone.x - kept.x, gone.y - kept.y) / kept.radius) ** 2))
    share *= min(gone.radius / kept.radius, 1)
    steps = {name: getattr(kept, name) + share * getattr(gone, name) for name in ("dx", "dy", "dd")}
    merged = replace(kept, **steps)
    return [
        merged if index == strong else each for index, each in enumerate(pulls) if index != weak
    ]


def pulled(genome: Genome, start: complex, end: complex, reach: float = USUAL_REACH) -> Genome:
    """What was at `start` is now at `end`. All within about `reach` follows, as do its twins."""
    with np.errstate(all="ignore"):
        ends = np.array([start, end], complex)
        planes = np.array(_folded(genome, np.r_[ends, end + reach * _AROUND], ends), float)
        old, new, (x, y, _) = planes[:, 0], planes[:, 1], planes[:, 2:]
        around = float(np.hypot(x - new[0], y - new[1]).mean())
    dx, dy, dd = (old - new).tolist()
    radius = max(around, _REACH_PER_STEP * math.hypot(dx, dy))
    pulls = list(genome.pulls)
    pulls = _fewer(pulls) if len(pulls) == MOST_PULLS else pulls
    return genome.but(pulls=(Pull(new[0], new[1], dx, dy, dd, radius), *pulls))


def _covers(outer: Patch, inner: Patch) -> bool:
    return bool((abs(outer.within(inner.plane_at(_AROUND))) < 1.05).all())


def erased(genome: Genome, region: Region) -> Genome:
    """Whatever lay in the region, and in its twins, gives way to its surroundings."""
    left, top, right, bottom = region  # it may reach over the picture's edge
    if not (left < right and top < bottom):
        raise OptionError("the erased area must be left, top, right, bottom")
    patch = enclosing_patch(genome, Region(*region))
    others = (each for each in genome.patches if not _covers(patch, each))
    return genome.but(patches=(*others, patch))
