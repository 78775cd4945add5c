"""Lists the pixels that are not about the mean of their neighbours, across or down."""

import numpy as np
from numba import types

from cppn.rendering.kernel.lanes import inlined
from cppn.rendering.kernel.memory import Pointer, advance, any_of_eight

SIGNATURE = types.void(
    *[types.intp] * 5, *[types.CPointer(types.uint8)] * 2, *[types.CPointer(types.int32)] * 2
)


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
    length, faints, sharps = width * channels, 0, 0
    for row in range(rows):
        _mark_row(advance(levels, (row + 1) * length), length, channels, faint, bends)
        bends[0] = bends[length - 1] = 255  # these have no neighbour on one side
        index = 0
        while index < length:
            if not any_of_eight(bends, index):
                index += 8
            elif not bends[index]:
                index += 1
            else:
                column, worst = index // channels, 0
                for channel in range(channels):
                    worst = max(worst, bends[column * channels + channel])
                if worst >= sharp:
                    sharps += 1
                    places[rows * width - sharps] = row * width + column
                else:
                    places[faints] = row * width + column
                    faints += 1
                index = (column + 1) * channels
    counts[0], counts[1] = faints, sharps
