from cppn.maths.colors import Color
from cppn.styles.kit import Style, StyleGroup, Subject


def paint(subject: Subject) -> Color:
    red, green, blue = ((field + 1) / 2 for field in subject.fields)
    return Color(red, green, blue, encoded=True)


STYLE = Style(
    "rgb",
    "The network gives red, green and blue",
    paint,
    group=StyleGroup.RAW,
    outputs=("red", "green", "blue"),
    direct=True,
    uses_palette=False,
    weights=(0.6, 1.0, 0.4),
)
