from cppn.maths.colors import Color
from cppn.styles.kit import Style, StyleGroup, Subject


def paint(subject: Subject) -> Color:
    grey = abs(subject.fields[0])
    return Color(grey, grey, grey, encoded=True)


STYLE = Style(
    "gray",
    "The network gives a grey, as in Picbreeder",
    paint,
    group=StyleGroup.RAW,
    outputs=("grey",),
    direct=True,
    uses_palette=False,
    weights=(1.0,),
)
