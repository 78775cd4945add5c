"""Dresses a drawn shape or a title that is a part. Its outline and its own ink stay as they are."""

import random
from dataclasses import replace

from cppn.evolution import styling
from cppn.evolution.children import proposing
from cppn.evolution.options import Options
from cppn.model.canvas import Canvas
from cppn.model.color import DEFAULT_PALETTE
from cppn.model.form import NOWHERE, Figure, Level
from cppn.model.genome import PLAIN_LEVELS, Genome
from cppn.model.outline import Outline
from cppn.model.parts import Part
from cppn.model.symmetry import NONE
from cppn.rendering.scene.shapes import own_frame
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, MAIN_INK, Style

FOLLOWS = (0.0, 0.25, 0.45, 0.6, 0.75)
"""How much a pattern's contours echo the outline that holds it."""

_INKS = STYLES["inks"]
_NEAREST_PARTNER_ODDS = 0.7
_MARKS_ODDS = 0.15  # there are many styles of them, and each child would place its own
_THUMBNAIL_FILLED = 0.9
_FURTHEST_ECHOED = 1.5  # from its middle to its edge
# A screen's lines or dots are thin, so that it is the part's own ink which shows most.
_SCREEN_LEVEL, _BANDS_LEVEL = -0.7, -0.4


def is_placed_by_hand(part: Part) -> bool:
    return bool(part.genome.outline) and part.arrangement == "one" and part.genome.ink is not None


def part_styles(options: Options) -> list[Style]:
    """Those that can lie on an ink of the part's own, and leave enough of it."""
    allowed = styling.styles_allowed(options)
    return [s for s in allowed if s.ground == "any" and s.clarity and not s.direct] or allowed


def new_pattern(rng: random.Random, options: Options) -> Genome:
    """A levelled network with no figure, which any shape can take."""
    options = replace(options.for_a_part(), palette=None)
    return proposing.new_picture(
        rng, options, _INKS, DEFAULT_PALETTE, NONE, with_a_figure=False
    ).genome


def in_plain_ink(genome: Genome) -> Genome:
    """It keeps its network, for when it is given a style again."""
    figure = genome.figure and replace(genome.figure, follow=0)
    outputs = (*genome.outputs, *genome.outputs, *genome.outputs)[: len(PLAIN_LEVELS)]
    return genome.but(
        ink=MAIN_INK if genome.ink is None else genome.ink,
        mode=_INKS.name,
        parameters=(),
        outputs=outputs,
        levels=PLAIN_LEVELS,
        figure=figure,
        turbulence=0,
        motion=None,
    )


def plain_part(figure: Figure, pattern: Genome, ink: int, seed: int) -> Part:
    """On a host with no figure, it lies just where the figure does."""
    genome = in_plain_ink(pattern.but(figure=figure, ink=ink, canvas=Canvas()))
    centre, radius = own_frame(genome)
    return Part(genome, size=radius, seed=seed).at(centre)


def patterned(genome: Genome, style: Style, rng: random.Random, pattern: Genome) -> Genome:
    """With that network, in this style."""
    assert genome.figure is not None and genome.outline is not None
    is_edge_in_view = genome.outline.distance_at(0.0, 0.0) < _FURTHEST_ECHOED
    follow = rng.choice(FOLLOWS) if is_edge_in_view and not style.direct else 0.0
    painter = _INKS if style.direct else style
    first, second, third = pattern.levels
    if painter.flat and not painter.has_marks:
        if painter.clarity == 1:
            second = Level(second.gain, second.offset + _SCREEN_LEVEL)
        else:
            first = Level(first.gain, first.offset + _BANDS_LEVEL)
    dressed = genome.but(
        nodes=pattern.nodes,
        outputs=pattern.outputs,
        levels=(first, second, third),
        figure=genome.figure.exact(follow),
        mode=painter.name,
        motion=None,
    )
    dressed = styling.suited(dressed, styling.usual_detail(painter, figure=True), rng)
    if ACCENTS in painter.parameters and rng.random() < _NEAREST_PARTNER_ODDS:
        dressed = dressed.with_parameters(accents=0)
    dressed = styling.restyled(dressed, style) if style.direct else dressed
    return styling.locked_to(dressed, genome.palette) if style.uses_palette else dressed


def style_among(
    picture: Genome, options: Options, rng: random.Random, outline: Outline | None
) -> Style:
    """For one of its parts. A flat picture stays flat, for printing."""
    styles = part_styles(options)
    if outline and outline.lettering:
        styles = [each for each in styles if each.clarity == 2 and not each.has_marks] or styles
    if picture.is_all_flat:
        styles = [each for each in styles if each.flat] or styles
    odds = [_MARKS_ODDS * each.share if each.has_marks else each.share for each in styles]
    return rng.choices(styles, odds)[0]


def on_its_own(part: Genome, picture: Genome) -> Genome:
    """For a thumbnail. An ink of its own is one of the picture's, and so only shows on that."""
    if part.ink is None:
        return part
    ground = picture.alone.but(figure=NOWHERE, canvas=Canvas(), motion=None, material=0)
    return ground.but(parts=(Part(part, size=_THUMBNAIL_FILLED),))
