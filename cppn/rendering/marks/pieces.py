"""Each piece of a mark as the few numbers that say how much of a sample it covers.

A stroke's piece lies between two parabolas and two straight cuts. Where it meets the next, both
have the very same cut, with no soft edge, so no seam shows.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cppn.rendering.abi import PIECE, QUARTER_PIECE, STROKE_PIECE
from cppn.styles.kit.marks import CLOSES, OPENS, Kind, Marks

Records = NDArray[np.float32]
"""A row for each of `abi.PIECE`, and a column for each piece."""

_HARD = np.float32(2.0**16)
_ASIDE = np.float32(2.3e-6)  # off the pixels' centres: a point on a cut is half in each piece
_STEEPEST = np.float32(0.35)  # a cosine
_POINTED = 2e-5  # such an end needs no softening
_TINY = np.float32(1e-9)
_BULGE = 0.125  # how far a parabola can go beyond three points of it, for its bend at the middle


def _cut(x: Any, y: Any, across: Any, forward: Any, is_end: Any) -> list[Any]:
    """A line through a knot, as a plane that rises forwards."""
    normal_x, normal_y = across.imag, -across.real
    width = np.sqrt(normal_x**2 + normal_y**2)
    is_soft = (is_end != 0) & (width > _POINTED)
    gain, aside = np.where(is_soft, np.float32(1), _HARD) / width, np.where(is_soft, 0, _ASIDE)
    gain = np.copysign(gain, normal_x * forward[0] + normal_y * forward[1])
    normal_x, normal_y = normal_x * gain, normal_y * gain
    return [normal_x, normal_y, -(normal_x * (x + aside) + normal_y * (y + aside / 3))]


def _parabola(u: Any, v: Any) -> list[Any]:
    """Through three points, of which the second has u = 0."""
    before, after = np.minimum(u[0], -_TINY), np.maximum(u[2], _TINY)
    first, second = (v[0] - v[1]) / before, (v[2] - v[1]) / after
    bend = (second - first) / (after - before)
    return [v[1], second - bend * after, bend]


def _extent(edges: Any) -> tuple[Any, Any]:
    """Of two sides' three points, and the curves through them."""
    bulge = _BULGE * np.abs(edges[:, 0] + edges[:, 2] - 2 * edges[:, 1]).max(axis=0)
    return edges.min(axis=(0, 1)) - bulge, edges.max(axis=(0, 1)) + bulge


def _strokes(marks: Marks) -> dict[str, Any]:
    x, y, across_x, across_y = (
        np.ascontiguousarray(part.T)
        for each in (marks.spine, marks.across)
        for part in (each.real, each.imag)
    )
    chord_x, chord_y = x[2] - x[0], y[2] - y[0]
    # v runs along the middle knot's step to the edge, and u forwards at right angles to it.
    per_width = 1 / np.sqrt(across_x[1] ** 2 + across_y[1] ** 2)
    v_x, v_y = across_x[1] * per_width, across_y[1] * per_width
    way = np.copysign(np.float32(1), v_y * chord_x - v_x * chord_y)
    u_x, u_y = v_y * way, -v_x * way
    # A piece that climbs in that frame is thinner than v says.
    level = (u_x * chord_x + u_y * chord_y + _TINY) / (np.sqrt(chord_x**2 + chord_y**2) + _TINY)
    level = np.maximum(level, _STEEPEST)
    v_x, v_y = v_x * level, v_y * level
    sides = np.array([1, -1], np.float32)[:, None, None]
    edge_x, edge_y = x - x[1] + sides * across_x, y - y[1] + sides * across_y
    u, v = edge_x * u_x + edge_y * u_y, edge_x * v_x + edge_y * v_y
    forward = chord_x, chord_y
    start = _cut(x[0], y[0], marks.across[:, 0], forward, marks.ends & OPENS)
    end = _cut(x[2], y[2], marks.across[:, 2], forward, marks.ends & CLOSES)
    own = [u_x, u_y, v_x, v_y, u[:, 0].min(axis=0), u[:, 2].max(axis=0)]
    own += [*_parabola(u[0], v[0]), *_parabola(u[1], v[1]), *start]
    own += [-each for each in end]
    (left, right), (top, bottom), (low, high) = map(_extent, (edge_x, edge_y, v))
    box = {"left": left + x[1], "top": top + y[1], "right": right + x[1], "bottom": bottom + y[1]}
    return dict(zip(STROKE_PIECE, own, strict=True)) | box | {"low": low, "high": high}


def _rounds(marks: Marks) -> dict[str, Any]:
    outer, inner, diagonal = np.abs(marks.across).T
    centre, is_quarter = marks.spine[:, 1], marks.kind == Kind.QUARTER
    side, half = diagonal * np.float32(0.5**0.5), marks.across[:, 2] / 2
    # The square's sides run an eighth of a turn either way from its diagonal.
    axis = half * np.complex64(1 + 1j) / (side + _TINY)
    reach = np.where(is_quarter, (np.abs(axis.real) + np.abs(axis.imag)) * side / 2, outer)
    x, y = centre.real + half.real, centre.imag + half.imag
    own = [outer, 1 / (outer + _TINY), inner, 1 / (inner + _TINY), axis.real, axis.imag, side]
    box = {"left": x - reach, "top": y - reach, "right": x + reach, "bottom": y + reach}
    return dict(zip(QUARTER_PIECE, own, strict=True)) | box | {"low": inner, "high": outer}


def place_of(name: str) -> int:
    """A round's own numbers take the places of a stroke's."""
    return PIECE.index(STROKE_PIECE[QUARTER_PIECE.index(name)] if name in QUARTER_PIECE else name)


def records_of(marks: Marks) -> Records:
    records = np.zeros((len(PIECE), marks.size), np.float32)
    middles = marks.spine[:, 1]
    shared: dict[str, Any] = {
        "x": middles.real,
        "y": middles.imag,
        "kind": marks.kind,
        "share": marks.share,
    }
    for name, values in (shared | {"well": marks.well, "other": marks.other}).items():
        records[place_of(name)] = values
    is_stroke = marks.kind == Kind.STROKE
    for chosen, describe in ((is_stroke, _strokes), (~is_stroke, _rounds)):
        if chosen.any():
            some, places = (marks, slice(None)) if chosen.all() else (marks.only(chosen), chosen)
            with np.errstate(all="ignore"):
                for name, values in describe(some).items():
                    records[place_of(name), places] = values
    return records
