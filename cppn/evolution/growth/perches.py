"""Which genomes of a picture's tree could hold a new part, and how readily in each arrangement."""

import math
from typing import NamedTuple

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Arrangement
from cppn.evolution.growth.terrain import Footprint, Terrain, can_be_mapped
from cppn.evolution.options import Options
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import MOST_DEPTH
from cppn.rendering.scene.layout import is_cut

# A host's radius, where the picture's half-height is 1.
_SMALLEST_HOST, _AMPLE_HOST = 0.075, 0.4
_REPEATED_HOST = 0.25  # how readily a part of several copies gains parts, against a single one
_MOST_NESTING = 0.8  # all parts together, against the picture's own genome
_UNMIRRORED_PAIR = 1.5  # its odds
# Of the odds, for each part in that arrangement already.
_AGAIN, _ADRIFT_AGAIN, _ENDLESS_AGAIN = 0.7, 0.3, 0.15
_EMBLEM, _UNDER_AN_EMBLEM = 0.5, 0.1  # a size; and of the odds of bands
_ACROSS_A_MIRROR = 0.3  # likewise, since they would break it
_LOST_IN_A_CROWD = 8.0  # how much less likely scattered copies are on a busy ground


class Perch(NamedTuple):
    path: tree.Path
    terrain: Terrain
    scale: float
    """How large a step of its plane looks, where the picture's half-height is 1."""
    copies: int
    gain: float
    """How much of the picture a unit of its area makes, in all its copies that show."""


def _within(perch: Perch, wanted: tree.Path) -> list[Perch]:
    found = [perch]
    for index, footprint in enumerate(perch.terrain.footprints):
        part, path = footprint.part, (*perch.path, index)
        length = footprint.length * perch.scale
        is_free = not (part.held or part.hidden or is_cut(part)) and part.genome.is_figure
        is_large = length * math.sqrt(footprint.width) > _SMALLEST_HOST
        is_wanted = wanted[: len(path)] == path and length > 0
        has_room = len(path) < MOST_DEPTH and can_be_mapped(part.genome)
        if has_room and (is_wanted or (is_free and is_large)):
            terrain = Terrain(part.genome, keeps_frame=False, is_part=True)
            radius, shown = terrain.host.radius, perch.gain * perch.terrain.area_of(index)
            copies, gain = perch.copies * footprint.count, shown / (math.pi * radius**2)
            inner = Perch(path, terrain, length / radius, copies, gain)
            found += _within(inner, wanted)
    return found


def perches_of(genome: Genome, within: tree.Path, *, keeps_frame: bool) -> list[Perch]:
    """The genome at this path first, and then those within it."""
    if not can_be_mapped(genome):
        return []
    zoom = genome.frame.zoom
    root = Perch((), Terrain(genome, keeps_frame=keeps_frame), zoom, 1, zoom**2)
    return [each for each in _within(root, within) if each.path[: len(within)] == within]


def _is_an_emblem(footprint: Footprint) -> bool:
    """A large, round crowd of copies, which stands on nothing."""
    rule = footprint.part.rule
    is_round = rule.twins == "whole" and not (rule.is_rooted or rule.is_paired)
    return is_round and footprint.part.size > _EMBLEM


def _liking(perch: Perch, rule: Arrangement, options: Options) -> float:
    terrain, host = perch.terrain, perch.terrain.host
    if rule.cuts_figures and (perch.path or options.layout == "figure"):
        return 0.0
    if rule.is_paired and not host.is_mirrored:
        return _UNMIRRORED_PAIR if host.has_outline else 0.0
    again = _AGAIN if host.has_outline or rule.is_rooted else _ADRIFT_AGAIN
    again = _ENDLESS_AGAIN if rule.is_endless else again
    had = sum(each.part.rule is rule for each in terrain.footprints)
    odds = rule.odds.on(host) * again**had
    if not host.has_outline and (rule.is_rooted or rule.twins == "spread"):
        odds /= 1 + _LOST_IN_A_CROWD * terrain.busyness**2
    if rule.cuts_figures and any(map(_is_an_emblem, terrain.footprints)):
        odds *= _UNDER_AN_EMBLEM
    if rule.cuts_figures and host.is_mirrored and not host.has_outline:
        odds *= _ACROSS_A_MIRROR
    return float(odds)


def odds_of(perches: list[Perch], options: Options) -> dict[tuple[Perch, str], float]:
    """For each of them in each arrangement. The first's add up to 1."""
    shares = [
        min(each.scale * each.terrain.host.radius / _AMPLE_HOST, 1) ** 2
        * (1 if each.copies == 1 else _REPEATED_HOST)
        for each in perches[1:]
    ]
    excess = max(sum(shares) / _MOST_NESTING, 1)
    odds = {}
    for perch, share in zip(perches, [1, *(each / excess for each in shares)], strict=False):
        likings = {name: _liking(perch, rule, options) for name, rule in ARRANGEMENTS.items()}
        for name, liking in likings.items():
            odds[perch, name] = share * liking / sum(likings.values())
    return odds
