"""Lists the pixels that are not about the mean of their neighbours, across or down."""

import numpy as np
from numba import types

from cppn.rendering.kernel.lanes import inlined
from cppn.rendering.kernel.memory import Pointer, advance, any_of_eight

SIGNATURE = types.void(
    *[types.intp] * 5, *[types.CPointer(types.uint8)] * 2, *[types.CPointer(types.int32)] * 2
)
_GROUP = 8  # pixels that are passed over together


@inlined
def _mark_row(row: Pointer, length: int, channels: int, faint: int, bends: Pointer) -> None:
    above, below, left, right = (
        advance(row, -length),
        advance(row, length),
        advance(row, -channels),
        advance(row, channels),
    )
    least = np.int16(faint)
    for index in range(length):  # in 16 bits throughout, so that LLVM takes many at a time
        doubled = np.int16(np.int16(row[index]) * np.int16(2))
        down = np.int16(np.int16(above[index]) + np.int16(below[index]) - doubled)
        across = np.int16(np.int16(left[index]) + np.int16(right[index]) - doubled)
        bend = max(max(down, np.int16(-down)), max(across, np.int16(-across)))
        bends[index] = np.uint8(min(bend, np.int16(255))) if bend >= least else np.uint8(0)


def find_rough(
    width: int,
    rows: int,
    channels: int,
    faint: int,
    sharp: int,
    levels: Pointer,
    bends: Pointer,
    places: Pointer,
    counts: Pointer,
) -> None:
    """`levels` has a row more at each end. Faint places fill from the front, sharp from behind."""
    length, last, faints, sharps = width * channels, rows * width - 1, 0, 0
    for row in range(rows):
        _mark_row(advance(levels, (row + 1) * length), length, channels, faint, bends)
        bends[0] = bends[length - 1] = 255  # these have no neighbour on one side
        for start in range(0, width, _GROUP):
            marks, is_marked = advance(bends, start * channels), False
            for word in range(channels):
                is_marked |= any_of_eight(marks, _GROUP * word)
            if not is_marked:
                continue
            # Grain would fool any branch, so each place is written, and kept only if it counts.
            for column in range(min(_GROUP, width - start)):
                own = advance(marks, column * channels)
                worst = max(own[0], own[1], own[2], own[channels - 1])
                places[faints] = places[last - sharps] = row * width + start + column
                faints += (worst > 0) & (worst < sharp)
                sharps += worst >= sharp
    counts[0], counts[1] = faints, sharps
