"""A band of each field is one translucent ink."""

from cppn.maths import Value
from cppn.styles.kit import (
    ACCENTS,
    MAIN_INK,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    inside,
)

_HEARTS = (0.55, -0.65, 0.8)  # the value of each field that its band lies around


def paint(subject: Subject, coverage: Value, hollows: Value, mixing: int) -> Flat:
    inks, layers = subject.inks, []
    for number, (field, heart) in enumerate(zip(subject.fields, _HEARTS, strict=True)):
        away = abs(field - heart)
        cover = inside(coverage - away) * inside(away - hollows * coverage * (number == 0))
        layers.append(Layer(cover, [inks.accent(number)]))
    first, second, third = (layer.cover for layer in layers)
    if subject.has_figure:  # the first ink fills what the others leave, so the outline is whole
        first = 1 - (1 - first) * inside(second + third - 0.5)
        layers[0] = layers[0]._replace(cover=first)
    if mixing:
        return Flat(layers, translucent=True)
    overlaps = Layer(
        inside(first + second + third - 1.5),
        [MAIN_INK, inks.accent(3)],
        first + second + third - 1.5,
    )
    return Flat([*layers, overlaps])


STYLE = Style(
    "overprint",
    "Translucent inks that darken where they cross",
    paint,
    (
        StyleParameter("coverage", "Broadens each ink, so that they overlap more", 0.3, 1.0, 0.58),
        StyleParameter(
            "hollows", "Opens a wider gap down the middle of the first ink", 0, 0.5, 0.12
        ),
        StyleParameter(
            "mixing",
            "Gives overlaps another of the palette's colours, or lets the inks mix there",
            0,
            1,
            1,
            whole=True,
            odds=(0, 1),
            recolors=True,
            locked=0,
            title="Overlaps",
            choices=("Another ink", "Mixed"),
        ),
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    is_bold=True,
    ground="light",
    weights=(1.0, 0.9, 0.8),
    suits_turbulence=True,
)
