"""How much of each sample shows each well's colour, in plain NumPy.

It is the kernel's reference, and its stand-in.
"""

from typing import Any

import numpy as np

from cppn.maths.runs import places_in_runs
from cppn.rendering.abi import PIECE, SMALLEST_DOT
from cppn.rendering.marks.pieces import Records, place_of
from cppn.styles.kit.marks import WELLS, Kind

_POINTS_TO_A_BIN = 6
_NEARLY = 1e-5
_PAIRS_AT_ONCE = 20_000  # of a piece and a point: so many stay in the processor's cache


def _ramp(distance: Any, pixel: Any) -> Any:
    return (distance / pixel + 0.5).clip(0, 1)


def _between(first: Any, second: Any, pixel: Any) -> Any:
    """Of a band with two soft edges, each so far inside."""
    return np.maximum(_ramp(first, pixel) + _ramp(second, pixel) - 1, 0)


def _disc(square: Any, radius: Any, pixel: Any) -> Any:
    """A small one is drawn larger and fainter, so that its area stays the same."""
    drawn = np.maximum(radius, SMALLEST_DOT * pixel)
    return (radius / drawn) ** 2 * _ramp((drawn**2 - square) / (2 * drawn), pixel)


def _cover(pieces: Records, x: Any, y: Any, pixel: Any) -> Any:
    def own(name: str) -> Any:
        return pieces[place_of(name)]

    right, down, kind = x - own("x"), y - own("y"), own("kind")
    u, v = (right * own(f"{axis}_x") + down * own(f"{axis}_y") for axis in "uv")
    u = u.clip(own("u_low"), own("u_high"))
    upper, lower = (
        own(f"{side}_0") + u * (own(f"{side}_1") + u * own(f"{side}_2"))
        for side in ("upper", "lower")
    )
    start, end = (
        x * own(f"{cut}_x") + y * own(f"{cut}_y") + own(f"{cut}_0") for cut in ("start", "end")
    )
    stroke = _between(upper - v, v - lower, pixel) * _between(start, end, pixel)
    if (kind == Kind.STROKE).all():
        return stroke
    square = right**2 + down**2
    ring = np.maximum(_disc(square, own("outer"), pixel) - _disc(square, own("inner"), pixel), 0)
    u, v = (
        right * own("axis_x") + down * own("axis_y"),
        right * own("axis_y") - down * own("axis_x"),
    )
    within = _between(u, own("side") - u, pixel) * _between(v, own("side") - v, pixel)
    return np.choose(kind.astype(int), [stroke, ring, ring * within])


def _lists(records: Records, x: Any, y: Any, margin: float) -> tuple[Any, Any, Any]:
    """Pieces' numbers; and for each point, where those near it start in that, and how many."""
    area = (np.ptp(x) + margin) * (np.ptp(y) + margin)
    side = max(np.sqrt(area * _POINTS_TO_A_BIN / len(x)), margin)
    columns, rows = (((each - each.min()) // side).astype(int) for each in (x, y))
    spans = []
    for bins, origin, names in (
        (columns, x.min(), ("left", "right")),
        (rows, y.min(), ("top", "bottom")),
    ):
        low, high = (np.nan_to_num(records[PIECE.index(name)]) - origin for name in names)
        first = ((low - margin) // side).clip(0, bins.max() + 1).astype(int)
        stop = ((high + margin) // side + 1).clip(0, bins.max() + 1).astype(int)
        spans.append((first, np.maximum(stop - first, 0)))
    (left, width), (top, height), across = *spans, columns.max() + 1
    piece, place = places_in_runs(width * height)
    bins = (top[piece] + place // width[piece]) * across + left[piece] + place % width[piece]
    counts = np.bincount(bins, minlength=across * (rows.max() + 1))
    own = rows * across + columns
    return piece[np.argsort(bins, kind="stable")], (counts.cumsum() - counts)[own], counts[own]


def wells_at(records: Records, evenness: float, x: Any, y: Any, pixel: Any) -> Any:
    """A plane for each well."""
    shape = np.shape(x)
    x, y, pixel = (np.nan_to_num(each).ravel() for each in np.broadcast_arrays(x, y, pixel))
    wells = np.zeros((WELLS, len(x)), x.dtype)
    entries, starts, counts = _lists(records, x, y, 1.5 * float(pixel.max()))
    for points in np.array_split(np.arange(len(x)), 1 + counts.sum() // _PAIRS_AT_ONCE):
        point, place = places_in_runs(counts[points])
        point = points[point]
        piece = entries[starts[point] + place]
        cover = np.nan_to_num(_cover(records[:, piece], x[point], y[point], pixel[point]))
        point, piece, cover = (each[cover > 0] for each in (point, piece, cover))
        # Each piece shrinks clear + spare by a factor, so a running sum of logarithms gives all.
        uneven = max(1 - evenness, _NEARLY)
        spare, taken = 1 / uneven - 1, np.log1p(-uneven * cover.astype(float).clip(0, 1 - _NEARLY))
        sums = taken.cumsum()
        sums -= (sums - taken)[np.searchsorted(point, point)]
        before, after = ((np.exp(each) / uneven - spare).clip(0) for each in (sums - taken, sums))
        shown = before - after
        share = records[place_of("share"), piece]
        for name, amounts in (("well", shown * (1 - share)), ("other", shown * share)):
            np.add.at(wells, (records[place_of(name), piece].astype(int), point), amounts)
    return wells.reshape(WELLS, *shape)
