"""Parallel lines that ride over one field, and swell with another."""

from cppn.maths import Value, tanh
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    MAIN_INK,
    TURN,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    stripes,
)


def paint(subject: Subject, lines: Value, angle: Value, bend: Value, swell: Value) -> Flat:
    f, g, h = subject.fields
    phase = subject.screens.rulings(lines, angle) + bend * lines * f
    share = 0.46 + 0.42 * tanh(swell * (g + 0.6 * f))
    inks = [MAIN_INK, subject.inks.accent(0)]
    return Flat([Layer(stripes(phase, share, subject.pixel), inks, h + 0.3)])


STYLE = Style(
    "engraving",
    "Swelling parallel lines",
    paint,
    (
        StyleParameter("lines", "Rules more lines, closer together", 6, 22, 14),
        StyleParameter(
            "angle", "Turns the lines clockwise from level", -0.25, 0.25, 0, degrees=TURN
        ),
        StyleParameter(
            "bend",
            "Bends the lines further as they ride over the shapes",
            0.02,
            0.25,
            0.11,
            per_detail=True,
        ),
        StyleParameter("swell", "Makes thick lines thicker and thin lines thinner", 0.3, 2, 1),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    clarity=1,
    detail=0.8,
    weights=(1.0, 0.8, 0.2),
)
