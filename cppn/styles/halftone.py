"""Two dot screens, whose dots grow with two fields."""

from cppn.maths import Value, clamp, ease, maximum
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
    blurred,
    line,
)

_SOLID = 0.74  # the radius, in cells, at which dots have closed up


def _screen(subject: Subject, count: Value, tone: Value, *, second: bool) -> Value:
    step, radius = count * subject.pixel, _SOLID * tone
    dots = line(subject.screens.dots(count, second=second), 2 * radius, step)
    return blurred(dots, ease(1.5 * radius - 0.1), step)


def paint(subject: Subject, dots: Value, contrast: Value, coverage: Value) -> Flat:
    f, g, _ = subject.fields
    tint, tone = clamp(0.55 + contrast * (g + 0.4 * f)), clamp(coverage + contrast * f)
    if subject.has_figure:
        tint = maximum(tint, 0.5)
    return Flat(
        [
            Layer(_screen(subject, dots, tint, second=True), [subject.inks.accent(0)]),
            Layer(_screen(subject, dots, tone, second=False), [MAIN_INK]),
        ]
    )


STYLE = Style(
    "halftone",
    "Printer's dots in two inks",
    paint,
    (
        StyleParameter("dots", "Makes the dots smaller and more numerous", 8, 26, 18),
        StyleParameter(
            "contrast", "Shortens the fade from bare ground to solid ink", 0.2, 0.8, 0.42
        ),
        StyleParameter("coverage", "Swells the dots of the main ink", 0, 0.6, 0.3),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    clarity=1,
    detail=0.9,
    weights=(1.0, 0.7, 0.0),
)
