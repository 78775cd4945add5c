"""Where a tree's steps lie in a window, in pixels from its top left corner.

Zooming out shrinks the pictures only as far as they can be recognised. After that, a row that is
still too long becomes a strip: a sample of its pictures, over a small map of its branches.
Each row scrolls sideways by itself, so that a long one does not push the others out of sight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.sketchbook.tree import Tree

CAPTION_HEIGHT = 26
MARGIN = 16
SMALLEST_SIDE = 64

_SIDE = 128  # of a picture, at a zoom of 1
_MOST_ZOOM = 6.0
_GAP = 0.25  # between pictures, as a share of their side
_STRIP_GAP = 4
_LANE_GAP = 10
_MAP_LANE, _MAP_HEIGHT = 7, 84  # a strip's lanes close up to keep within this height
_LEAST_ROW_HEIGHT = 122  # room for a name, a date and some stars
_MAP_REACH = 10  # how near to a step on a map a click must be

Floats = NDArray[np.float64]


class Spot(NamedTuple):
    """A step, and the middle of its picture."""

    step: int
    x: float
    y: float


class Chart:
    def __init__(self) -> None:
        self.width = self.height = 1.0
        self.zoom, self.scroll = 1.0, 0.0
        self.show(Tree([]))

    def show(self, tree: Tree, *, keep_view: bool = False) -> None:
        """Unless the view is kept, each row is scrolled to its end."""
        if not keep_view or len(tree.rows) != len(self.tree.rows):
            self._shifts = np.full(len(tree.rows), np.inf)
        self.tree: Tree = tree
        starts = np.array([row.steps.start for row in tree.rows], int)
        self._last_columns = np.maximum.reduceat(tree.columns, starts)
        self._last_lanes = np.maximum.reduceat(tree.lanes, starts)
        self._measure()

    def resize(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._measure()

    def _measure(self) -> None:
        """All that follows from the tree, the size and the zoom. Arrays have an item a row."""
        smallest_zoom, smallest_pitch = SMALLEST_SIDE / _SIDE, SMALLEST_SIDE * (1 + _GAP)
        room = max(self.width - 2 * MARGIN - SMALLEST_SIDE, smallest_pitch)
        fitting = np.minimum(room / np.maximum(self._last_columns, 1), smallest_pitch)
        least_zoom = smallest_zoom * float(fitting.min(initial=smallest_pitch)) / smallest_pitch
        self.zoom = min(max(self.zoom, least_zoom), _MOST_ZOOM)
        self.side = _SIDE * max(self.zoom, smallest_zoom)
        self.pitches = np.maximum(_SIDE * (1 + _GAP) * self.zoom, fitting)
        self.is_strip = self.pitches < smallest_pitch
        map_lanes = np.minimum(_MAP_HEIGHT / np.maximum(self._last_lanes, 1), _MAP_LANE)
        self._lane_heights = np.where(
            self.is_strip, map_lanes, self.side + CAPTION_HEIGHT + _LANE_GAP
        )
        heights = 2 * MARGIN + self.side + CAPTION_HEIGHT + self._last_lanes * self._lane_heights
        self._tops = np.append(0, np.cumsum(np.maximum(heights, _LEAST_ROW_HEIGHT)))
        self._lengths = 2 * MARGIN + self.side + self._last_columns * self.pitches
        self._keep_in_bounds()

    def _keep_in_bounds(self) -> None:
        self._shifts = np.clip(self._shifts, 0, np.maximum(self._lengths - self.width, 0))
        self.scroll = min(max(self.scroll, 0), self.most_scroll)

    # Moving the view.

    @property
    def most_scroll(self) -> float:
        return max(float(self._tops[-1]) - self.height, 0)

    def pan(self, across: float, down: float, row: int | None = None) -> None:
        """Move this row across, and all of them down."""
        if row is not None:
            self._shifts[row] -= across
        self.scroll -= down
        self._keep_in_bounds()

    def zoom_by(self, factor: float, x: float, y: float) -> None:
        """What lies at this point stays there, as far as the edges allow."""
        edges = np.arange(len(self._tops))
        held_row = np.interp(y + self.scroll, self._tops, edges)
        held_columns = (x + self._shifts - self._inset) / self.pitches
        self.zoom *= factor
        self._measure()
        self.scroll = float(np.interp(held_row, edges, self._tops)) - y
        self._shifts = held_columns * self.pitches + self._inset - x
        self._keep_in_bounds()

    def hold(self, step: int, x: float, y: float) -> None:
        """Bring a step to this point, as far as the edges allow."""
        now_x, now_y = self.place_of(step)
        self.pan(x - now_x, y - now_y, int(self.tree.row_of[step]))

    def reveal(self, step: int) -> None:
        """Scroll as little as shows a step, with a glimpse of its neighbours."""
        x, y = self.place_of(step)
        clearance = 1.5 * self.side + MARGIN
        across, down = min(clearance, self.width / 2), min(clearance, self.height / 2)
        self.hold(
            step, min(max(x, across), self.width - across), min(max(y, down), self.height - down)
        )

    # Where things are.

    @property
    def _inset(self) -> float:
        """From a row's corner to the middle of its first picture, each way."""
        return MARGIN + self.side / 2

    def top_of(self, row: int) -> float:
        return float(self._tops[row]) - self.scroll

    def row_at(self, y: float) -> int | None:
        row = int(np.searchsorted(self._tops, y + self.scroll, "right")) - 1
        return row if 0 <= row < len(self.tree.rows) else None

    def rows_in_view(self) -> range:
        first, last = np.searchsorted(self._tops, [self.scroll, self.scroll + self.height], "right")
        return range(first - 1, min(last, len(self.tree.rows)))

    def places(self, row: int) -> tuple[Floats, Floats]:
        """Of the row's steps: the middles of their pictures, or in a strip, their map's points."""
        steps = self.tree.rows[row].steps
        columns = self.tree.columns[steps.start : steps.stop]
        lanes = self.tree.lanes[steps.start : steps.stop]
        left, top = self._inset - self._shifts[row], self.top_of(row) + self._inset
        if self.is_strip[row]:
            top += self.side / 2 + MARGIN
        return left + columns * self.pitches[row], top + lanes * self._lane_heights[row]

    def place_of(self, step: int) -> tuple[float, float]:
        xs, ys = self.places(int(self.tree.row_of[step]))
        within = step - self.tree.row_start(step)
        return float(xs[within]), float(ys[within])

    def spots(self, row: int, selected: int | None = None) -> list[Spot]:
        """The row's pictures that are in view."""
        first, (xs, ys) = self.tree.rows[row].steps.start, self.places(row)
        steps = first + np.arange(len(xs))
        if self.is_strip[row]:
            steps, xs = self._sample(row, selected)
            ys = np.full(len(xs), self.top_of(row) + self._inset)
        reach = self.side / 2 + CAPTION_HEIGHT
        seen = (xs > -reach) & (xs < self.width + reach) & (ys > -reach)
        seen &= ys < self.height + reach
        return list(map(Spot, steps[seen].tolist(), xs[seen].tolist(), ys[seen].tolist()))

    def _sample(self, row: int, selected: int | None) -> tuple[NDArray[np.int_], Floats]:
        """Cut a strip into slots, and give each to the step beneath it that matters most."""
        tree, last_column = self.tree, self._last_columns[row]
        steps = np.arange(tree.rows[row].steps.start, tree.rows[row].steps.stop)
        length = last_column * self.pitches[row]
        last_slot = min(int(length / (self.side + _STRIP_GAP)), last_column)
        slots = np.rint(tree.columns[steps] * last_slot / last_column).astype(int)
        claims = (-tree.lanes[steps], tree.starred[steps], steps == tree.current, steps == selected)
        order = np.lexsort((steps, *claims, slots))  # the last key counts most
        winners = order[np.diff(slots[order], append=last_slot + 1) > 0]
        xs = self._inset - self._shifts[row] + slots[winners] * length / last_slot
        return steps[winners], xs

    def spot_at(self, x: float, y: float, selected: int | None = None) -> Spot | None:
        """The step whose picture, caption or point on a map is here."""
        if (row := self.row_at(y)) is None:
            return None
        half, caption = self.side / 2, 0 if self.is_strip[row] else CAPTION_HEIGHT
        for spot in self.spots(row, selected):
            if abs(x - spot.x) <= half and -half <= y - spot.y <= half + caption:
                return spot
        xs, ys = self.places(row)
        apart = np.hypot(xs - x, ys - y)
        if apart[nearest := int(apart.argmin())] > _MAP_REACH:
            return None
        return Spot(self.tree.rows[row].steps[nearest], float(xs[nearest]), float(ys[nearest]))

    def beside(self, step: int, way: int) -> int:
        """The nearest step above (-1) or below (1): on a branch in view, or in the next row."""
        row, (x, y) = int(self.tree.row_of[step]), self.place_of(step)
        xs, ys = self.places(row)
        ahead = ((ys - y) * way > 0) & (np.abs(xs - x) < self.width / 2)
        if not ahead.any() or self.is_strip[row]:
            row += way
            if not 0 <= row < len(self.tree.rows):
                return step
            xs, ys = self.places(row)
            ahead = np.ones(len(xs), bool)
        return self.tree.rows[row].steps[np.where(ahead, np.hypot(xs - x, ys - y), np.inf).argmin()]
