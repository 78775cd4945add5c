"""Which labels each plate holds, and which it runs on under. Plates go from the lowest up.

Only the upper ink draws the edge between two, so no hairline of ground can open there.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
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


def of_inks(inking: Inking, inks: Collection[int]) -> Plate:
    """Just where they print."""
    return _plate(min(inks), _printing(inking, inks))


def by_tint(inking: Inking, tints: Mapping[int, float]) -> dict[float, Plate]:
    """Of the inks on one plate. Each tint runs on under all that are heavier."""
    return {
        tint: of_inks(inking, [ink for ink, own in tints.items() if own >= tint])
        for tint in sorted(set(tints.values()))
    }


def painting_order(inking: Inking) -> list[int]:
    """Of all inks but the ground."""
    if inking.translucent:
        return list(dict.fromkeys(inking.translucent))
    return [*inking.sheets, *range(MAIN_INK + 1, inking.sheets.start), MAIN_INK]


def opaque(inking: Inking, *, is_exact: bool, has_ground: bool) -> tuple[list[Plate], list[Plate]]:
    """Those that marks lie on, and then all others. Exact ones run on under nothing.

    Each colour has one, but for the ground's if that lies under them.
    """
    ground = inking.colors[GROUND_INK] if has_ground else None
    order = [ink for ink in painting_order(inking) if inking.colors[ink] != ground]
    groups, under, over = inking.by_color(order), [], []
    firsts, stacked = sorted(groups, key=order.index), inking.stacked
    inked, none = _printing(inking, order), _printing(inking, [])
    for place, ink in enumerate(firsts):
        later = [] if is_exact else firsts[place + 1 :]
        higher = [each for first in later for each in groups[first]]
        # A sheet of paper is whole, under those in front of it.
        hidden = [each for each in higher if each in stacked and ink in stacked]
        own, above = _printing(inking, groups[ink] + hidden), _printing(inking, higher)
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
    for ink, alike in inking.by_color(printed).items():
        darker = [each for each in inking.darker_than(ink) if each in printed]
        own, above = (np.append(_printing(inking, inks), none) for inks in (alike, darker))
        yield Plate(ink, own, above, trap)
