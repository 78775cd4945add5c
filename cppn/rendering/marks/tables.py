"""The marks that one drawing shows, sorted into bins so that a point finds its own at once."""

from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from cppn.maths import Phasor, Value, floor
from cppn.maths.graph import graph_of
from cppn.maths.ops import Op
from cppn.maths.table import fused
from cppn.model.view import half_size
from cppn.rendering.abi import COPY_REALS, COPY_WHOLES
from cppn.rendering.caching import remembered
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.engine import ENGINE
from cppn.rendering.marks.covering import wells_at
from cppn.rendering.marks.marking import Marking
from cppn.rendering.marks.pieces import Records, records_of
from cppn.rendering.marks.placement import marks_in, rounded_out
from cppn.rendering.raster import Raster
from cppn.rendering.scene.material import SLIP
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import BARE, NO_MARKS, STRONGEST, Paint, rings

# In pixels. A plain tape takes 16 samples of one row at a time, and the compositor 4 by 4.
_ROW_BIN, _SQUARE_BIN = (16, 2), 4
_NOWHERE, _FAR = Box(0, 0, 0, 0), Box(-1e30, -1e30, 1e30, 1e30)
_BLOT_RADIUS, _NEXT_TINT = 1e5, 0.382
_MOST_BINS = 70_000
_PIXEL_RANGE = (1e-9, 1.0)
_COARSEST_IN_A_PATTERN = 0.022  # a pixel
_DETAIL = 0.25  # of a repeat
_SLIPPING = 1.5 * SLIP  # how far beyond the frame a plate may read
_SOFTEST = 3.0  # times the usual pixel: the smallest copies are drawn sharper than they might be
_SOFT_EDGE = 1.15  # in pixels: how far beyond its edge a dot can show


class Outlook(NamedTuple):
    """How one drawing sees a genome's plane."""

    box: Box
    pixel: float
    """The largest that is told apart."""
    bin_width: float
    bin_height: float
    time: float


class Table:
    """A `tape.Table`."""

    def __init__(self, records: Records, evenness: float, outlook: Outlook) -> None:
        self._evenness, self._outlook = evenness, outlook
        self._records, self.size = records, records.nbytes
        if kernel := ENGINE.kernel():
            margin = _SOFT_EDGE * outlook.pixel
            self._bins = kernel.binned(records, *outlook[:4], margin, evenness)
            self.size += sum(each.nbytes for each in self._bins)

    @property
    def address(self) -> int:
        return int(self._bins[0].ctypes.data)

    def wells_at(self, x: Value, y: Value, pixel: Value) -> Any:
        return wells_at(self._records, self._evenness, x, y, np.minimum(pixel, self._outlook.pixel))


def _size(table: Table) -> int:
    return table.size


@remembered(attrgetter("nbytes"))
def _still_records(marking: Marking, box: Box) -> Records:
    return records_of(marks_in(marking, box))


def _table(marking: Marking, outlook: Outlook, _has_kernel: bool) -> Table:
    seen = outlook.box.grown(_SOFT_EDGE * outlook.pixel)
    if outlook.box.is_empty:
        records = records_of(NO_MARKS)
    elif outlook.time:
        records = records_of(marks_in(marking, seen, outlook.time))
    else:
        records = _still_records(marking, rounded_out(seen))
    return Table(records, marking.placing.evenness, outlook)


_kept_table = remembered(_size)(_table)


@cache
def _blot(place: int, _has_kernel: bool) -> Table:
    """One mark that covers everything, in a tint of its own."""
    paint = Paint(STRONGEST, BARE, place * _NEXT_TINT % 1)
    everywhere = Outlook(_NOWHERE, 1.0, _BLOT_RADIUS, _BLOT_RADIUS, 0.0)
    return Table(records_of(rings(np.zeros(1, complex), _BLOT_RADIUS, paint, 0)), 0.0, everywhere)


def _shown(drawable: Drawable, raster: Raster) -> Box:
    """Its corner is the first pixel's, so that bins line up with the kernel's runs of pixels."""
    across, down = raster.width / raster.spans[0], raster.height / raster.spans[1]
    last = 2 * raster.columns / raster.spans[0] - across
    corners = [
        drawable.view.point(each) for each in Box(-across, -down, last, down).corners.tolist()
    ]
    return Box.around(np.nan_to_num(corners)).within(_FAR)


def _table_for(
    marking: Marking, box: Box, pixels: Any, shape: tuple[int, int], time: float, keep: bool
) -> Table:
    pixels = np.nan_to_num(pixels).clip(*_PIXEL_RANGE)
    genome, pixel = marking.genome, float(np.median(pixels))
    if genome.symmetry.pattern and not box.is_empty:
        if pixel > _COARSEST_IN_A_PATTERN:  # or each of many repeats would visit all its marks
            pixels, pixel, shape = _COARSEST_IN_A_PATTERN, _COARSEST_IN_A_PATTERN, (1, 1)
        repeat = Box.centred(half_size(genome.aspect))
        is_a_detail = box.within(repeat) == box and box.area < _DETAIL * repeat.area
        box = box if is_a_detail else repeat.grown(pixel)
    box = box.within(marking.bounds)
    box = _NOWHERE if box.is_empty else box
    width, height = shape
    across, down = (box.right - box.left) / pixel, (box.bottom - box.top) / pixel
    while (across / width + 1) * (down / height + 1) > _MOST_BINS:
        width, height = (width, 2 * height) if height < width else (2 * width, height)
    softest = min(float(np.max(pixels)), _SOFTEST * pixel)
    time = time if marking.motion.moving else 0.0
    outlook = Outlook(box, softest, width * pixel, height * pixel, time)
    return (_kept_table if keep else _table)(marking, outlook, ENGINE.kernel() is not None)


