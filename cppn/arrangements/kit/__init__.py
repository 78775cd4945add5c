"""What arrangements are written with."""

from cppn.arrangements.kit.arrangement import (
    Arrangement,
    ArrangementGroup,
    Cut,
    Lies,
    Odds,
    Suggestion,
    finish,
    lattice,
    lattice_count,
)
from cppn.arrangements.kit.copies import Copies, Floats, Points
from cppn.arrangements.kit.site import Chart, Host, Site
from cppn.arrangements.kit.suggesting import edge, heading, in_ratio
from cppn.styles.kit import RADIAN
from cppn.styles.kit import StyleParameter as Parameter

__all__ = [
    "RADIAN",
    "Arrangement",
    "ArrangementGroup",
    "Chart",
    "Copies",
    "Cut",
    "Floats",
    "Host",
    "Lies",
    "Odds",
    "Parameter",
    "Points",
    "Site",
    "Suggestion",
    "edge",
    "finish",
    "heading",
    "in_ratio",
    "lattice",
    "lattice_count",
]
