from cppn.maths.colors import Color, from_hsb
from cppn.styles.kit import Style, StyleGroup, Subject


def paint(subject: Subject) -> Color:
    return from_hsb(*subject.fields)


STYLE = Style(
    "hsb",
    "The network gives hue, saturation and brightness, as in Picbreeder",
    paint,
    group=StyleGroup.RAW,
    outputs=("hue", "saturation", "brightness"),
    direct=True,
    uses_palette=False,
    weights=(0.4, 0.3, 1.0),
)
