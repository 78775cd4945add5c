"""Runs a tape on the calling thread, with the same samples in every pixel."""

import numpy as np

from cppn.rendering import stand_in
from cppn.rendering.abi import BLOCK
from cppn.rendering.engine import ENGINE
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.tape import Tape


def run(
    tape: Tape, raster: Raster, top: int, count: int, out: Pixels, places: Pixels | None = None
) -> None:
    (ENGINE.kernel() or stand_in).run(tape, raster, top, count, out, places)


def draw_evenly(tape: Tape, raster: Raster, top: int, rows: int) -> Pixels:
    out = tape.empty(raster, rows, raster.columns)
    run(tape, raster, top, rows * raster.columns, out)
    return out


def unfold(left: Pixels, out: Pixels) -> None:
    (ENGINE.kernel() or stand_in).unfold(left, out)


def draw_places(tape: Tape, raster: Raster, columns: Pixels, rows: Pixels) -> Pixels:
    """At any places, whole or not."""
    count = len(columns)
    places = np.zeros((2, count + BLOCK), np.float32)  # the kernel reads whole blocks
    places[0, :count], places[1, :count] = columns, rows
    out = tape.empty(raster, count)
    run(tape, raster, 0, count, out, places)
    return out
