"""Sheets cut along the contours of one field, each casting a shadow on the one below."""

from cppn.maths import Phasor, Value, clamp, floor, gaussian, if_less, maximum, slope
from cppn.styles.kit import GROUND, LIGHT, Style, StyleGroup, StyleParameter, Subject, Surface

SHEETS = StyleParameter("sheets", "Stacks more sheets", 4, 12, 7, whole=True, per_detail=True)

_RANGE = 1.5  # the sheets are cut between minus and plus this
_CUT_EDGE = 0.005  # the width of the pale edge that catches the light


def place_of(sheet: Value, sheets: int) -> Value:
    """Of its colour, along the palette. The hindmost sheet is 0."""
    return 0.06 + 0.94 * sheet / (sheets - 1)


def paint(subject: Subject, sheets: int, depth: Value, shading: Value, light: Value) -> Surface:
    level = (subject.fields[0] + _RANGE) * ((sheets - 2) / (2 * _RANGE)) + 1
    sheet = clamp(floor(level), 0, sheets - 1)
    uphill = slope(level)
    run = 1 / (abs(uphill) + 1e-3)
    facing = uphill.along(subject.screens.light(light)) * run
    # The slope says how far off the next sheet's edge is, so a shadow needs no neighbours.
    to_next, from_own = (sheet + 1 - level) * run, (level - sheet) * run
    shadow = gaussian(maximum(to_next / depth - 0.45 * facing + 0.3, 0.0) / (1 + 0.4 * facing))
    shadow = shadow * if_less(level, sheets - 1, 1.0, 0.0)
    catch = gaussian(from_own / _CUT_EDGE) * clamp(-facing) * if_less(level, 1, 0.0, 1.0)
    color = subject.color_at(place_of(sheet, sheets)).lit(1 - shading * shadow, 0.22 * catch)
    return Surface(color, (sheet + 1) / sheets, Phasor(0.0, 0.0))


STYLE = Style(
    "paper",
    "Layers of cut paper",
    paint,
    (
        SHEETS,
        StyleParameter(
            "depth", "Lifts the sheets apart, so that their shadows are longer", 0.015, 0.1, 0.05
        ),
        StyleParameter("shading", "Darkens the shadows", 0.3, 0.9, 0.68),
        LIGHT,
        GROUND,
    ),
    group=StyleGroup.SURFACES,
    weights=(1.0, 0.0, 0.0),
    blends=True,
    has_sheets=True,
    suits_turbulence=True,
)