def _windows(scene: Composite, clips: Any, shown: Box) -> tuple[Any, Any]:
    """For each copy, the corners of the box that it can show in, and whether that has room."""
    boxes = np.where(clips < 0, np.array(_FAR)[:, None], scene.boxes[:, clips])
    left, top = np.maximum(boxes[:2], np.array(shown[:2])[:, None])
    right, bottom = np.minimum(boxes[2:], np.array(shown[2:])[:, None])
    corners = [x + 1j * y for x in (left, right) for y in (top, bottom)]
    return np.transpose(corners), (left < right) & (top < bottom)


def _on_copies(scene: Composite, numbers: list[int], shown: Box) -> tuple[Box, Any]:
    """What the copies of these tapes show of their own plane, and their scales."""
    chosen = np.isin(scene.wholes[:, COPY_WHOLES.index("tape")], numbers)
    rows = scene.reals[chosen].astype(float)
    own = {name: values[:, None] for name, values in zip(COPY_REALS, rows.T, strict=True)}
    corners, is_seen = _windows(scene, scene.wholes[chosen, COPY_WHOLES.index("clip")], shown)
    sides: list[Any] = []
    for axis, name in (("x", "per_width"), ("y", "per_height")):
        seen = corners.real * own[f"{axis}x"] + corners.imag * own[f"{axis}y"] + own[f"{axis}0"]
        centre, half = own[f"centre_{axis}"][:, 0], 1 / own[name][:, 0]
        sides += (
            np.maximum(seen.min(axis=1), centre - half),
            np.minimum(seen.max(axis=1), centre + half),
        )
    left, right, top, bottom = sides
    if not (shows := is_seen & (left < right) & (top < bottom)).any():
        return _NOWHERE, 1.0
    box = Box(left[shows].min(), top[shows].min(), right[shows].max(), bottom[shows].max())
    return Box(*map(float, box)), own["scale"][shows]


def _tables_of(scene: Composite, raster: Raster, keep: bool) -> dict[object, Table]:
    """One for each marking, whichever inks its copies have."""
    pixel, samples = raster.between_samples / scene.view.zoom, raster.samples or 1
    cell = _SQUARE_BIN * samples * pixel
    if scene.half_repeat:
        shown = Box.centred(scene.half_repeat).grown(max(cell / 2, _SLIPPING))
    else:
        shown = _shown(scene, raster).grown(cell * float(np.rint(_SLIPPING / cell)) if cell else 0)
    tables: dict[object, Table] = {}
    for place, marking in enumerate(dict.fromkeys(scene.markings)):
        if scene.blots_marks:
            tables[marking] = _blot(place, ENGINE.kernel() is not None)
            continue
        numbers = [number for number, tape in enumerate(scene.tapes) if marking in tape.markings]
        box, scales = (_NOWHERE, 1.0) if scene.hides_marks else _on_copies(scene, numbers, shown)
        shape = (_SQUARE_BIN * samples,) * 2
        tables[marking] = _table_for(marking, box, pixel * scales, shape, scene.time, keep)
    return tables


def with_tables(drawable: Drawable, raster: Raster, *, keep: bool = True) -> Drawable:
    """Ready to be run for this raster, or one with more samples. It can no longer be sent away.

    With `keep`, the tables are remembered for the rest of the drawing.
    """
    tapes = drawable.tapes if isinstance(drawable, Composite) else (drawable,)
    if all(len(tape.tables) == len(tape.markings) for tape in tapes):
        return drawable
    if isinstance(drawable, Composite):
        tables = _tables_of(drawable, raster, keep)
        ready = (t._replace(tables=tuple(tables[m] for m in t.markings)) for t in tapes)
        return drawable._replace(tapes=tuple(ready))
    box, pixel = _shown(drawable, raster), raster.between_samples / drawable.view.zoom
    width, height = (_SQUARE_BIN, _SQUARE_BIN) if drawable.view.rotation else _ROW_BIN
    shape = width * (raster.samples or 1), height * (raster.samples or 1)
    own = (_table_for(each, box, pixel, shape, drawable.time, keep) for each in drawable.markings)
    return drawable._replace(tables=tuple(own))


def wells_of(marking: Marking, point: Phasor, pixel: Value) -> list[Value]:
    """On arrays, it is the still picture."""
    x, y, genome = point.real, point.imag, marking.genome
    if genome.symmetry.pattern:
        size = 2 * half_size(genome.aspect)
        x, y = (at - side * floor(at / side + 0.5) for at, side in ((x, size.real), (y, size.imag)))
    if graph := graph_of(x, y):
        graph.markings.append(marking)
        return [*fused(Op.MARKS, (x.stored(), y, pixel), (len(graph.markings) - 1,))]
    box = Box.around(x + 1j * y).grown(_SOFT_EDGE * float(pixel))
    records = records_of(marks_in(marking, box)).astype(float)
    return [*wells_at(records, marking.placing.evenness, x, y, pixel)]
