"""Short strokes on a grid, which turn and swell with the fields like filings round a magnet."""

from cppn.maths import Value, length, maximum, tanh, turn
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    blurred,
    cell_of,
    edge,
    inside,
)

_REACH = 0.49  # of a stroke from its cell's centre, so that none is cut by the cell's edge
_INKS = 4


def paint(subject: Subject, dashes: int, thickness: Value, swirl: Value) -> Flat:
    count = dashes * (1.4 if subject.has_figure else 1)
    cell = cell_of(subject, count)
    f, g, _ = cell.fields
    heading = turn(swirl * (g + 0.5 * f))
    radius = thickness * (1 + 0.8 * tanh(f))
    beyond = maximum(abs(cell.offset.along(heading)) + radius - _REACH, 0.0)
    step = count * subject.pixel
    stroke = edge(radius - length(beyond, cell.offset.across(heading)), step)
    cover = blurred(stroke, 1.7 * radius, step) * inside(cell.figure)
    return Flat([Layer(cover, subject.inks.cycle(_INKS, with_ground=False), 0.5 * _INKS + f)])


STYLE = Style(
    "dashes",
    "A field of short strokes",
    paint,
    (
        StyleParameter(
            "dashes", "Makes the dashes smaller and more numerous", 5, 16, 9, whole=True
        ),
        StyleParameter("thickness", "Fattens the dashes from needles into beads", 0.1, 0.27, 0.2),
        StyleParameter(
            "swirl",
            "Turns the dashes further as they cross the shapes",
            0.04,
            0.25,
            0.13,
            per_detail=True,
        ),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.STROKES,
    flat=True,
    draws_figure=True,
    clarity=0,
    detail=0.7,
    weights=(1.0, 0.6, 0.0),
    share=0.6,
)
