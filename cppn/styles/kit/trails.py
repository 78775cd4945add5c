"""Strokes and discs that do not touch: what `packing` is given, and what it gives back."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cppn.maths.runs import places_in_runs
from cppn.styles.kit import packing
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Floats, Points, Wholes, unit
from cppn.styles.kit.marks import CLOSES, OPENS, sideways
from cppn.styles.kit.seeds import Seeds, gathered

_CELL_SIDE = 0.03
_BEADS_TO_A_CELL, _LINKS_TO_A_BEAD = 24, 5  # far more than any style lays


class Sowing(NamedTuple):
    """Seeds, in the order in which they are to grow. The rest are one value, or one for each."""

    seeds: Seeds
    radius: Any
    least: Any
    """The narrowest that it may be squeezed to. Both are half-widths."""
    stride: Any = 0.0
    most_steps: Any = 0
    """Each way. With none, it is a disc."""
    fewest_steps: Any = 0
    """In all."""
    taper: Any = 0.0

    @property
    def rows(self) -> Floats:
        points = self.seeds.points
        return np.stack(np.broadcast_arrays(points.real, points.imag, *self[1:]), axis=1)


class Lengths(NamedTuple):
    """Trails cut into pieces, each with three knots."""

    trail: Wholes
    place: Wholes
    """Among its trail's pieces."""
    spine: Points
    across: Points
    ends: Wholes


class Trails:
    """Each is a run of beads."""

    def __init__(self, beads: Floats, seeds: Seeds, strides: Floats, gap: float) -> None:
        self._gap = gap
        self.beads = beads[np.lexsort((beads[:, packing.STEP], beads[:, packing.OWNER]))]
        owners = self.beads[:, packing.OWNER].astype(int)
        sown, self._firsts, counts = np.unique(owners, return_index=True, return_counts=True)
        self.steps: Wholes = counts - 1
        self.length: Floats = self.steps * strides[sown]
        self.seeds = seeds.only(sown)
        pairs = self.beads.view(complex)
        self._points, self._headings = pairs[:, 0], pairs[:, 1]
        self.centre, _, self.radius = self.at(np.arange(len(counts)), 0.5)

    def __len__(self) -> int:
        return len(self.steps)

    def at(self, trail: Wholes, share: Any) -> tuple[Points, Points, Floats]:
        """The point, heading and half-width, this far from its start to its end."""
        place = self.steps[trail] * share
        before = np.floor(place).astype(int)
        beyond, before = place - before, before + self._firsts[trail]

        def between(values: Any) -> Any:
            return values[before] + (values.take(before + 1, mode="clip") - values[before]) * beyond

        radii = self.beads[:, packing.BEAD_RADIUS]
        return between(self._points), unit(between(self._headings)), between(radii)

    def cut(self, length: Any, gap: float = 0.0) -> Lengths:
        """Into pieces of about this length. With a gap between them, each is a mark of its own."""
        before, after = (
            np.sqrt(self.at(np.arange(len(self)), end)[2] * self._gap) for end in (0, 1)
        )
        whole = before + self.length + after
        counts = np.maximum(np.rint(whole / length), 1).astype(int) * (self.steps > 0)
        trail, place = places_in_runs(counts)
        own = trail[:, None]
        along = (place[:, None] + np.array([0, 0.5, 1])) * (whole / np.maximum(counts, 1))[own]
        along += gap / 2 * np.array([1, 0, -1]) - before[own]
        within = along.clip(0, self.length[own])
        spine, headings, radii = self.at(own, within / self.length[own])
        spine += headings * (along - within)
        ends = OPENS * (place == 0) + CLOSES * (place == counts[trail] - 1)
        ends = ends | (OPENS | CLOSES if gap else 0)
        return Lengths(trail, place, spine, sideways(headings, 2 * radii), ends)


def packed(
    sowings: Sequence[Sowing],
    flow: Chart,
    room: Chart,
    *,
    gap: float,
    snug: float,
    twins: Floats,
    obstacles: Floats,
    packer: packing.Packer,
) -> Trails:
    seeds = np.concatenate([each.rows for each in sowings])
    rows, columns = room.values.shape
    cells = [math.ceil(count * room.step / _CELL_SIDE) for count in (columns, rows)]
    most = _BEADS_TO_A_CELL * math.prod(cells) + len(obstacles)
    chart = room.step, room.column, room.row, columns, rows
    sizes = len(seeds), len(twins), most, _LINKS_TO_A_BEAD * most, len(obstacles), 0
    settings = np.array([*chart, _CELL_SIDE, *cells, gap, snug, *sizes], float)
    beads = np.empty((most + 1, packing.BEAD_SIZE))
    beads[: len(obstacles)] = obstacles
    beads[: len(obstacles), packing.OWNER] = -1
    charts = (np.ascontiguousarray(each.values).view(float) for each in (flow, room))
    firsts = np.full(math.prod(cells), -1, np.int32)
    links = np.empty(_LINKS_TO_A_BEAD * most * packing.LINK_SIZE, np.int32)
    packer(settings, seeds, *charts, np.ascontiguousarray(twins), beads, firsts, links)
    laid = beads[: int(settings[packing.BEADS])]
    sown = gathered([each.seeds for each in sowings])
    return Trails(laid[laid[:, packing.OWNER] >= 0], sown, seeds[:, packing.STRIDE], gap)
