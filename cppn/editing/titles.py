"""Sets lettering on a picture, and retypes it."""

import random
from dataclasses import replace
from itertools import product

import numpy as np

from cppn.editing.lifting import on_bare_ground
from cppn.evolution import drawn
from cppn.evolution.growing import with_own_palette
from cppn.evolution.growth.terrain import Backdrop
from cppn.evolution.options import DEFAULTS
from cppn.evolution.scoring import thumbnail
from cppn.model import tree
from cppn.model.color import srgb_to_lab
from cppn.model.form import Figure
from cppn.model.genome import Genome
from cppn.model.outline import Outline
from cppn.model.parts import size_in_range
from cppn.model.view import half_size
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.shapes import own_frame

CLEARING = 0.22
"""The usual one, in ems."""

_LARGEST_EM = 0.3  # where the picture's shorter side is 2
_ROOM = 0.82 + 0.8j  # of the frame's width and height
_HEIGHTS = (-1.0, -0.6, 0.6, 1.0)  # of the way to the top and the bottom of that
_SIDE = 48
_LOW_DOWN_COST = 0.15
_CROWDING_COST = 10.0  # for lying on another title
_SLACK = 1.02
_LEGIBLE = 0.45  # a difference of lightness


def _em_to_fit(outline: Outline, aspect: float) -> float:
    half, own = half_size(aspect), outline.half_size
    return min(_ROOM.real * half.real / own.real, _ROOM.imag * half.imag / own.imag)


def _rows_of_titles(genome: Genome) -> list[tuple[float, float]]:
    """The middle and the half-height of each, as the picture is framed."""
    host, frame, rows = survey(genome.alone), genome.frame, []
    for part in genome.parts:
        if part.is_title and part.genome.outline:
            scale = part.size * host.radius * frame.zoom / own_frame(part.genome)[1]
            middle = (host.point_at(part.place, clings=False) - frame.centre) / frame.axis
            rows.append((middle.imag, scale * part.genome.outline.half_size.imag))
    return rows


def _place_and_ink(genome: Genome, size: complex) -> tuple[float, int]:
    """How far down, of the places at the top and the bottom, an ink stands out best; and which."""
    half, lab = half_size(genome.aspect), srgb_to_lab(thumbnail(genome, _SIDE))
    steps = (np.arange(_SIDE) + 0.5) / _SIDE * 2 - 1
    inks, taken = genome.palette.lab[list(genome.ink_stops)], _rows_of_titles(genome)
    places = [each * max(_ROOM.imag * half.imag - size.imag, 0) for each in _HEIGHTS]

    def merit(place: float, ink: int) -> float:
        rows = np.abs(half.imag * steps - place) < size.imag + 2 * half.imag / _SIDE
        under = lab[rows][:, np.abs(half.real * steps) < size.real + 2 * half.real / _SIDE]
        under = under.reshape(-1, 3)
        if genome.style.has_marks:  # they will make way, and leave it on the ground
            under = inks[:1]
        contrast = np.minimum(np.abs(under[:, 0] - inks[ink, 0]) / _LEGIBLE, 1).mean()
        crowding = sum(abs(place - middle) < size.imag + height for middle, height in taken)
        costs = _CROWDING_COST * crowding + _LOW_DOWN_COST * (place > 0)
        return float(contrast - Backdrop(under).loudness / 2 - costs)

    # The ground is the last ink to be tried, since it would be a hole in a transparent export.
    choices: list[tuple[float, int]] = list(product(places, [*range(1, len(inks)), 0]))
    return max(choices, key=lambda each: merit(*each))


def with_title(genome: Genome, outline: Outline, *, seed: int | None = None) -> Genome:
    """One more part, last in `parts`: this outline in a plain ink, where it is easiest to read.

    The outline's unit is an em. A pattern becomes a part too, so that the title is not repeated.
    """
    rng, genome = random.Random(seed), with_own_palette(genome)
    genome = on_bare_ground(genome) if genome.symmetry.pattern else genome
    em = min(_LARGEST_EM, _em_to_fit(outline, genome.aspect))
    down, ink = _place_and_ink(genome, em * outline.half_size)
    pattern, frame, host = drawn.new_pattern(rng, DEFAULTS), genome.frame, survey(genome.alone)
    part = drawn.plain_part(Figure.of(outline), pattern, ink, rng.getrandbits(32))
    size = size_in_range(em * part.size / frame.zoom / host.radius)
    part = replace(part, size=size, turn=frame.rotation, clearing=CLEARING)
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
    host, frame = survey(tree.genome_at(genome, path[:-1]).alone), genome.frame
    em = old_em = part.size / own_frame(old)[1]  # in its host's radii
    if len(path) == 1:
        to_frame = host.radius * frame.zoom
        if old_em * to_frame < _SLACK * _em_to_fit(old.outline, genome.aspect):
            em = min(old_em, largest / to_frame)
        # More lines grow towards the middle, and not off the sheet.
        down = ((host.point_at(part.place, clings=False) - frame.centre) / frame.axis).imag
        growth = em * outline.half_size.imag - old_em * old.outline.half_size.imag
        inwards = -np.sign(round(down, 3)) * 1j * frame.axis / abs(frame.axis)
        part = part.at(part.place + complex(growth * inwards))
    size = size_in_range(em * own_frame(own)[1])
    return tree.with_part_at(genome, path, replace(part, genome=own, size=size))
