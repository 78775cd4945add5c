"""What the Python side and the compiled kernel agree on."""

from enum import IntEnum

import numpy as np

LANES = 32
"""Pixels held in processor registers at once: enough independent work to hide latency."""
BLOCK = 512
"""Pixels that one pass over the tape computes. A tape register is this many floats."""

X, Y, D = 0, 1, 2
"""The tape registers that hold the inputs."""
WORK_REGISTERS = 7
"""The kernel's own, which stand before the tape's."""
SPARE = -BLOCK
"""The last of those, from the tape's first register. Any step may use it while it runs."""


class Op(IntEnum):
    """Each applies a bare shape to a weighted sum. Angles are in turns.

    Its integers are: op, the number of sources, the target register, and the sources' registers.
    Its floats are: the sum's constant, and a weight for each source.
    """

    # Those before SUM take a second pass.
    LOGISTIC = 0
    BELL = 1
    COSINE = 2
    SUM = 3
    ABS = 4
    SAW = 5
    SQUARE = 6
    TRIANGLE = 7
    TANGENT = 8
    # Phasors. A second target follows the sources. The floats are pairs, and two parameters follow.
    UNIT = 9
    SECTOR = 10
    SQUEEZE = 11
    HARMONIC = 12
    TWIST = 13


class Mode(IntEnum):
    PALETTE = 0
    RGB = 1
    HSB = 2
    GRAY = 3
    SIGNALS = 4
    """No colour: each output is stored as a plane of floats."""


SEGMENT_LENGTH = 14
"""Numbers in one of `Palette.segments`."""

JOB = np.dtype(
    [
        # The tape.
        ("operations", np.int64),
        ("outputs", np.int64),
        ("mode", np.int64),
        ("segments", np.int64),
        # The rows to draw, of a picture of this size.
        ("width", np.int64),
        ("height", np.int64),
        ("top", np.int64),
        ("rows", np.int64),
        ("samples", np.int64),
        ("depth", np.int64),
        ("dither", np.int64),
        # u = (2i + 1 - width)/u_span and likewise v; then x + iy = centre + (u + iv)·axis.
        ("u_span", np.float64),
        ("v_span", np.float64),
        ("centre_x", np.float64),
        ("centre_y", np.float64),
        ("axis_x", np.float64),
        ("axis_y", np.float64),
    ]
)
