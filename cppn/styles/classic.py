"""As in Picbreeder: brightness loses its sign, so a dark seam runs wherever it crosses zero."""

from cppn.maths import Value, clamp, tanh
from cppn.maths.colors import Color, from_hsb
from cppn.styles.kit import GROUND, Style, StyleGroup, StyleParameter, Subject


def paint(
    subject: Subject, contrast: Value, balance: Value, hue: Value, hue_range: Value, own_hues: int
) -> Color:
    f, g, h = subject.fields
    brightness = tanh(contrast * (f + balance))
    # The two sides of the seam differ in colour, which is what makes features stand out.
    drift = 0.6 * tanh(g) + 0.4 * tanh(4 * brightness)
    if own_hues:
        return from_hsb(hue + hue_range * drift, 0.48 + 0.25 * tanh(h), brightness)
    light = clamp(abs(brightness))
    return subject.color_at(0.6 + 0.4 * drift).lit(light * light)


STYLE = Style(
    "classic",
    "Glowing shapes with dark seams, as in Picbreeder",
    paint,
    (
        StyleParameter("contrast", "Narrows the dark seams, and brightens the rest", 0.7, 3.5, 1.6),
        StyleParameter("balance", "Slides the dark seams across the shapes", -1, 1, 0.3),
        StyleParameter(
            "hue",
            "Moves its own hues from cyan, through violet and red, to orange",
            0.5,
            1.1,
            0.95,
            recolors=True,
            needs=("own_hues", "Own hues"),
        ),
        StyleParameter(
            "hue_range",
            "Spreads its own hues further round the colour wheel",
            0,
            0.4,
            0.14,
            recolors=True,
            needs=("own_hues", "Own hues"),
        ),
        StyleParameter(
            "own_hues",
            "Paints in the palette's colours, or in hues of its own",
            0,
            1,
            1,
            whole=True,
            odds=(3, 2),
            recolors=True,
            locked=0,
            title="Colours",
            choices=("Palette", "Own hues"),
        ),
        GROUND,
    ),
    group=StyleGroup.PAINT,
    share=1.3,
    blends=True,
)
