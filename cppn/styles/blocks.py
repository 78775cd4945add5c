"""A grid of quarter circles and triangles, coloured and turned by the fields at each centre."""

import math

from cppn.maths import Phasor, Value, if_less, length, square_wave
from cppn.maths.phasors import sector
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    cell_of,
    inside,
    noise,
)

_TONES = 4


def paint(subject: Subject, blocks: int, roundness: Value, rings: Value) -> Flat:
    cell = cell_of(subject, blocks * (1.6 if subject.has_figure else 1))
    f, g, h = cell.fields
    # A discrete neuron chooses the corner. Flipping every other cell closes quarters into discs.
    corner = sector(Phasor(g, h + 0.01), 4, 0.5) * math.sqrt(2)
    across = 0.5 + cell.offset.real * corner.real * square_wave(cell.column + 0.5)
    down = 0.5 + cell.offset.imag * corner.imag * square_wave(cell.row + 0.5)
    chance = noise(cell.column, cell.row)
    reach = if_less(0.5 + 0.3 * h, roundness, length(across, down), across + down)
    shape = inside(1 - reach) * inside(reach - 0.5 * inside(rings - chance))
    level, within = 0.5 * _TONES + 1.15 * f, inside(cell.figure)
    inks = subject.inks.cycle(_TONES + 1, with_ground=not subject.has_figure)
    behind = inside(cell.figure - 0.12 * subject.has_figure)  # so the outline is made of shapes
    return Flat([Layer(behind, inks[:-1], level), Layer(shape * within, inks[1:], level)])


STYLE = Style(
    "blocks",
    "Quarter circles and triangles on a grid",
    paint,
    (
        StyleParameter(
            "blocks", "Makes the grid finer, with more and smaller blocks", 2, 9, 4, whole=True
        ),
        StyleParameter(
            "roundness", "Turns more of the triangles into quarter circles", 0, 1.2, 0.7
        ),
        StyleParameter("rings", "Hollows out more of the shapes", 0, 1, 0.3),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.TILES,
    flat=True,
    is_bold=True,
    draws_figure=True,
    clarity=0,
    detail=0.8,
    share=0.8,
)
