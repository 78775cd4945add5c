"""Finds a place for a new part where it shows, belongs to its host, and buries nothing."""

import math
import random
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from cppn.arrangements.kit import Arrangement, Lies
from cppn.evolution.growth import growing
from cppn.evolution.growth.framing import is_scenery
from cppn.evolution.growth.perches import Perch
from cppn.evolution.growth.terrain import Footprint, Terrain
from cppn.evolution.options import Options, Region
from cppn.evolution.regions import centre_and_sides
from cppn.model.genome import Genome
from cppn.model.parts import Part, size_in_range

_STAND_IN = growing.as_figure(Genome((), ("x", "y", "d"), "inks"))
_SUGGESTIONS, _PLACINGS = 12, 6
_FLAWLESS, _HOPELESS = 0.05, 0.7
_SMALLEST_COPY = 0.022  # from its centre to its top, where the whole picture's is 1
_LEAST_SHOWN = 0.06  # an area, where a square picture's is 4
_MOST_COPIES = 1500
_CLEAR_STEMS, _LOWEST_STEMS = 0.55, 35  # see `Backdrop.contrasts`; and how many are looked at
_LARGEST_SPOT, _NEAR_FEATURE = 0.4, 0.22  # in the host's radii
_SHARED_ROOT_ODDS = 0.45
# Against the part whose root it shares.
_INNER_SIZES, _OUTER_SIZE, _COMPANION_SIZES = (0.25, 0.55), 1.35, (0.6, 0.95)
_INNER_ODDS = 0.7
_IN_A_REGION = (0.5, 0.72)  # of its shorter radius


class Placing(NamedTuple):
    flaws: float
    footprint: Footprint
    """Its part has a stand-in for a motif."""
    position: int
    """Among the host's parts."""


def _on_a_feature(terrain: Terrain, part: Part) -> Part:
    host = terrain.host
    if not len(host.features):
        return part
    apart = np.abs(host.features - host.site(part).anchor)
    step = complex(host.features[apart.argmin()]) - host.centre
    meets_its_twin = part.rule.is_paired and abs(step.real) < part.size * host.radius
    if apart.min() > _NEAR_FEATURE * host.radius or meets_its_twin:
        return part
    step = 1j * step.imag if host.is_mirrored and not part.x else step
    return part.at(step / host.unit(step, clings=part.rule.clings))


def _at_a_shared_root(terrain: Terrain, part: Part, rng: random.Random) -> Part:
    """Rings share a heart, and stems a foot."""
    rule, others = part.rule, (each.part for each in terrain.footprints)
    roots = [p for p in others if p.rule.is_rooted == rule.is_rooted and not p.rule.is_endless]
    if not roots or rule.is_paired or rng.random() > _SHARED_ROOT_ODDS:
        return part
    if rule.is_rooted:
        share = rng.uniform(*_COMPANION_SIZES)
    else:
        share = rng.uniform(*_INNER_SIZES) if rng.random() < _INNER_ODDS else _OUTER_SIZE
    other = rng.choice(roots)
    return replace(part.at(other.place), size=size_in_range(share * other.size))


def _suggested(perch: Perch, rule: Arrangement, rng: random.Random) -> Part:
    terrain, host, alone = perch.terrain, perch.terrain.host, perch.terrain.alone
    part = growing.new_part(alone, _STAND_IN, rule, rng, is_root=not perch.path, host=host)
    if alone.symmetry.pattern or rule.is_endless or host.folds > 1:
        return part
    is_spot = part.lies == "before" and part.size < _LARGEST_SPOT and not rule.is_rooted
    if is_spot and not alone.is_bare:
        part = _on_a_feature(terrain, part)
    return part if host.has_outline else _at_a_shared_root(terrain, part, rng)


def _floats_free(terrain: Terrain, part: Part) -> bool:
    if terrain.host.has_outline or part.rule.is_rooted or part.rule.is_endless:
        return False
    others = (each.part for each in terrain.footprints if not each.part.rule.is_endless)
    return not any(other.place == part.place and other.size > part.size for other in others)


def _has_clear_stems(picture: Genome, terrain: Terrain, footprint: Footprint) -> bool:
    """They are always in the picture's main ink."""
    if (stems := footprint.copies.stems) is None:
        return True
    backdrop = terrain.backdrop_at(stems.centre[:_LOWEST_STEMS])
    return bool(backdrop.contrasts(picture.palette.lab[[picture.ink_stops[1]]]) > _CLEAR_STEMS)


def _judged(picture: Genome, perch: Perch, part: Part, options: Options) -> Placing:
    terrain, last = perch.terrain, len(perch.terrain.footprints)
    footprint = Footprint(terrain.host, part)
    is_dust = footprint.length * perch.scale < (0 if options.path else _SMALLEST_COPY)
    is_out_of_place = options.layout == "figure" and is_scenery(part)
    if is_dust or is_out_of_place or not 0 < perch.copies * footprint.count <= _MOST_COPIES:
        return Placing(math.inf, footprint, last)
    if terrain.alone.symmetry.pattern:  # its parts are everywhere, so only drawing can tell
        return Placing(0.0, footprint, last)
    if not _has_clear_stems(picture, terrain, footprint):
        return Placing(math.inf, footprint, last)

    def placed(position: int) -> tuple[Placing, float]:
        flaws, area = terrain.judge(footprint, position)
        shown = area * perch.gain / _LEAST_SHOWN
        faintness = 0 if options.path else max(1 - shown, 0)  # it is then seen in a close-up
        return Placing(flaws + faintness, footprint, position), area

    (over, area_over), (under, area_under) = placed(last), placed(0)
    has_horizon = any(each.part.rule.cuts_figures for each in terrain.footprints)
    if area_under == area_over and not (has_horizon and _floats_free(terrain, part)):
        return over
    # What floats free lies under the rest, so that it does not look pasted on.
    is_ground = part.rule.cuts_figures and any(f.part.rule.is_rooted for f in terrain.footprints)
    if is_ground or _floats_free(terrain, part) or (is_scenery(part) and terrain.host.has_outline):
        return under
    can_go_under = part.lies == "behind" or part.rule.is_endless
    return under if can_go_under and under.flaws < over.flaws else over


def placing_on(
    picture: Genome,
    perch: Perch,
    rule: Arrangement,
    options: Options,
    rng: random.Random,
    lies: Lies | None = None,
) -> Placing | None:
    """The first that has nothing wrong with it, since the very safest would be the dullest."""
    suggested = (_suggested(perch, rule, rng) for _ in range(_SUGGESTIONS))
    tried = []
    for part in islice((each for each in suggested if lies in (None, each.lies)), _PLACINGS):
        tried.append(_judged(picture, perch, part, options))
        if tried[-1].flaws < _FLAWLESS:
            break
    hopeful = (each for each in tried if each.flaws < _HOPELESS)
    return min(hopeful, key=lambda each: each.flaws, default=None)


def placing_in(
    picture: Genome, perch: Perch, rule: Arrangement, region: Region, rng: random.Random
) -> Placing | None:
    """Over all else in a marked area. None for an arrangement that would not keep to it."""
    if rule.twins == "spread" or rule.is_endless or rule.clings or rule.is_rooted:
        return None
    host, (centre, sides) = perch.terrain.host, centre_and_sides(picture, region)
    size = rng.uniform(*_IN_A_REGION) * min(sides.real, sides.imag) / perch.scale / host.radius
    part = replace(_suggested(perch, rule, rng), size=size_in_range(size), lies="before")
    part = part.at((picture.frame.point(centre) - host.centre) / host.radius)
    return Placing(0.0, Footprint(host, part), len(picture.parts))
