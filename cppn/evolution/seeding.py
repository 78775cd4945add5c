"""New pictures from nothing: fold the plane, warp it, grow a field on it, and give it a finish."""

import random
from dataclasses import replace
from functools import lru_cache

from cppn.evolution.draft import Draft
from cppn.evolution.finishes import any_finish
from cppn.evolution.options import Options
from cppn.model.activations import FUNCTIONS
from cppn.model.genome import Genome
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.symmetry import NONE, Symmetry
from cppn.palettes import random_palette

SOFT_EDGES = ("tanh", "bipolar_sigmoid")
WAVES = ("sin", "cos", "spike")
_PHASORS = ("twist", "cdbp", "harmonic", "mvn")


def random_symmetry(rng: random.Random, options: Options) -> Symmetry:
    """The chosen symmetry, or any that the enabled functions can build."""
    symmetry = options.chosen_symmetry()
    if symmetry is None:
        folds = rng.choice((2, 3, 3, 4, 5, 5, 6, 6, 7, 8, 9, 12))
        kinds = [NONE, Symmetry(mirror=True), Symmetry(folds), Symmetry(max(folds, 4), True)]
        symmetry = rng.choices(kinds, (5.2, 1.9, 1.8, 1.1))[0]
        if not {node.fn for node in symmetry.nodes.values()} <= options.functions:
            return NONE
    if symmetry.folds > 1 and not symmetry.mirror and "twist" in options.functions:
        return replace(symmetry, twist=rng.choice((0, -2, -1.25, -0.5, 0.5, 1.25, 2)))
    return symmetry


@lru_cache(maxsize=128)
def _bare(symmetry: Symmetry, options: Options) -> Draft:
    fold = Genome(tuple(symmetry.nodes.values()), symmetry.plane, "palette")
    draft = Draft(fold, options, random.Random(0))
    draft.nodes.clear()
    return draft


def _warped(draft: Draft, plane: Mix) -> Mix:
    """The plane, pushed sideways by a wave or bent by a phasor."""
    rng = draft.rng
    if rng.random() < 0.4 and not draft.options.functions.isdisjoint(_PHASORS):
        fn = draft.function(_PHASORS)
        bent = draft.grow(fn, plane, rng.uniform(0.7, 1.2))
        if fn in ("twist", "harmonic"):
            return {bent: 0.8}
        return summed(plane, {bent: rng.uniform(0.3, 0.8) * draft.direction()})
    across = draft.direction()
    wave = draft.grow(draft.function(WAVES), scaled(plane, 1 / across), rng.uniform(0.6, 1.4))
    if draft.is_phasor(wave):
        return summed(plane, {wave: 0.4 * across})
    return summed(plane, {wave: 1j * across * rng.uniform(0.2, 0.5)})


def _field(draft: Draft, plane: Mix) -> list[str]:
    """A few nodes that each see the plane, its radius or one another."""
    rng = draft.rng
    grown: list[str] = []
    for _ in range(rng.randint(3, 7)):
        fn = draft.function()
        phasor = FUNCTIONS[fn].phasor
        mix = scaled(plane, draft.direction() * rng.uniform(0.4, 1.6))
        if rng.random() < (0.8 if draft.symmetry.folds > 1 else 0.3):
            mix = summed(
                mix, scaled(draft.unit(draft.radius, phasor=phasor), rng.uniform(0.4, 1.4))
            )
        for name in rng.sample(grown, min(len(grown), rng.randint(1, 2))):
            mix = summed(mix, scaled(draft.unit(name, phasor=phasor), rng.uniform(0.3, 0.9)))
        grown.append(draft.grow(fn, mix, rng.uniform(0.6, 1.15)))
    return grown


def _output(draft: Draft, mix: Mix, deviation: float, mean: float = 0) -> str:
    fn = draft.function(SOFT_EDGES if draft.options.functions & {*SOFT_EDGES} else ["identity"])
    slope = {"bipolar_sigmoid": 2, "identity": 0.7}.get(fn, 1)
    return draft.add(fn, draft.fitted(mix, slope * deviation, slope * mean))


def seed_genome(rng: random.Random, options: Options) -> Genome:
    draft = _bare(random_symmetry(rng, options), options).copy(rng)
    plane = draft.plane
    if draft.symmetry == Symmetry(mirror=True) and "cos" in options.functions:
        x, y = plane  # an even curve takes the crease out of the mirror line
        plane = {draft.add("cos", {x: rng.uniform(1.4, 2.4) / max(options.aspect, 1)}): 0.9, y: 1j}
    for _ in range(rng.choice((0, 1, 2, 2, 3, 4) if draft.symmetry == NONE else (0, 0, 1, 2))):
        plane = _warped(draft, plane)
    grown = _field(draft, plane)

    parts = [scaled(draft.unit(name), rng.uniform(0.3, 1)) for name in grown[-3:]]
    # A broad slope under the detail makes a composition: somewhere light, and somewhere dark.
    if rng.random() < (0.85 if draft.symmetry.folds > 1 else 0.25):
        parts.append(scaled(draft.unit(draft.radius), rng.uniform(0.7, 1.8)))
    else:
        parts.append(scaled(plane, draft.direction() * rng.uniform(0.8, 2.6)))
    field = draft.fitted(summed(*parts), 1)
    if "identity" in options.functions:
        field = {draft.add("identity", field): 1}

    other = draft.unit(rng.choice(grown[-4:]))
    tone, shade = any_finish(draft, field, other) if rng.random() < 0.88 else ({}, {})
    shade = summed(shade, scaled(draft.unit(rng.choice(grown)), 0.15 if shade else 0.5))
    draft.outputs = [
        _output(draft, summed(field, tone), rng.uniform(0.6, 0.95), rng.gauss(-0.05, 0.2)),
        _output(draft, shade, rng.uniform(0.3, 0.55), -0.05),
        _output(draft, draft.unit(rng.choice(grown)), rng.uniform(0.05, 0.4)),
    ]
    draft.palette = options.palette or random_palette(rng)
    return draft.finish()
