"""Which labels each plate holds, and which it runs on under. Plates go from the lowest up.

Only the upper ink draws the edge between two, so no hairline of ground can open there.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.vectors.outlines import Labels


class Plate(NamedTuple):
    """One ink's part of the picture."""

    ink: int
    own: Labels
    above: Labels
    """It runs on under these."""
    trap: float = 0.0
    """How far, in cells, if that must be exact."""


def _printing(inking: Inking, inks: Collection[int]) -> Labels:
    """The labels in which any of these inks prints."""
    each = map(inking.inks_with, range(inking.label_count))
    return np.array([any(ink in inks for ink in own) for own in each])


def _plate(ink: int, own: Labels, above: Labels | None = None) -> Plate:
    """Whether or not marks can show there."""
    return Plate(ink, np.tile(own, 2), np.tile(np.zeros_like(own) if above is None else above, 2))


def of_ink(inking: Inking, ink: int) -> Plate:
    """Just where it prints."""
    return _plate(ink, _printing(inking, [ink]))


def painting_order(inking: Inking) -> list[int]:
    """Of all inks but the ground."""
    if inking.translucent:
        return list(dict.fromkeys(inking.translucent))
    return [*inking.sheets, *range(MAIN_INK + 1, inking.sheets.start), MAIN_INK]


def opaque(inking: Inking, *, is_exact: bool) -> tuple[list[Plate], list[Plate]]:
    """Those that marks lie on, and then all others. Exact ones run on under nothing."""
    order, under, over = painting_order(inking), [], []
    inked, none = _printing(inking, order), _printing(inking, [])
    for place, ink in enumerate(order):
        higher = [] if is_exact else order[place + 1 :]
        # A sheet of paper is whole, under those in front of it.
        hidden = [each for each in higher if each in inking.sheets]
        own, above = _printing(inking, [ink, *hidden]), _printing(inking, higher)
        under.append(Plate(ink, np.append(none, own), np.append(inked, above)))
        over.append(Plate(ink, np.append(own, none), np.append(above, none)))
    return under, over


def translucent(inking: Inking, printed: Sequence[int]) -> list[Plate]:
    """One for each coat, and then the ground if that is printed."""
    labels, ground = np.arange(inking.label_count), _printing(inking, [GROUND_INK])
    above = ground if GROUND_INK in printed else None
    coats = [
        _plate(ink, labels >> bit & 1 == 1, above) for bit, ink in enumerate(inking.translucent)
    ]
    return coats if above is None else [*coats, _plate(GROUND_INK, ground)]


def by_label(inking: Inking) -> dict[int, Plate]:
    """For each but the ground's."""
    labels = np.arange(inking.label_count)
    return {
        label: _plate(inking.inks_with(label)[0], labels == label, labels > label)
        for label in range(1, inking.label_count)
    }


def spreading(inking: Inking, printed: Sequence[int], trap: float) -> Iterator[Plate]:
    """Where each ink is solid, and its trap under darker solid ones. See `Inking.solids`."""
    none = _printing(inking, [])
    for ink in printed:
        darker = [each for each in inking.darker_than(ink) if each in printed]
        own, above = (np.append(_printing(inking, inks), none) for inks in ([ink], darker))
        yield Plate(ink, own, above, trap)
