"""Changes of colour and of a style's parameters, which leave the form as it is."""

import random

import numpy as np

from cppn.evolution.options import Options
from cppn.evolution.styling import locked_to, nudged_position, palette_for, random_position
from cppn.model.color import lab_to_hex
from cppn.model.editing import with_palette
from cppn.model.form import Level
from cppn.model.genome import Genome
from cppn.palettes.chance import is_muddy
from cppn.palettes.tones import in_same_tones
from cppn.styles.kit import ACCENTS, GROUND, Style

_HUE_TURN = 0.9  # in radians
_TONE_SHIFT = 0.6
_TRIES = 4
_PALETTES_OFFERED = 3
_TURBULENCES = (0.3, 0.8)
_STIRRED_ODDS, _STAYS_STIRRED_ODDS = 0.3, 0.3


def retuned(genome: Genome, rng: random.Random, amount: float) -> Genome:
    """Other marks in the same colours."""
    old = dict(genome.parameters)
    tunable = (each for each in genome.style.parameters if not each.recolors)
    return genome.with_parameters(
        **{p.name: nudged_position(rng, p, old[p.name], amount) for p in tunable}
    )


def new_turbulence(style: Style, rng: random.Random) -> float:
    is_stirred = style.suits_turbulence and rng.random() < _STIRRED_ODDS
    return round(rng.uniform(*_TURBULENCES), 2) if is_stirred else 0.0


def stirred_or_stilled(genome: Genome, rng: random.Random) -> Genome:
    """It gains turbulence, or has clearly more or less, or loses it."""
    old, (low, high) = genome.turbulence, _TURBULENCES
    if not old:
        return genome.but(turbulence=round(rng.uniform(low, high), 2))
    other = old + (high - low) * rng.uniform(0.5, 0.8) * (1 if old < (low + high) / 2 else -1)
    return genome.but(turbulence=round(other, 2) if rng.random() < _STAYS_STIRRED_ODDS else 0)


def with_more_contours(genome: Genome, factor: float) -> Genome:
    old = dict(genome.parameters)
    counted = (each for each in genome.style.parameters if each.per_detail)
    values = {each: each.low + old[each.name] * (each.high - each.low) for each in counted}
    return genome.with_parameters(
        **{p.name: p.position(value * factor) for p, value in values.items()}
    )


def rearranged(genome: Genome, rng: random.Random, options: Options) -> Genome:
    """The same palette, with its colours in other places."""
    positions = {p.name: random_position(rng, p) for p in genome.style.parameters if p.recolors}
    genome = genome.with_parameters(**positions)
    if genome.style.blends:  # the palette runs the other way, or leans to one end
        (gain, offset), sign = genome.levels[0], rng.choice((-1, 1))
        lean = rng.uniform(-_TONE_SHIFT, _TONE_SHIFT)
        if options.palette is not None:
            genome = genome.but(
                levels=(Level(sign * gain, sign * offset + lean), *genome.levels[1:])
            )
        else:
            genome = genome.but(palette=genome.palette.reversed())
    return locked_to(genome, options.palette) if options.palette else genome


def with_new_palette(genome: Genome, rng: random.Random, options: Options) -> Genome:
    """A whole new one, since halfway between two is grey. What was light stays light."""
    offered = [palette_for(rng, genome.style, options) for _ in range(_PALETTES_OFFERED)]
    genome = in_same_tones(genome, offered, rng)
    free = (p for p in genome.style.parameters if p.recolors and p not in (GROUND, ACCENTS))
    return genome.with_parameters(**{p.name: random_position(rng, p) for p in free})


def with_turned_hues(genome: Genome, rng: random.Random, amount: float) -> Genome:
    """All hues turn, or the two ends of the palette go different ways, but never into mud."""
    palette = genome.palette
    for _ in range(_TRIES):
        first, last = (rng.gauss(0, _HUE_TURN * amount) for _ in range(2))
        angles = np.linspace(first, last, len(palette.stops))
        hues = (palette.lab[:, 1] + 1j * palette.lab[:, 2]) * np.exp(1j * angles)
        turned = palette.recolored(
            lab_to_hex(np.column_stack([palette.lab[:, 0], hues.real, hues.imag]))
        )
        if not is_muddy(turned):
            return with_palette(genome, turned)
    return genome
