"""Puts a block's points on the plane into the registers."""

from typing import Any

from cppn.maths.graph import X, Y
from cppn.rendering.abi import BLOCK
from cppn.rendering.kernel.lanes import (
    LANES,
    Lanes,
    floor,
    inlined,
    lane_numbers,
    multiply_add,
    splat,
)
from cppn.rendering.kernel.memory import Pointer, advance, load, opaque, store


@inlined
def columns_and_rows(job: Any, places: Pointer, column: int, row: int, lane: int) -> Any:
    """A block runs on across the ends of rows, so that narrow pictures fill every lane."""
    if job.listed:
        return load(places, lane), load(places, job.listed + lane)
    columns = lane_numbers() + (column + lane)
    wraps = floor((columns + 0.5) * (1.0 / job.columns))
    return columns - wraps * job.columns, wraps + row


@inlined
def _coordinate(index: Lanes, sample: int, samples: int, size: int, span: float) -> Lanes:
    """A product and one correction round as a division does, and leave the divider free."""
    top, bottom = 2 * samples * index + (2 * sample + 1 - samples * size), samples * span
    near = top * (1.0 / bottom)
    return multiply_add(multiply_add(near, -bottom, top), 1.0 / bottom, near)


@inlined
def _row_start(job: Any, rows: Lanes, down: int) -> tuple[Lanes, Lanes]:
    """x and y where u = 0."""
    v = _coordinate(rows, down, job.samples, job.height, job.v_span)
    return multiply_add(v, -job.axis_y, job.centre_x), multiply_add(v, job.axis_x, job.centre_y)


@inlined
def point_at(job: Any, columns: Lanes, rows: Lanes, across: int, down: int) -> tuple[Lanes, Lanes]:
    u = _coordinate(columns, across, job.samples, job.width, job.u_span)
    x, y = _row_start(job, rows, down)
    return multiply_add(u, job.axis_x, x), multiply_add(u, job.axis_y, y)


@inlined
def _put_point(here: Pointer, u: Lanes, start: Any, axis_x: Lanes, axis_y: Lanes) -> None:
    store(here, X * BLOCK, multiply_add(u, axis_x, start[0]))
    store(here, Y * BLOCK, multiply_add(u, axis_y, start[1]))


@inlined
def set_points(
    job: Any, registers: Pointer, places: Pointer, column: int, row: int, sample: int
) -> None:
    samples, width, span = job.samples, job.width, job.u_span
    across, down = sample % samples, sample // samples
    axis_x, axis_y = splat(job.axis_x), splat(job.axis_y)
    if column + BLOCK <= job.columns and not job.listed:
        start, columns = _row_start(job, splat(row), down), lane_numbers() + column
        for lane in range(0, opaque(BLOCK), LANES):
            u = _coordinate(columns, across, samples, width, span)
            _put_point(advance(registers, lane), u, start, axis_x, axis_y)
            columns = columns + LANES
        return
    for lane in range(0, opaque(BLOCK), LANES):
        columns, rows = columns_and_rows(job, places, column, row, lane)
        u = _coordinate(columns, across, samples, width, span)
        _put_point(advance(registers, lane), u, _row_start(job, rows, down), axis_x, axis_y)
