"""Exactly the same shapes in other inks."""

import math
import random
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from cppn.errors import require_range
from cppn.evolution.breeding import fresh_palette, generator
from cppn.evolution.curation import Shortlist
from cppn.evolution.options import DEFAULTS, MAX_COUNT
from cppn.evolution.scoring import Candidate
from cppn.evolution.styling import random_position
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.color import Palette, hex_to_srgb, srgb_to_lab
from cppn.model.editing import with_palette
from cppn.model.genome import Genome
from cppn.model.inks import roles
from cppn.palettes import random_palette
from cppn.rendering import Pixels, Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.layout import inkset_of
from cppn.rendering.scene.lowering import lower
from cppn.rendering.scene.picking import mask_of
from cppn.styles.kit import ACCENTS, GROUND

_TRIES_PER_TILE = 8
_COMPARED_SIDE = 64
_EDGES_LOST = 0.12  # a part and its host may come to share an ink where they meet
_SAME_COLOR, _MOST_SUNK = 0.1, 0.15
_GROUND_COST = 10  # for a part that was solid and is now see-through, or the other way


def _with_count(palette: Palette, count: int, rng: random.Random) -> Palette:
    """A style deals its shapes out among its inks, so there must be as many as there were."""
    colors = [palette.colors[stop] for stop in roles(palette, "any", 0, rng.randrange(6))][:count]
    while len(colors) < count:
        others = random_palette(rng, flat=True)
        apart = np.linalg.norm(others.lab[:, None] - srgb_to_lab(hex_to_srgb(colors)), axis=2)
        colors = list(dict.fromkeys([*colors, others.colors[apart.min(axis=1).argmax()]]))
    ground = colors[0]
    colors.sort(key=lambda color: srgb_to_lab(hex_to_srgb([color]))[0, 0])
    return replace(Palette.even(colors), ground=ground)


@lru_cache(maxsize=2)
def _edges(genome: Genome) -> Pixels:
    """Where one ink meets another. A style that deals by lightness may give two shapes one ink."""
    raster = Raster(_COMPARED_SIDE, _COMPARED_SIDE, aspect=genome.aspect)
    return np.asarray(np.diff(draw_rows(Inking(genome).labels(), raster, 0, _COMPARED_SIDE)) != 0)


def _sunk_into_the_ground(genome: Genome, masks: list[Pixels]) -> Pixels:
    """For each part, the share of it that has the colour of the picture's ground."""
    if not masks:
        return np.zeros(0)
    raster = Raster(_COMPARED_SIDE, _COMPARED_SIDE, aspect=genome.aspect)
    pixels = draw_rows(lower(genome), raster, 0, _COMPARED_SIDE) / 255
    ground = hex_to_srgb([genome.palette.colors[genome.ink_stops[0]]])
    is_ground = np.abs(pixels - ground).max(axis=2) < _SAME_COLOR
    return np.array([is_ground[mask].sum() / max(mask.sum(), 1) for mask in masks])


def _in_the_same_roles(recolored: Genome, original: Genome) -> Genome:
    """Each part takes its inks as nearly as it can from the same places among the picture's."""
    for path, part in tree.walk(original):
        wanted = inkset_of(part.genome, original.ink_stops).numbers
        own = tree.genome_at(recolored, path)
        choices = [each for each in (GROUND, ACCENTS) if each in own.style.parameters]
        best, fewest = own, math.inf
        for values in product(*(range(len(each.odds)) for each in choices)):
            positions = {r.name: r.position(v) for r, v in zip(choices, values, strict=True)}
            choice = own.with_parameters(**positions)
            numbers = inkset_of(choice, recolored.ink_stops).numbers
            misses = [ours != theirs for ours, theirs in zip(numbers, wanted, strict=False)]
            is_as_solid = (numbers[0] == 0) == (wanted[0] == 0)
            if (cost := sum(misses) + (0 if is_as_solid else _GROUND_COST)) < fewest:
                best, fewest = choice, cost
        recolored = tree.with_part_at(recolored, path, replace(part, genome=best))
    return recolored


def colorways(genome: Genome, count: int = 20, *, seed: int | None = None) -> list[Genome]:
    require_range("count", count, 1, MAX_COUNT)
    rng, used, style = generator(seed, [genome]), {genome.palette}, genome.style
    shortlist = Shortlist(count, [Candidate(genome)])
    is_flat = MEDIA["print"].can_take(genome)
    allowed = _EDGES_LOST * _edges(genome).mean() if is_flat and genome.parts else 0
    raster = Raster(_COMPARED_SIDE, _COMPARED_SIDE, aspect=genome.aspect)
    masks = [mask_of(genome, path, raster) for path, _ in tree.shown_parts(genome)]
    sunk_before = _sunk_into_the_ground(genome, masks)
    nearly: dict[Genome, float] = {}
    for _ in range(_TRIES_PER_TILE * count):
        if not shortlist.missing:
            break
        palette = fresh_palette(rng, style, DEFAULTS, used)
        if style.uses_palette and not style.blends:
            palette = _with_count(palette, len(genome.ink_stops), rng)
        choices = {
            p.name: random_position(rng, p) for p in (GROUND, ACCENTS) if p in style.parameters
        }
        other = _in_the_same_roles(with_palette(genome, palette).with_parameters(**choices), genome)
        lost = (_edges(other) != _edges(genome)).mean() if is_flat else 0
        sunk = max(_sunk_into_the_ground(other, masks) - sunk_before, default=0)
        if lost <= allowed and sunk <= _MOST_SUNK:
            shortlist.offer(Candidate(other))
        elif genome.parts:
            nearly[other] = lost + max(sunk, 0)
    for other in sorted(nearly, key=nearly.__getitem__):
        if shortlist.missing:
            shortlist.offer(Candidate(other))
    shortlist.fill_up(Candidate(genome))
    return [each.genome for each in shortlist.chosen]
