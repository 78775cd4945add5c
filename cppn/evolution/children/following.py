"""Shares a grid's tiles among the kinds of child, by the options and by what was picked."""

import math
from typing import NamedTuple

import numpy as np

from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import Options
from cppn.model import tree
from cppn.model.genome import Genome

# At strengths 0, ½ and 1.
_STRENGTHS = (0.0, 0.5, 1.0)
_SUBTLEST, _WILDEST = (0.1, 0.34, 0.8), (0.22, 0.92, 1.3)  # distances of form
_GROWN = (0.0, 0.26, 0.3)
_RECOLORED, _RESTYLED, _RECOMPOSED = (0.0, 0.1, 0.18), (0.0, 0.07, 0.18), (0.0, 0.03, 0.13)
_STIRRED, _STILLED = 0.03, 0.1
_HUSHED, _AWAKENED = 0.09, 0.05
_DIN_CROWDING = 1.5
_BOLDER_EACH_ROUND = 1.3

_GROWTH_BY_DETAIL = {"simpler": 0.3, "same": 1.0, "busier": 1.3}
_LOSS_BY_DETAIL = {"simpler": 3.0, "same": 1.0, "busier": 0.4}
# By how many parts a picture has. Under blind picks, it then hovers about a handful.
_PART_COUNTS = (0, 1, 3, 6, 10, 20)
_GROWTH_BY_PARTS = (1.0, 1.15, 1.1, 0.9, 0.75, 0.6)
_LOST_BY_PARTS = (0.0, 0.05, 0.08, 0.13, 0.18, 0.2)
_SETTLED = 8  # parts
_GROWTH_OF_DRAWINGS = 0.5

_AFTER_GROWTH, _AFTER_LOSS = 1.5, 0.6  # times the usual growth
_STEPS, _FINENESSES = (0.0, 0.3, 0.55, 0.9), (0.42, 0.5, 1.0, 1.1)  # the last step's distance
_LOOK_TO_FORM = 4.0  # a step's distance of form, for each unit between thumbnails
_CLEARLY_RICHER = 0.1  # in detail, as a logarithm
_FOLLOWED_DETAIL = 0.5  # the share of the last step in detail that is taken again


def at_strength(strength: float, values: tuple[float, float, float]) -> float:
    return float(np.interp(strength, _STRENGTHS, values))


def count_of_parts(genome: Genome) -> int:
    return sum(1 for _ in tree.shown_parts(genome))


class Lean(NamedTuple):
    """What the last pick says of the next."""

    growth: float = 1.0
    """Times the usual share of children that gain a part."""
    step: float = 1.0
    """Times the usual distances."""
    detail: float = 0.0
    """Towards a richer network, as a logarithm."""


def lean_from(earlier: Genome | None, pick: Genome) -> Lean:
    """`earlier` is what the pick was bred from."""
    if earlier is None:
        return Lean()
    if gained := count_of_parts(pick) - count_of_parts(earlier):
        return Lean(growth=_AFTER_GROWTH if gained > 0 else _AFTER_LOSS)
    is_comparable = pick.aspect == earlier.aspect and len(pick.outputs) == len(earlier.outputs)
    if not is_comparable or (pick.mode, pick.palette) != (earlier.mode, earlier.palette):
        return Lean()
    before, after = Probe(earlier), Probe(pick)
    step = after.distance(before)
    if pick.nodes == earlier.nodes:  # a part has changed, or the ground has
        step += _LOOK_TO_FORM * Candidate(pick).distance(Candidate(earlier))
    fineness = float(np.interp(step, _STEPS, _FINENESSES))
    richer = math.log(after.detail / before.detail)
    has_grown = pick.live_count > earlier.live_count and richer > _CLEARLY_RICHER
    return Lean(min(fineness, 1), fineness, _FOLLOWED_DETAIL * richer if has_grown else 0.0)


class Shares(NamedTuple):
    """Of a parent's tiles. The rest vary one of its parts, or its own network."""

    grown: float
    lost: float
    recolored: float
    restyled: float
    recomposed: float
    stirred: float
    """Those that gain or lose turbulence."""
    hushed: float
    """Those whose own network falls quiet behind their parts."""


def _stirred(genome: Genome) -> float:
    if genome.turbulence:
        return _STILLED
    if genome.is_bare:
        return 0.0
    return _STIRRED if genome.style.suits_turbulence else _STIRRED / 3


def readiness_to_grow(genome: Genome, options: Options) -> float:
    """From 0 to 1. A drawing is its user's, and gains parts less often or not at all."""
    if not genome.has_drawing:
        return 1.0
    return 0.0 if options.outline == "hold" else _GROWTH_OF_DRAWINGS


def shares_for(genome: Genome, options: Options, lean: Lean, din: float) -> Shares:
    """`din` is from 0 to 1, for a loud ground, which leaves room for fewer parts."""
    strength, daring = options.strength, min(4 * options.strength, 1)
    crowd = count_of_parts(genome) * (1 + _DIN_CROWDING * din)
    grown = at_strength(strength, _GROWN) * float(np.interp(crowd, _PART_COUNTS, _GROWTH_BY_PARTS))
    grown *= lean.growth * _GROWTH_BY_DETAIL[options.detail]
    grown *= readiness_to_grow(genome, options)
    lost = float(np.interp(crowd, _PART_COUNTS, _LOST_BY_PARTS)) * _LOSS_BY_DETAIL[options.detail]
    surprises = (at_strength(strength, each) for each in (_RECOLORED, _RESTYLED, _RECOMPOSED))
    # Someone who has picked many parts has settled on a look, and each new one redraws them all.
    unsettled = min(lean.step, _SETTLED / max(count_of_parts(genome), _SETTLED))
    recolored, restyled, recomposed = (each * unsettled for each in surprises)
    hushed = _AWAKENED if genome.is_bare else _HUSHED * din**2
    if options.layout in ("full", "figure") or genome.has_drawing:
        hushed = 0
    stirred = _stirred(genome)
    return Shares(
        grown, daring * lost, recolored, restyled, recomposed, daring * stirred, daring * hushed
    )


def distances_for(strength: float, count: int, effort: int = 0, step: float = 1.0) -> list[float]:
    """Of form, from the subtlest child to the wildest. Finer steps still end in a bold one."""
    subtlest, wildest = (at_strength(strength, ends) for ends in (_SUBTLEST, _WILDEST))
    shares = np.linspace(0, 1, count) if count > 1 else np.full(count, 0.5)
    subtlest = max(subtlest * step, _SUBTLEST[0])
    distances = subtlest * (wildest * step**0.3 / subtlest) ** (shares ** (1 / min(step, 1) ** 0.7))
    return list((distances * _BOLDER_EACH_ROUND**effort).tolist())
