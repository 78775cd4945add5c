"""The colour of each piece: in the picture, in spot inks, or on one plate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.formats.artwork import OPAQUE
from cppn.maths.colors import to_srgb
from cppn.maths.primitives import to_linear
from cppn.model.color import hex_to_srgb
from cppn.rendering.scene.inking import Inking, sample_of
from cppn.rendering.scene.readings import is_pierced, is_solid
from cppn.rendering.scene.shapes import Body
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Floats, Wholes
from cppn.styles.kit.marks import BARE, Marks
from cppn.styles.kit.placing import inks_in_wells

Colors = NDArray[np.uint8]
"""A row of red, green, blue and alpha for each."""

CLEAR = -1
"""In place of an ink: whatever lies behind."""
_TINY = 1e-9


class Wells(NamedTuple):
    inks: tuple[int, ...]
    """The picture's number for the ink in each."""
    needs_ground: bool
    """Whether its own ground is still to be painted."""

    def main_inks(self, marks: Marks) -> Wholes:
        first, second = (np.array(self.inks)[each] for each in (marks.well, marks.other))
        return np.where(first == CLEAR, second, first)


def wells_of(body: Body, behind: int | None, is_transparent: bool) -> Wells:
    sample = sample_of(body)
    inks = [sample.numbers[own] for own in inks_in_wells(body.marking.placing, sample.inks)]
    if not is_solid(sample):
        shown = CLEAR if behind is None else behind
        inks = [shown if ink in (GROUND_INK, sample.numbers[GROUND_INK]) else ink for ink in inks]
    if is_transparent:
        inks = [CLEAR if ink == GROUND_INK else ink for ink in inks]
    return Wells(tuple(inks), is_transparent and is_pierced(sample) and inks[BARE] != CLEAR)


def _mixed(marks: Marks, wells: Wells, values: Floats) -> tuple[Floats, Floats]:
    """Of a row of values for each ink: each piece's mixture of its inks, and its alpha."""
    rows = np.vstack([np.column_stack([values, np.ones(len(values))]), np.zeros(4)])
    own, share = rows[list(wells.inks)], marks.share[:, None].astype(float)
    total = own[marks.well] * (1 - share) + own[marks.other] * share
    return total[:, :3] / np.maximum(total[:, 3:], _TINY), total[:, 3:]


def _in_bytes(srgb: Floats, alpha: Floats) -> Colors:
    return np.asarray(np.rint(OPAQUE * np.hstack([srgb, alpha]).clip(0, 1)), np.uint8)


def in_color(marks: Marks, wells: Wells, inking: Inking, is_transparent: bool) -> Colors:
    inks = to_linear(hex_to_srgb(inking.colors))
    light, alpha = _mixed(marks, wells, inks)
    srgb = to_srgb(light)
    if is_transparent or CLEAR not in wells.inks:
        return _in_bytes(srgb, alpha)
    # Viewers mix in sRGB, and not in light. This makes the mixture exact over the ground.
    ground = to_srgb(inks[GROUND_INK])
    wanted, whole = to_srgb(alpha * light + (1 - alpha) * inks[GROUND_INK]) - ground, srgb - ground
    needed = (np.abs(wanted) + _TINY).sum(axis=1) / (np.abs(whole) + _TINY).sum(axis=1)
    alpha = np.where(alpha > 0, needed[:, None], 0)
    return _in_bytes(ground + wanted / np.maximum(alpha, _TINY), alpha)


def in_spots(marks: Marks, wells: Wells) -> Colors:
    """See `Spots`. An ink that is not mixed comes first and second."""
    first, second = (np.array(wells.inks)[each] for each in (marks.well, marks.other))
    share = np.rint(OPAQUE * marks.share.clip(0, 1)).astype(int)
    alpha = np.where(first == CLEAR, 0, OPAQUE - share) + np.where(second == CLEAR, 0, share)
    first = np.where((first == CLEAR) | (share == OPAQUE), second, first)
    second = np.where((second == CLEAR) | (share == 0), first, second)
    rows = np.column_stack([first, second, np.where(first == second, 0, share), alpha])
    return np.asarray(np.where(alpha[:, None] > 0, rows, 0), np.uint8)


def on_plate(marks: Marks, wells: Wells, inking: Inking, ink: int) -> Colors:
    """Black where it prints, grey for a tint, and white where it is knocked out."""
    greys = np.ones((len(inking.colors), 3))
    greys[ink] = 0
    return _in_bytes(*_mixed(marks, wells, greys))
