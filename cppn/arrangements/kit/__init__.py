"""What arrangements are written with."""

from cppn.arrangements.kit.arrangement import (
    Arrangement,
    Cut,
    Lies,
    Suggestion,
    finish,
    lattice,
    lattice_count,
)
from cppn.arrangements.kit.copies import Copies, Floats, Points
from cppn.arrangements.kit.site import Chart, Host, Site
from cppn.styles.kit import StyleParameter as Parameter

__all__ = [
    "Arrangement",
    "Chart",
    "Copies",
    "Cut",
    "Floats",
    "Host",
    "Lies",
    "Parameter",
    "Points",
    "Site",
    "Suggestion",
    "finish",
    "lattice",
    "lattice_count",
]
