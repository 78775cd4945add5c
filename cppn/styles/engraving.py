"""Parallel lines that ride over one field, and swell with another."""

from cppn.maths import Value, tanh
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
        StyleParameter("lines", "How close the lines lie", 6, 22, 14),
        StyleParameter("angle", "Which way they run", -0.25, 0.25, 0),
        StyleParameter("bend", "How far the form lifts them", 0.02, 0.25, 0.11, per_detail=True),
        StyleParameter("swell", "How much their thickness varies", 0.3, 2, 1),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    clarity=1,
    detail=0.8,
    weights=(1.0, 0.8, 0.2),
)
