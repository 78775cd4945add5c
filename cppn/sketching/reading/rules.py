"""Tells a drawing's ink from the paper's own lines and grain."""

import numpy as np
import shapely

from cppn.sketching.reading.grids import Field, blocks, nearby
from cppn.sketching.reading.page import Page

_TILES = 14  # along the longer side, so that a rule crosses each
_QUIET_TILES = 30  # percent, which the drawing is taken to leave alone
_HEADROOM = 1.3
_FAINTEST_INK = 10.0
_SMUDGE = 0.12  # against the ink
_INKED_TILES = 3
_SPARSE = 0.3  # a ruled tile's mean, against its peak
_ALL_DRAWN_ON = 0.6  # where blank tiles come this near the ink, there are none
_GRAIN_PEAKS = 5.0  # against a quiet pixel

_INSET = 0.015  # of the side: the loop within a sheet's edge on which rules are looked for
_WIDEST_RULE = 0.007
_SHORTEST_RULE = 0.45
_MOST_CROSSINGS = 260
_UNBROKEN = 0.88
_FEWEST_RULES = 5
_SEEN = 0.3  # of the ink's strength
_PALER = 0.85
_PROFILE_STEPS = 3  # to a pixel


def _levels(strength: Field, page: Page) -> tuple[float, float]:
    """The most that blank paper reaches, and what the ink does."""
    side = max(page.side // _TILES, 1)
    peaks, means = blocks(strength, side), blocks(strength, side, np.add) / side**2
    ink = float(np.sort(peaks, axis=None)[-min(_INKED_TILES, peaks.size)])
    is_bare = means < np.maximum(_SPARSE * peaks, _FAINTEST_INK)
    if page.sheet:
        is_bare &= peaks > 0  # the desk has been painted out
    blank = float(np.percentile(peaks[is_bare], _QUIET_TILES)) if is_bare.any() else 0.0
    return blank, ink


def ink_floor(strength: Field, page: Page) -> float:
    """The strength below which a mark is the paper's own."""
    blank, ink = _levels(strength, page)
    if blank > _ALL_DRAWN_ON * ink and page.is_clear:  # it has no grain, however little of it shows
        return _FAINTEST_INK
    if blank > _ALL_DRAWN_ON * ink:
        blank = _GRAIN_PEAKS * float(np.percentile(strength[::7, ::7], _QUIET_TILES))
    smudge = _SMUDGE * ink if page.is_photographed else 0
    return max(_HEADROOM * blank, smudge, _FAINTEST_INK)


def _at(values: Field, points: Field) -> Field:
    height, width = values.shape
    rows, columns = points.imag.astype(int), points.real.astype(int)
    return np.asarray(values[rows.clip(0, height - 1), columns.clip(0, width - 1)])


def _crossings(is_marked: Field, page: Page) -> Field:
    """Where thin lines run off the paper."""
    loop = page.sheet.buffer(-_INSET * page.side) if page.sheet else shapely.box(1, 1, *page.size)
    if loop.is_empty:
        return np.empty(0, complex)
    corners = shapely.get_coordinates(loop).view(complex)[:, 0]
    along = np.append(0, np.abs(np.diff(corners)).cumsum())
    points = np.interp(np.arange(along[-1]), along, corners)
    changes = np.flatnonzero(np.diff(_at(is_marked, points), prepend=False, append=False))
    starts, ends = changes[::2], changes[1::2]
    is_thin = ends - starts < 2 * _WIDEST_RULE * page.side
    return np.asarray((points[starts] + points[ends - 1])[is_thin] / 2)


def _straight_lines(is_marked: Field, page: Page) -> tuple[Field, Field]:
    """The ends of those that run from one edge of the paper to another."""
    crossings = _crossings(is_marked, page)[:_MOST_CROSSINGS]
    if len(crossings) < 2:
        return crossings[:0], crossings[:0]
    starts, ends = crossings[np.array(np.triu_indices(len(crossings), 1))]
    is_near = nearby(is_marked, 1)
    is_line = np.abs(ends - starts) > _SHORTEST_RULE * min(page.size)
    for count in (5, 17, 120):  # a few samples rule out most pairs
        starts, ends = starts[is_line], ends[is_line]
        places = starts[:, None] + (ends - starts)[:, None] * (np.arange(count) + 0.5) / count
        is_line = _at(is_near, places).mean(axis=1) > _UNBROKEN
    return starts[is_line], ends[is_line]


def _subtract(strength: Field, start: complex, end: complex) -> None:
    """Takes away the line's usual cross-section, which leaves whatever was drawn over it."""
    if abs((end - start).imag) > abs((end - start).real):
        strength, start, end = strength.T, 1j * start.conjugate(), 1j * end.conjugate()
    reach = round(_WIDEST_RULE * max(strength.shape) / 2) + 1
    columns = np.arange(strength.shape[1])
    middles = start.imag + (columns + 0.5 - start.real) * (end - start).imag / (end - start).real
    rows = middles.astype(int) + np.arange(-reach, reach + 1)[:, None]
    is_inside = (rows >= 0) & (rows < len(strength))
    steps = ((rows - middles + reach + 1) * _PROFILE_STEPS).astype(int)[is_inside]
    places = rows[is_inside], np.broadcast_to(columns, rows.shape)[is_inside]
    values = strength[places]
    counts = np.bincount(steps)
    in_order = np.sort(values + 1000 * steps) % 1000
    usual = in_order[np.maximum(counts.cumsum() - 1 - counts // 4, 0)]
    strength[places] = np.maximum(values - usual[steps], 0)


def remove_rules(strength: Field, page: Page) -> None:
    """Those that are strong enough to pass for ink, such as a margin's."""
    blank, ink = _levels(strength, page)
    seen = max(min(_SEEN * ink, blank), _FAINTEST_INK)
    starts, ends = _straight_lines(strength > seen, page)
    if len(starts) == 0:
        return
    levels = np.median(_at(strength, np.linspace(starts, ends)), axis=0)
    # In artwork, lines as strong as any are stripes that somebody drew.
    is_rule = (levels > seen) & (page.is_photographed | (levels < _PALER * ink))
    if _FAINTEST_INK < blank < _ALL_DRAWN_ON * ink or is_rule.sum() >= _FEWEST_RULES:
        for start, end in zip(starts[is_rule], ends[is_rule], strict=True):
            _subtract(strength, start, end)
