"""Which pen draws each ink, and how lightly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.styles.kit.exact import Floats

WHITE = "#ffffff"
_TOO_PALE = 0.16  # in Oklab, from white
_FAINTEST = 0.3  # the least tone that a fill is thinned to
_HUE_WEIGHT = (1, 2, 2)  # a fill's spacing can mend a pen's lightness, but never its hue
_RAREST = 1e-4


class Choice(NamedTuple):
    color: str
    """Of the pen."""
    tone: float
    """Up to 1: how close its fill's lines are, against the usual."""
    strength: float
    """How far the ink stands out from the paper."""


def _lab(colors: Sequence[str]) -> Floats:
    return np.asarray(srgb_to_lab(hex_to_srgb(colors)), float)


def _from_white(colors: Sequence[str]) -> Floats:
    return np.asarray(np.linalg.norm(_lab(colors) - _lab([WHITE]), axis=1))


def reserved(colors: Sequence[str]) -> list[str]:
    """For white paper, which stands in for the palest colour if that would hardly show on it."""
    apart = _from_white(colors)
    palest = colors[int(apart.argmin())] if apart.min() < _TOO_PALE else WHITE
    return [WHITE if each == palest else each for each in colors]


def swapped(colors: Sequence[str]) -> list[str]:
    """For white paper, which stands in for the ground. A darker one lends the palest its colour."""
    ground, inks = colors[GROUND_INK], colors[MAIN_INK:]
    if _from_white([ground])[0] < _TOO_PALE:
        return [WHITE, *(WHITE if each == ground else each for each in inks)]
    return [WHITE, *(ground if each == WHITE else each for each in reserved(inks))]


def chosen_pens(
    paper: str, colors: Sequence[str], shares: Sequence[float], most: int | None
) -> dict[int, Choice]:
    """For each ink that is not the paper's colour, given its share of the picture.

    The pen that is least missed is put away, until few enough are left.
    """
    inks = [ink for ink, color in enumerate(colors) if color != paper]
    if not inks:
        return {}
    lab = (_lab([colors[ink] for ink in inks]) - _lab([paper])) * _HUE_WEIGHT
    strengths = np.linalg.norm(lab, axis=1)
    mixes = (lab @ lab.T / np.maximum(strengths, _RAREST) ** 2).clip(_FAINTEST, 1)  # ink, pen
    misses = np.linalg.norm(lab[:, None] - mixes[..., None] * lab, axis=2)
    misses += _RAREST * (1 - np.eye(len(inks)))  # so that an ink prefers its own pen
    weights = np.sqrt(np.maximum(np.take(shares, inks), _RAREST))
    pens = list({colors[ink]: place for place, ink in enumerate(inks)}.values())

    def loss_without(pen: int) -> float:
        return float(weights @ misses[:, [each for each in pens if each != pen]].min(axis=1))

    while most and len(pens) > most:
        pens.remove(min(pens, key=loss_without))
    nearest = [pens[int(row[pens].argmin())] for row in misses]
    tones = (strengths / np.maximum(strengths[nearest], _RAREST)).clip(_FAINTEST, 1)
    return {
        ink: Choice(colors[inks[pen]], float(tones[place]), float(strengths[place]))
        for place, (ink, pen) in enumerate(zip(inks, nearest, strict=True))
    }
