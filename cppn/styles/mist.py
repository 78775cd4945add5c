"""A soft run through the palette, veiled with one of its pale colours, under a little grain."""

from cppn.maths import Value, ease, mix, tanh
from cppn.maths.colors import Color, from_lab
from cppn.styles.kit import GROUND, Style, StyleGroup, StyleParameter, Subject, specks

_FADE = 0.28  # of the figure, over which it dissolves into the ground


def paint(subject: Subject, contrast: Value, veil: Value, grain: Value) -> Color:
    f, g, _ = subject.fields
    speck = grain * specks(subject)
    lab = subject.lab_at(0.5 + 0.5 * tanh(contrast * f) + speck)
    # Mixing two strong colours makes mud. Mixing with the second palest only makes tints.
    by_lightness = sorted(range(len(subject.inks.lab)), key=subject.inks.lightness.__getitem__)
    pale = subject.inks.lab[by_lightness[max(len(by_lightness) - 2, 1)]]
    share = veil * ease(0.2 + 0.45 * g + 2 * speck)
    color = from_lab([mix(own, other, share) for own, other in zip(lab, pale, strict=True)])
    present = ease((subject.figure + 0.2 * _FADE) / _FADE * (1 + 4 * speck))
    return subject.inks.ground.towards(color, present)


STYLE = Style(
    "mist",
    "Soft, grainy washes of light",
    paint,
    (
        StyleParameter(
            "contrast", "Reaches further towards both ends of the palette", 0.4, 1.4, 0.85
        ),
        StyleParameter("veil", "Drifts more of a pale colour over the picture", 0, 1, 0.6),
        StyleParameter("grain", "Roughens the colour with more grain", 0, 0.3, 0.13),
        GROUND,
    ),
    group=StyleGroup.PAINT,
    nearest_flat="halftone",
    draws_figure=True,
    overhang=0.06,
    clarity=1,
    detail=0.75,
    weights=(1.0, 0.5, 0.0),
    blends=True,
    suits_turbulence=True,
)
