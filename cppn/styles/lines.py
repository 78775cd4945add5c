"""Contours of even width, over patches of colour."""

from cppn.maths import Value, maximum
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    MAIN_INK,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    contours,
    from_outline,
    inside,
    line,
)


def paint(subject: Subject, lines: Value, line_width: Value, patches: Value) -> Flat:
    f, g, h = subject.fields
    level, inks, within = lines * f + 0.25, subject.inks, inside(subject.figure)
    drawn = contours(level, line_width, subject.pixel) * within
    if subject.has_figure:
        drawn = maximum(drawn, line(from_outline(subject), 1.4 * line_width, subject.pixel))
    layers = [
        Layer(inside(g - 2.4 + 2.0 * patches) * within, [inks.accent(0)]),
        Layer(inside(h - 3.2 + 2.2 * patches) * within, [inks.accent(1)]),
        Layer(drawn, [MAIN_INK]),
    ]
    return Flat(layers, strokes=level)


STYLE = Style(
    "lines",
    "Contour lines, as on a map",
    paint,
    (
        StyleParameter("lines", "Draws more lines, closer together", 1, 10, 4.5, per_detail=True),
        StyleParameter("line_width", "Thickens the lines", 0.003, 0.022, 0.009),
        StyleParameter("patches", "Spreads larger patches of colour under the lines", 0, 1, 0.55),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    has_strokes=True,
    draws_figure=True,
    overhang=0.27,
    clarity=1,
    detail=0.85,
    weights=(1.0, 0.3, 0.1),
)
