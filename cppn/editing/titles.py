"""Sets lettering on a picture, and retypes it."""

import random
from dataclasses import replace
from itertools import product

import numpy as np

from cppn.editing.lifting import on_bare_ground
from cppn.evolution.growth import drawn
from cppn.evolution.growth.growing import with_own_palette
from cppn.evolution.growth.terrain import Backdrop
from cppn.evolution.judging.scoring import thumbnail
from cppn.evolution.options import DEFAULTS
from cppn.model import tree
from cppn.model.color import srgb_to_lab
from cppn.model.form import Figure
from cppn.model.genome import Genome
from cppn.model.outline import Outline
from cppn.model.parts import Part, size_in_range
from cppn.model.view import half_size
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.shapes import own_frame
from cppn.styles.kit import GROUND_INK, MAIN_INK

_CLEARING, _HALO = 0.22, 0.1  # in ems
_LARGEST_EM = 0.3  # where the picture's shorter side is 2
_ROOM = 0.82 + 0.88j  # of the frame's width and height
_HEIGHTS = np.linspace(-1, 1, 11)  # of the way to the top and the bottom of that
_BEST_HEIGHT = 0.72  # of the way from the middle to the edge
_SIDE = 200  # enough to show a screen's dots
_LOW_DOWN_COST, _MIDWAY_COST = 0.15, 0.3
_WORST_SHARE = 0.04  # of what lies under it
_CROWDING_COST = 10.0  # for lying on another title
_SLACK = 1.02
_CONTRAST = 0.4  # a difference of lightness that is enough
_LEGIBLE = 0.8


def _em_to_fit(outline: Outline, aspect: float) -> float:
    half, own = half_size(aspect), outline.half_size
    return min(_ROOM.real * half.real / own.real, _ROOM.imag * half.imag / own.imag)


def _how_far_down(genome: Genome, part: Part) -> float:
    """As the picture is framed."""
    point = survey(genome).point_at(part.place, clings=False)
    return ((point - genome.frame.centre) / genome.frame.axis).imag


def _rows_of_titles(genome: Genome) -> list[tuple[float, float]]:
    """The middle and the half-height of each, as the picture is framed."""
    host, frame, rows = survey(genome), genome.frame, []
    for part in genome.parts:
        if part.is_title and part.genome.outline:
            scale = part.size * host.radius * frame.zoom / own_frame(part.genome)[1]
            rows.append((_how_far_down(genome, part), scale * part.genome.outline.half_size.imag))
    return rows


def _backdrops(genome: Genome, size: complex) -> dict[float, Backdrop]:
    """What would lie under it, at each of some heights."""
    half = half_size(genome.aspect)
    places = (_HEIGHTS * max(_ROOM.imag * half.imag - size.imag, 0)).tolist()
    if genome.style.has_marks and not genome.parts:  # they will make way, and leave the ground
        return dict.fromkeys(places, Backdrop(genome.palette.lab[[genome.ink_stops[0]]]))
    steps, cell = (np.arange(_SIDE) + 0.5) / _SIDE * 2 - 1, 2 * half.imag / _SIDE
    pixels = thumbnail(genome, _SIDE)[:, np.abs(steps) < _ROOM.real]  # more letters may be typed
    lab = srgb_to_lab(pixels)
    rows = {each: np.abs(half.imag * steps - each) < size.imag + cell for each in places}
    return {place: Backdrop(lab[own].reshape(-1, 3)) for place, own in rows.items()}


def _legibility(lightness: float, backdrop: Backdrop) -> float:
    """From 0 to 1. A few lost letters are too many."""
    contrasts = np.minimum(np.abs(backdrop.labs[:, 0] - lightness) / _CONTRAST, 1)
    return float(contrasts.mean() + np.quantile(contrasts, _WORST_SHARE)) / 2


def _setting(genome: Genome, size: complex) -> tuple[float, int, float]:
    """How far down it stands out best, in which ink, and with how wide a halo."""
    backdrops, taken = _backdrops(genome, size), _rows_of_titles(genome)
    tones, half = genome.palette.lab[list(genome.ink_stops), 0], half_size(genome.aspect)

    def merit(choice: tuple[float, int]) -> float:
        place, ink = choice
        crowding = sum(abs(place - middle) < size.imag + height for middle, height in taken)
        costs = _CROWDING_COST * crowding + backdrops[place].loudness / 2
        costs += _MIDWAY_COST * abs(abs(place) / half.imag - _BEST_HEIGHT)
        costs += _LOW_DOWN_COST if place > 0 else 0
        return _legibility(tones[ink], backdrops[place]) - costs

    # The ground is the last ink to be tried, since it would be a hole in a transparent export.
    place, ink = max(product(backdrops, [*range(1, len(tones)), GROUND_INK]), key=merit)
    if _legibility(tones[ink], backdrops[place]) < _LEGIBLE:
        return place, MAIN_INK, _HALO
    return place, ink, 0.0


def with_title(genome: Genome, outline: Outline, *, seed: int | None = None) -> Genome:
    """One more part, last in `parts`: this outline in a plain ink, where it is easiest to read.

    The outline's unit is an em. A pattern becomes a part too, so that the title is not repeated.
    """
    rng, genome = random.Random(seed), with_own_palette(genome)
    genome = on_bare_ground(genome) if genome.symmetry.pattern else genome
    em = min(_LARGEST_EM, _em_to_fit(outline, genome.aspect))
    down, ink, halo = _setting(genome, em * outline.half_size)
    pattern, frame, host = drawn.new_pattern(rng, DEFAULTS), genome.frame, survey(genome)
    part = drawn.plain_part(Figure.of(outline), pattern, ink, rng.getrandbits(32))
    size = size_in_range(em * part.size / frame.zoom / host.radius)
    part = replace(part, size=size, turn=frame.rotation, clearing=_CLEARING, halo=halo)
    part = part.at(host.place_of(frame.point(1j * down), clings=False))
    return genome.but(parts=(*genome.parts, part))


def _with_lettering(genome: Genome, outline: Outline) -> Genome:
    assert genome.figure is not None
    figure = replace(genome.figure, outline=outline).around(outline.centre, outline.half_size)
    symmetry = (
        genome.symmetry if genome.symmetry.folds > 1 else replace(genome.symmetry, mirror=False)
    )
    return genome.but(figure=figure, symmetry=symmetry)


def retyped(genome: Genome, path: tree.Path, outline: Outline) -> Genome:
    """Its letters keep their size, unless they would outgrow the picture."""
    old, largest = tree.genome_at(genome, path), _em_to_fit(outline, genome.aspect)
    assert old.outline is not None
    if not path:  # it is the picture's own figure, and so fills it
        return _with_lettering(genome, outline.placed(largest, -largest * outline.centre))
    part, own = tree.part_at(genome, path), _with_lettering(old, outline)
    host, frame = survey(tree.genome_at(genome, path[:-1])), genome.frame
    em = old_em = part.size / own_frame(old)[1]  # in its host's radii
    if len(path) == 1:
        to_frame = host.radius * frame.zoom
        if old_em * to_frame < _SLACK * _em_to_fit(old.outline, genome.aspect):
            em = min(old_em, largest / to_frame)
        # More lines grow towards the middle, and not off the sheet.
        growth = em * outline.half_size.imag - old_em * old.outline.half_size.imag
        down = round(_how_far_down(genome, part), 3)
        inwards = -np.sign(down) * 1j * frame.axis / abs(frame.axis)
        part = part.at(part.place + complex(growth * inwards))
    size = size_in_range(em * own_frame(own)[1])
    return tree.with_part_at(genome, path, replace(part, genome=own, size=size))
