"""New forms from nothing: fold the plane, warp it, grow nodes on it, and sum them into fields."""

import random
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cppn.evolution.drafting.draft import PLANE, Draft
from cppn.evolution.odds import chosen
from cppn.evolution.options import Options
from cppn.model.activations import FUNCTIONS
from cppn.model.genome import Genome
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.symmetry import NONE, Symmetry

WAVES = ("sin", "cos", "spike")
_BENDS = ("twist", "cdbp", "harmonic")


class _Character(NamedTuple):
    """A kind of form. Drawing each form's nodes from one kind keeps it from being a jumble."""

    functions: Collection[str]
    warps: tuple[int, ...]
    """How often the plane is bent, as a list to choose from."""
    horizon: float = 0.0
    """How strongly the fields run from top to bottom."""


_SMOOTH = (
    "sin",
    "cos",
    "tanh",
    "bipolar_sigmoid",
    "gaussian",
    "bipolar_gaussian",
    "product",
    "spot",
)
_CHARACTERS = {
    _Character((*_SMOOTH, "cdbp", "twist"), (1, 2, 2, 3)): 3.2,
    _Character(("gaussian", "bipolar_gaussian", "spot", "sin", "cdbp"), (0, 1, 1)): 1.2,
    _Character(("twist", "cdbp", "harmonic", "mvn", "sin", "product"), (0, 1, 2)): 1.6,
    _Character(("ramp", "step", "spike", "abs", "inverse", "mvn", "tan"), (0, 0, 1)): 1.4,
    _Character((*_SMOOTH, "abs", "spike"), (1, 2), horizon=2.6): 0.9,
    _Character(tuple(FUNCTIONS), (0, 1, 2)): 2.2,
}
# By folds (0 for any number above 1) and mirror. Most forms are free, since symmetry tires.
_SYMMETRY_ODDS = {(1, False): 5.6, (1, True): 2.0, (0, False): 0.9, (0, True): 0.7}
_FIGURE_SYMMETRY_ODDS = {(1, False): 3.0, (1, True): 3.2, (0, False): 1.9, (0, True): 1.9}
_MARKS_SYMMETRY_ODDS = {(1, False): 8.0, (1, True): 1.2, (0, False): 0.6, (0, True): 0.2}
_FOLDS = (2, 3, 3, 4, 5, 5, 6, 6, 7, 8)
_MOTIF_FOLDS = (1, 1, 1, 5, 5, 7)  # no lattice has these, so they add nothing to the group
_TWISTS = (0, -2, -1.25, -0.6, 0.6, 1.25, 2)
_SOFTNESSES = (0, 0.15, 0.3, 0.3)

_NODE_COUNTS = (4, 7)
_PHASOR_BEND_ODDS = 0.35
_BEND_GAINS, _BEND_REACH = (0.7, 1.2), (0.3, 0.8)
_WAVE_GAINS, _WAVE_REACH = (0.7, 1.5), (0.2, 0.5)
_NODE_GAINS = (0.65, 1.2)
_PLANE_WEIGHTS, _RADIUS_WEIGHTS, _NODE_WEIGHTS = (0.4, 1.6), (0.4, 1.4), (0.3, 0.9)
_RADIUS_ODDS, _ROSETTE_RADIUS_ODDS = 0.3, 0.85  # without its radius, a rosette is only spokes
_SLOPE_WEIGHTS = (0.2, 1.3)
_PARTS_IN_A_FIELD = 3


def random_symmetry(
    rng: random.Random, options: Options, *, figure: bool = False, marks: bool = False
) -> Symmetry:
    """The chosen symmetry or any, with a twist or a softness of its own."""
    symmetry = options.chosen_symmetry()
    if symmetry is None:
        odds = _FIGURE_SYMMETRY_ODDS if figure else _SYMMETRY_ODDS
        odds = _MARKS_SYMMETRY_ODDS if marks and not figure else odds
        folds, mirror = chosen(odds, rng)
        symmetry = Symmetry(folds or max(rng.choice(_FOLDS), 3 if mirror else 2), mirror)
    if figure and symmetry.group and not symmetry.group.motif_mirror:
        symmetry = replace(symmetry, folds=rng.choice(_MOTIF_FOLDS))
    if symmetry.mirror:
        return replace(symmetry, softness=rng.choice(_SOFTNESSES))
    return replace(symmetry, twist=rng.choice(_TWISTS)) if symmetry.folds > 1 else symmetry


