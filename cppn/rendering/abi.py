"""What the Python side and the compiled kernel agree on.

A step's integers are: its op, the number of terms in its sum, its target register, each term's
register, each other operand's register, and any other targets. Its floats are: the sum's constant
and weights, each other operand's gain and offset, and any parameters. A phasor's constant and
weights are pairs.
"""

import struct
from enum import IntEnum

DRAW, COMPOSE, FIND_ROUGH, UNFOLD = "cppn_draw", "cppn_compose", "cppn_find_rough", "cppn_unfold"
PACK, SORT_INTO_BINS = "cppn_pack", "cppn_sort_into_bins"
"""The entry points."""
BLOCK = 512
"""Pixels that one pass over the tape computes. A tape register is this many floats."""

CLEAR = 1e-6
"""Under less alpha than this, colour is only rounding, so it is left black."""

HELD_TERMS = 8
"""Of a sum, the kernel reads this many at once. So a tape ends in as many spare numbers."""

WORK_REGISTERS = 7
"""The kernel's own, which stand before the tape's."""
SPARE = -BLOCK
"""The last of those, from the tape's first register. Any step may use it while it runs."""


class Output(IntEnum):
    """What a tape's outputs are."""

    LINEAR = 0
    """Red, green and blue as light, and perhaps the alpha that they are multiplied by."""
    SRGB = 1
    SIGNALS = 2
    """No colour: each output is stored as a plane of floats."""


JOB_WHOLES = (
    *("steps", "outputs", "kind", "first_gated", "gated", "opener"),  # the tape
    *("width", "height", "samples", "depth", "dither"),  # the picture
    "columns",  # that are drawn of each row
    *("top", "count"),  # that many pixels, from the start of this row
    "listed",  # or, if this is set, at the columns and rows in a list
    *("tapes", "copies"),  # of a scene
)
JOB_REALS = (
    # u = (2i + 1 - width)/u_span and likewise v; then x + iy = centre + (u + iv)·axis.
    *("u_span", "v_span", "centre_x", "centre_y", "axis_x", "axis_y"),
    *("pixel", "time"),
    # For a scene: how far apart one pixel's samples can be, a pattern's size, and the ground.
    *("pixel_reach", "repeat_x", "repeat_y", "paper_red", "paper_green", "paper_blue"),
)
JOB = struct.Struct(f"={len(JOB_WHOLES)}q{len(JOB_REALS)}d")

COPY_WHOLES = ("tape", "level", "clip", "is_clip")
COPY_REALS = (
    *("xx", "xy", "x0", "yx", "yy", "y0"),  # from the picture's plane to the copy's own
    *("centre_x", "centre_y", "per_width", "per_height", "roundness"),  # its bounds there
    *("scale", "time", "along", "tag", "opacity"),
)

CELL, CELLS_IN_A_GROUP, BATCH_GROUPS = 16, 16, 64
BATCH_CELLS = BATCH_GROUPS * CELLS_IN_A_GROUP
MOST_LEVELS = 14
"""Of outlines within outlines: a part inside a part may be in a roundel too."""
OPAQUE = 2e-6
"""Where less light than this gets through, nothing further is drawn."""

BATCH_FLOATS = BATCH_CELLS * CELL * (12 + MOST_LEVELS) + 4 * BATCH_GROUPS


def batch_integers(tapes: int, copies: int) -> int:
    """At worst every copy is near every group. Memory that is never touched costs nothing."""
    queues, lists = tapes * (1 + BLOCK // CELL), (BATCH_GROUPS + 1) * (copies + 1)
    return BATCH_CELLS * (3 + MOST_LEVELS) + queues + lists + 1


STROKE_PIECE = (
    *("u_x", "u_y", "v_x", "v_y", "u_low", "u_high"),  # its own frame, and its length in that
    *("upper_0", "upper_1", "upper_2", "lower_0", "lower_1", "lower_2"),  # its sides: v, given u
    *("start_x", "start_y", "start_0", "end_x", "end_y", "end_0"),  # planes that rise inwards
)
QUARTER_PIECE = ("outer", "per_outer", "inner", "per_inner", "axis_x", "axis_y", "side")
"""A ring has only the first four."""
PIECE = (
    *("x", "y", "kind", "well", "other", "share", *STROKE_PIECE),
    *("left", "top", "right", "bottom"),
    *("low", "high"),  # the least and the most that v is, or the radius
)
TABLE_REALS = (
    *("left", "top", "per_width", "per_height", "columns", "rows"),  # of its bins
    *("pixel", "margin", "evenness"),
)
SMALLEST_DOT = 0.75
"""A radius, in pixels. A smaller dot is drawn at this size, and fainter."""
