"""For a plotter: the strokes, with their length and likely time."""

from PySide6.QtWidgets import QSpinBox

from cppn.export import Plot
from cppn.export.plot import MOST_SPACING, PEN_RANGE, PENS_RANGE, SPEED_RANGE
from cppn.export.press import MOST_MARGIN
from cppn_app.dialogs.purposes.kit import Field, Offer, as_made, choice, count, length
from cppn_app.widgets.controls import described

_FILLS = (("Hatched", "hatch"), ("Following each edge", "contour"), ("Outlines only", "none"))
_PAPERS = (
    ("White", "white"),
    ("The picture's ground", "ground"),
    ("White, with the ground hatched", "inked"),
)


def _fields() -> dict[str, Field]:
    usual, (finest, broadest) = Plot(), PEN_RANGE
    speed = QSpinBox(minimum=SPEED_RANGE[0], maximum=SPEED_RANGE[1], suffix=" mm a second")
    described(speed, "Speed", "It changes only the likely time").setValue(round(usual.speed))
    return {
        "pen": length(
            "Pen width", "The width of its line", usual.pen, broadest, least=finest, step=0.05
        ).habit(),
        "pens": count("Pens", "The most to use", *PENS_RANGE, unset="One for each ink"),
        "fill": choice("Fill", "How shapes are filled", _FILLS),
        "paper": choice("Paper", "The colour that it is drawn on", _PAPERS),
        "margin": length("Margin", "Bare paper around the picture", 0, MOST_MARGIN, step=5),
        "spacing": length(
            "Spacing", "Between a fill's lines", None, MOST_SPACING, step=0.2, unset="Twice the pen"
        ).advanced(),
        "speed": Field("Speed", speed, speed.value).advanced().habit(),
    }


OFFER = Offer("Strokes", "strokes", ("SVG", "PDF"), _fields, as_made("Strokes"))
