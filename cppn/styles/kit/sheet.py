"""What a style of marks is given: some of the plane, and its form's fields there.

The same marks must come of any sheet that holds them. So chance hangs on a seed's place in its
lattice, and never on how many came before it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from cppn.maths.dice import shaken
from cppn.styles.kit import packing
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Box, Floats, Mask, Points, Wholes, unit
from cppn.styles.kit.flows import flow_of
from cppn.styles.kit.seeds import Seeds
from cppn.styles.kit.trails import Sowing, Trails, packed


class Repetition(Protocol):
    """A symmetry. Marks are placed in one sector of it, and repeated in the others."""

    folds: int
    """How often a rosette repeats round its centre. Otherwise 1."""
    half_repeat: complex
    """Of a pattern. Otherwise 0."""
    keeps_up: bool
    """Whether all of its maps leave things the same way up."""

    def depth_of(self, points: Points) -> Floats:
        """How far inside that sector each is."""


@dataclass
class Sheet:
    box: Box
    """Where its marks may start."""
    f: Chart
    g: Chart
    h: Chart
    room: Chart
    """How far each point is from where no mark may go."""
    shore: Chart | None
    """The distance from a figure that they are to flow around."""
    has_figure: bool
    repetition: Repetition
    twins: Floats
    packer: packing.Packer
    obstacles: Floats
    """Beads that earlier sheets have laid."""
    beads: Floats = field(default_factory=lambda: np.zeros((0, packing.BEAD_SIZE)))
    """Those that this one has."""

    def fitted(self, spacing: float) -> complex:
        """Across and down: about this, and in a pattern, a whole part of half a repeat."""
        half = self.repetition.half_repeat
        if not half:
            return complex(spacing, spacing)
        across, down = (side / max(round(side / spacing), 1) for side in (half.real, half.imag))
        return complex(across, down)

    def lattice(self, across: float, down: float) -> tuple[Wholes, Wholes]:
        """The columns and the rows whose cells of this size touch the box."""
        left, top, right, bottom = self.box
        return (
            np.arange(math.floor(left / across) - 1, math.ceil(right / across)),
            np.arange(math.floor(top / down), math.ceil(bottom / down)),
        )

    def seeds(self, spacing: float, layer: int, jitter: float = 1.0) -> Seeds:
        """One in each cell of a staggered lattice, where there is room. Layers are unrelated."""
        size = self.fitted(2 * spacing) / 2
        columns, rows = self.lattice(size.real, size.imag)
        state = shaken(shaken(layer, rows)[:, None], columns)
        # The state's own halves will do for two throws, and there can be very many seeds.
        across, down = (
            jitter * ((state >> np.uint64(shift)).astype(np.uint16) * 2.0**-16 - 0.5)
            for shift in (0, 16)
        )
        points = np.empty(state.shape, complex)
        points.real = (columns + 0.25 + 0.5 * (rows[:, None] % 2) + across) * size.real
        points.imag = (rows[:, None] + 0.5 + down) * size.imag
        chosen = (self.box.depth_of(points) > 0) & self.holds(points)
        row, column = np.nonzero(chosen)
        seeds = Seeds(points[chosen], state[chosen], columns[column], rows[row])
        return seeds if self._least_room > 0 else seeds.only(self.room(seeds.points) > 0)

    @cached_property
    def _least_room(self) -> float:
        return float(self.room.values.min())

    def holds(self, points: Points) -> Mask:
        """Whether a mark that starts there is this sheet's to place."""
        return self.repetition.depth_of(points) > 0

    def fading(self, points: Points, distance: float) -> Floats:
        """1, falling to 0 over this distance from where no mark may go."""
        if self._least_room > distance:
            return np.ones(points.shape)
        return np.asarray((self.room(points) / distance).clip(0, 1))

    def flow(self, contours: int = 1, swirl: float = 0.5, direction: float = 0.0) -> Chart:
        return flow_of(self.f, self.shore, self.repetition.folds > 1, contours, swirl, direction)

    def trace(self, flow: Chart, starts: Points, length: Any, pieces: int) -> tuple[Points, Points]:
        """Strokes that pass through these points, heeding no other: their knots and headings."""
        points, headings = np.empty((2, 2 * pieces + 1, len(starts)), complex)
        points[pieces], headings[pieces] = starts, unit(flow(starts))
        stride = length / (2 * pieces) * np.array([[-1], [1]])
        here, now = starts, headings[pieces]
        middle = unit(flow(starts + stride / 2 * now))
        for step in range(1, pieces + 1):
            here = here + stride * middle
            now, before = unit(flow(here)), now
            middle = 1.5 * now - 0.5 * before  # what it will be, half way to the next
            for side, knot in enumerate((pieces - step, pieces + step)):
                points[knot], headings[knot] = here[side], now[side]
        return points.T, headings.T

    def pack(
        self,
        sowings: Sequence[Sowing],
        flow: Chart,
        gap: float,
        *,
        snug: float = 0.0,
        room: Any = None,
    ) -> Trails:
        """Only once for a sheet. A seed within `snug` half-widths of a trail moves up against it.

        `room` further limits the sheet's own.
        """
        limit = self.room if room is None else self.room.holding(np.minimum(self.room.values, room))
        trails = packed(
            sowings,
            flow,
            limit,
            gap=gap,
            snug=snug,
            twins=self.twins,
            obstacles=self.obstacles,
            packer=self.packer,
        )
        self.beads = trails.beads
        return trails
