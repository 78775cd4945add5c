"""Runs a tape on the calling thread, with the same samples in every pixel."""

import numpy as np

from cppn.rendering import stand_in
from cppn.rendering.abi import BLOCK, Output
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.engine import ENGINE
from cppn.rendering.marks.tables import with_tables
from cppn.rendering.raster import Pixels, Raster

_STRIP_ROWS, _BLOCK_COLUMNS = 16, 4


def run(
    tape: Drawable, raster: Raster, top: int, count: int, out: Pixels, places: Pixels | None = None
) -> None:
    # A few places that are drawn again, more finely, are not worth sorting the marks again.
    sorted_for = raster if places is None else raster._replace(samples=1)
    # A thumbnail is drawn in one go, and its table would only push its marks out of memory.
    tape = with_tables(tape, sorted_for, keep=count != raster.columns * raster.height)
    (ENGINE.kernel() or stand_in).run(tape, raster, top, count, out, places)


def draw_evenly(tape: Drawable, raster: Raster, top: int, rows: int) -> Pixels:
    out = tape.empty(raster, rows, raster.columns)
    run(tape, raster, top, rows * raster.columns, out)
    return out


def unfold(left: Pixels, out: Pixels) -> None:
    (ENGINE.kernel() or stand_in).unfold(left, out)


def draw_places(tape: Drawable, raster: Raster, columns: Pixels, rows: Pixels) -> Pixels:
    """At any places, whole or not."""
    count = len(columns)
    # The compositor looks for copies near each run of places, so neighbours should be together.
    order = _by_neighbourhood(columns, rows) if isinstance(tape, Composite) else slice(None)
    places = np.zeros((2, count + BLOCK), np.float32)  # the kernel reads whole blocks
    places[0, :count], places[1, :count] = columns[order], rows[order]
    places[:, count:] = places[:, count - 1, None]
    out = tape.empty(raster, count)
    run(tape, raster, 0, count, out, places)
    if isinstance(order, slice):
        return out
    back = np.empty_like(order)
    back[order] = np.arange(count)
    return out.take(back, axis=1 if tape.kind == Output.SIGNALS else 0)


def _by_neighbourhood(columns: Pixels, rows: Pixels) -> Pixels:
    """Along strips of rows, a few columns at a time."""
    strips, blocks = (
        rows.astype(np.int64) // _STRIP_ROWS,
        columns.astype(np.int64) // _BLOCK_COLUMNS,
    )
    return np.argsort((strips << 32) + blocks, kind="stable")
