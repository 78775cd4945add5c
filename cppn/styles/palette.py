from cppn.maths import Value
from cppn.maths.colors import Color, from_lab, shaded
from cppn.styles.kit import Style, StyleGroup, StyleParameter, Subject


def paint(subject: Subject, iridescence: Value) -> Color:
    tone, shade, hue = subject.fields
    return from_lab(shaded(subject.lab_at((tone + 1) / 2), shade, hue, iridescence))


STYLE = Style(
    "palette",
    "The network gives a place along the palette, a shade and a turn of hue",
    paint,
    (
        StyleParameter(
            "iridescence",
            "Lets the hues stray further from the palette's",
            0,
            1,
            1,
            recolors=True,
            locked=0,
        ),
    ),
    group=StyleGroup.RAW,
    outputs=("tone", "shade", "hue turn"),
    direct=True,
    weights=(1.0, 0.5, 0.1),
    blends=True,
)