@lru_cache(maxsize=128)
def _bare(symmetry: Symmetry, aspect: float, options: Options) -> Draft:
    empty = Genome((), ("x", "y", "d"), symmetry=symmetry, aspect=aspect)
    return Draft(empty, options, random.Random(0))


def blank_draft(symmetry: Symmetry, aspect: float, options: Options, rng: random.Random) -> Draft:
    return _bare(symmetry, aspect, options).copy(rng)


def _warped(draft: Draft, plane: Mix) -> Mix:
    """The plane, bent by a phasor or pushed sideways by a wave."""
    rng = draft.rng
    if rng.random() < _PHASOR_BEND_ODDS and not draft.options.functions.isdisjoint(_BENDS):
        bent = draft.grow(fn := draft.function(_BENDS), plane, rng.uniform(*_BEND_GAINS))
        if fn != "cdbp":
            return {bent: 0.8}
        return summed(plane, {bent: rng.uniform(*_BEND_REACH) * draft.direction()})
    across = draft.direction()
    wave = draft.grow(draft.function(WAVES), scaled(plane, 1 / across), rng.uniform(*_WAVE_GAINS))
    return summed(plane, {wave: 1j * across * rng.uniform(*_WAVE_REACH)})


def _sees_radius(draft: Draft) -> bool:
    return draft.rng.random() < (_ROSETTE_RADIUS_ODDS if draft.symmetry.folds > 1 else _RADIUS_ODDS)


def _grown(draft: Draft, plane: Mix, functions: Collection[str]) -> list[str]:
    """A few nodes that each see the plane, its radius or one another."""
    rng = draft.rng
    grown: list[str] = []
    for _ in range(rng.randint(*_NODE_COUNTS)):
        fn = draft.function(functions)
        phasor = FUNCTIONS[fn].phasor
        parts = [scaled(plane, draft.direction() * rng.uniform(*_PLANE_WEIGHTS))]
        if _sees_radius(draft):
            parts.append(scaled(draft.unit("d", phasor=phasor), rng.uniform(*_RADIUS_WEIGHTS)))
        for name in rng.sample(grown, min(len(grown), rng.randint(0, 2))):
            parts.append(scaled(draft.unit(name, phasor=phasor), rng.uniform(*_NODE_WEIGHTS)))
        grown.append(draft.grow(fn, summed(*parts), rng.uniform(*_NODE_GAINS)))
    return grown


def new_field(draft: Draft, sources: list[str], plane: Mix = PLANE, horizon: float = 0.0) -> str:
    """A sum of some of these signals, over a broad slope that makes a composition of them."""
    rng = draft.rng
    taken = rng.sample(sources, min(len(sources), _PARTS_IN_A_FIELD))
    parts = [scaled(draft.unit(name), rng.uniform(*_NODE_WEIGHTS)) for name in taken]
    slope = draft.unit("d") if _sees_radius(draft) else scaled(plane, draft.direction())
    parts.append(scaled(slope, rng.uniform(*_SLOPE_WEIGHTS)))
    return draft.gather([*parts, {"y": horizon}])


def new_form(rng: random.Random, options: Options, symmetry: Symmetry, *, scattered: bool) -> Draft:
    aspect = symmetry.aspect_for(options.aspect)
    if scattered:  # a motif is grown on a plane of its own
        draft = blank_draft(replace(symmetry, pattern=None), 1.0, options, rng)
        draft.symmetry, draft.base = symmetry, draft.base.but(aspect=aspect)
    else:
        draft = blank_draft(symmetry, aspect, options, rng)
    character, plane = chosen(_CHARACTERS, rng), PLANE
    for _ in range(rng.choice(character.warps) // (1 if symmetry == NONE else 2)):
        plane = _warped(draft, plane)
    grown = _grown(draft, plane, character.functions)
    horizon = character.horizon * draft.sign()
    if symmetry.folds > 1:
        horizon = 0
    draft.outputs = [
        new_field(draft, grown[-_PARTS_IN_A_FIELD:], plane, horizon),
        new_field(draft, grown, plane),
        new_field(draft, grown, plane),
    ]
    return draft
