"""Exactly the same shapes in other inks."""

import random

import numpy as np

from cppn.errors import require_range
from cppn.evolution.chance import fresh_palette, generator
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import DEFAULTS, MAX_COUNT
from cppn.model import tree
from cppn.model.color import Palette, hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.model.inks import roles
from cppn.palettes import random_palette
from cppn.palettes.tones import in_same_tones, likeness
from cppn.rendering import Pixels, Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import lower
from cppn.rendering.scene.picking import mask_of

_TRIES_PER_TILE = 8
_MOST_SPARE_TRIES = 140  # a style may suit fewer palettes than a large grid has tiles
_COMPARED_SIDE = 64
_EDGES_LOST = 0.12  # a part and its host may come to share an ink where they meet
_SAME_COLOR, _MOST_SUNK = 0.1, 0.15
_SAME_TONES = 0.5  # the likeness at which a thumbnail has plainly kept its lights and darks
_UNLIKE_COST = 0.1  # tones matter less than shapes do
_NEGATIVE_SHARE = 0.11


def _with_count(palette: Palette, count: int, rng: random.Random) -> Palette:
    """A style deals its shapes out among its inks, so there must be as many as there were."""
    colors = [palette.colors[stop] for stop in roles(palette, "any", 0, rng.randrange(6))][:count]
    while len(colors) < count:
        others = random_palette(rng, flat=True)
        apart = np.linalg.norm(others.lab[:, None] - srgb_to_lab(hex_to_srgb(colors)), axis=2)
        colors = list(dict.fromkeys([*colors, others.colors[apart.min(axis=1).argmax()]]))
    return Palette.flat(*colors)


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


def _tones(candidate: Candidate) -> Pixels:
    """Of the picture itself. Its marks are placed once, whatever their colours."""
    return srgb_to_lab(candidate.true_pixels)[..., 0].ravel()


def colorways(genome: Genome, count: int = 20, *, seed: int | None = None) -> list[Genome]:
    """They keep what is light and what is dark, but for the last tenth, which try the reverse."""
    require_range("count", count, 1, MAX_COUNT)
    rng, used, style = generator(seed, [genome]), {genome.palette}, genome.style
    original = Candidate(genome)
    shortlist, tones = Shortlist(count, [original]), _tones(original)
    is_flat = all(each.style.flat for each in tree.shown(genome))
    # Marks are told apart by their own edges, whatever their inks.
    can_merge = is_flat and bool(genome.parts or not style.has_marks)
    edges = _edges(genome) if can_merge else np.zeros(1)
    allowed = _EDGES_LOST * edges.mean() if genome.parts else 0
    raster = Raster(_COMPARED_SIDE, _COMPARED_SIDE, aspect=genome.aspect)
    masks = [mask_of(genome, path, raster) for path, _ in tree.shown_parts(genome)]
    sunk_before = _sunk_into_the_ground(genome, masks)
    negatives = int(_NEGATIVE_SHARE * count) if style.ground == "any" else 0
    nearly: dict[Candidate, float] = {}
    fruitless = 0  # tries in a row: some pictures have no good negative at all
    for _ in range(min(_TRIES_PER_TILE * count, count + _MOST_SPARE_TRIES)):
        missing = shortlist.missing
        if not missing or min(fruitless, len(nearly)) >= _TRIES_PER_TILE * missing:
            break
        fruitless += 1
        palette = fresh_palette(rng, style, DEFAULTS, used)
        if style.uses_palette and not style.blends:
            palette = _with_count(palette, len(genome.ink_stops), rng)
        negative = missing <= negatives
        other = Candidate(in_same_tones(genome, [palette], rng, negative=negative))
        unlike = 0 if negative else max(_SAME_TONES - likeness(tones, _tones(other)), 0)
        lost = (_edges(other.genome) != edges).mean() if can_merge else 0
        sunk = max(_sunk_into_the_ground(other.genome, masks) - sunk_before, default=0)
        if not unlike and lost <= allowed and sunk <= _MOST_SUNK:
            if shortlist.offer(other):
                fruitless = 0
        elif genome.parts or not lost:
            nearly[other] = lost + max(sunk, 0) + _UNLIKE_COST * unlike
    for other in sorted(nearly, key=nearly.__getitem__):
        shortlist.offer(other)
    shortlist.fill_up(original)
    return [each.genome for each in shortlist.chosen]
