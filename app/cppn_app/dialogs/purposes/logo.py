"""For a logo: few nodes, no splinters, and an artboard that fits."""

from PySide6.QtWidgets import QSpinBox

from cppn.export.logo import LEAST_RANGE, MARGIN_RANGE
from cppn_app.dialogs.purposes.kit import Field, Offer, as_made, length, switch
from cppn_app.widgets.controls import described


def _fields() -> dict[str, Field]:
    space = QSpinBox(maximum=100 * MARGIN_RANGE[1], singleStep=5, suffix="%")
    described(space, "Clear space", "Around the mark, as a share of its longer side")
    return {
        "least": length(
            "Least feature", "No shape or gap is thinner", None, LEAST_RANGE[1], unset="To suit"
        ),
        "one_color": switch("One colour", "All in one ink, with gaps where its colours met"),
        "fit": switch(
            "Fit the artboard to the mark", "Otherwise it is the picture's frame", usual=True
        ).advanced(),
        "clear_space": Field("Clear space", space, lambda: space.value() / 100).advanced(),
    }


OFFER = Offer("A logo", "logo", ("SVG", "PDF"), _fields, as_made("Logo"))
