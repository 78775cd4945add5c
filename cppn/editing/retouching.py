"""Changes made by touching the picture. Places are u + iv, as the canvas shows them."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import permutations

import numpy as np

from cppn.arrangements.kit import Points
from cppn.editing.placing import anchor_of, dragged
from cppn.errors import OptionError
from cppn.evolution.options import Region
from cppn.evolution.regions import centre_and_reach, enclosing_patch, region_about
from cppn.maths import Phasor
from cppn.model import tree
from cppn.model.form import MOST_PULLS, Patch, Pull
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.symmetry import Plane
from cppn.model.twins import mapped, motif_frames, repeats_to
from cppn.model.view import half_size
from cppn.rendering.picture import fold_at
from cppn.rendering.scene.picking import Copy, copy_near, copy_under

USUAL_REACH = 0.35
_REACH_PER_STEP = 1.25  # a pull that is narrower for its length folds the picture over
_WIDEST_IN_A_COPY = 0.6
_LEAST_CARRIED = 0.01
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
    repeats = repeats_to(apart, half)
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


def _with_pull(genome: Genome, start: complex, end: complex, reach: float) -> Genome:
    """Its areas are pulled with it."""
    areas = (replace(a, genome=_with_pull(a.genome, start, end, reach)) for a in genome.areas)
    genome = genome.but(areas=tuple(areas))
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


def _in_copy(genome: Genome, copy: Copy, *places: complex) -> list[complex]:
    """Where these are on the canvas of the copy's own genome."""
    frame = tree.genome_at(genome, copy.path).frame
    points = mapped(
        np.linalg.pinv(copy.map), genome.frame.centre + np.array(places) * genome.frame.axis
    )
    return list(((points - frame.centre) / frame.axis).tolist())


def _carried(genome: Genome, start: complex, end: complex, reach: float) -> tuple[Part, ...]:
    """Parts that stand near go along. Those that read the host follow it by themselves."""
    parts = []
    for index, part in enumerate(genome.parts):
        follows = part.held or part.rule.clings or part.rule.twins == "spread"
        if not follows and (copy := copy_near(genome, (index,), start)):
            share = math.exp(-((abs(anchor_of(genome, copy) - start) / reach) ** 2))
            if share > _LEAST_CARRIED:
                part = dragged(genome, copy, start, start + share * (end - start)).parts[index]
        parts.append(part)
    return tuple(parts)


def pulled(genome: Genome, start: complex, end: complex, reach: float = USUAL_REACH) -> Genome:
    """What was at `start` is now at `end`. All within about `reach` follows, as do its twins.

    On a part, each of its copies is such a twin. One that is too small to stretch so far moves.
    """
    copy = copy_under(genome, start)
    if copy is None:
        return _with_pull(genome, start, end, reach).but(parts=_carried(genome, start, end, reach))
    if abs(end - start) / genome.frame.zoom > copy.radius:
        return dragged(genome, copy, start, end)
    own_start, own_end, beside = _in_copy(genome, copy, start, end, end + reach)
    own_reach = min(abs(beside - own_end), _WIDEST_IN_A_COPY)
    return tree.changed_at(
        genome, copy.path, lambda own: _with_pull(own, own_start, own_end, own_reach)
    )


def _covers(outer: Patch, inner: Patch) -> bool:
    with np.errstate(all="ignore"):
        return bool((abs(outer.within(inner.plane_at(_AROUND))) < 1.05).all())


def erased(genome: Genome, region: Region, *, whole: bool = True) -> Genome:
    """Whatever lay in the region, and in its twins, gives way to its surroundings.

    With `whole`, a streak that runs through its middle goes instead, from end to end.
    """
    left, top, right, bottom = region  # it may reach over the picture's edge
    if not (left < right and top < bottom):
        raise OptionError("the erased area must be left, top, right, bottom")
    centre, reach = centre_and_reach(genome, Region(*region))
    copy = copy_under(genome, centre)
    if copy and reach / genome.frame.zoom < copy.radius:
        own_centre, beside = _in_copy(genome, copy, centre, centre + reach)
        own = tree.genome_at(genome, copy.path)
        region = region_about(own, own_centre, max(abs(beside - own_centre), 1e-4))
        return tree.changed_at(genome, copy.path, lambda _: _without(own, region, whole))
    return _without(genome, Region(*region), whole)


def _without(genome: Genome, region: Region, whole: bool) -> Genome:
    if whole:
        from cppn.editing.streaks import streaks_at  # SciPy is slow to import

        for streak in streaks_at(genome, *centre_and_reach(genome, region)):
            if streak.is_gone_from(tried := _with_patches(genome, streak.links)):
                return tried
    return _with_patches(genome, lambda each: [enclosing_patch(each, region)])


def _with_patches(genome: Genome, patches_for: Callable[[Genome], list[Patch]]) -> Genome:
    """Its areas get them too. An old patch that a new one covers is dropped."""
    areas = (replace(a, genome=_with_patches(a.genome, patches_for)) for a in genome.areas)
    genome, new = genome.but(areas=tuple(areas)), patches_for(genome)
    others = (old for old in genome.patches if not any(_covers(each, old) for each in new))
    return genome.but(patches=(*others, *new))
