"""What styles are made with."""

from cppn.maths.texture_formulas import blurred
from cppn.styles.kit.cells import cell_of
from cppn.styles.kit.edges import (
    contours,
    edge,
    from_outline,
    inside,
    line,
    noise,
    specks,
    steepness,
    stripes,
)
from cppn.styles.kit.style import (
    ACCENTS,
    GROUND,
    LIGHT,
    RADIAN,
    TURN,
    Placing,
    Style,
    StyleGroup,
    StyleParameter,
)
from cppn.styles.kit.subject import (
    GROUND_INK,
    MAIN_INK,
    Flat,
    Inks,
    Layer,
    Screens,
    Subject,
    Surface,
)

__all__ = [
    "ACCENTS",
    "GROUND",
    "GROUND_INK",
    "LIGHT",
    "MAIN_INK",
    "RADIAN",
    "TURN",
    "Flat",
    "Inks",
    "Layer",
    "Placing",
    "Screens",
    "Style",
    "StyleGroup",
    "StyleParameter",
    "Subject",
    "Surface",
    "blurred",
    "cell_of",
    "contours",
    "edge",
    "from_outline",
    "inside",
    "line",
    "noise",
    "specks",
    "steepness",
    "stripes",
]
