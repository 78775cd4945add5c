"""A pen's lines round marks that are discs, rings or quarter rings."""

import math
from typing import NamedTuple

import numpy as np

from cppn.maths.runs import places_in_runs
from cppn.styles.kit.exact import Floats, Mask, Points, Wholes
from cppn.styles.kit.marks import Kind, Marks
from cppn.vectors.plots.centres import THIN
from cppn.vectors.plots.fills import FLATNESS
from cppn.vectors.plots.lines import DOT, Lines

_LEAST_RADIUS = 0.15  # in pen widths: a smaller circle is a dot
_HEART = 0.2  # in spacings: a disc's last circle may leave this much more of it bare


def _steps(radii: Floats, sweeps: Floats | float, pen: float) -> Wholes:
    """An even number, so that a quarter's outline has a point at its square's far corner."""
    steps = sweeps * np.sqrt(radii / (8 * FLATNESS * pen))
    return np.asarray(2 * np.ceil(steps / 2).clip(1), int)


class Rounds(NamedTuple):
    tags: Wholes
    centres: Points
    outer: Floats
    inner: Floats
    sides: Points
    """The first side of a quarter's square, from its centre. It is 0 for a whole ring."""

    @classmethod
    def of(cls, marks: Marks) -> "Rounds":
        (tags,) = np.nonzero(marks.kind != Kind.STROKE)
        across = marks.across[tags].astype(complex)
        outer, inner = np.abs(across[:, :2]).T
        sides = across[:, 2] / (1 + 1j)
        outer = np.where(sides == 0, outer, np.minimum(outer, np.abs(across[:, 2])))
        return cls(tags, marks.spine[tags, 1].astype(complex), outer, inner, sides)

    def only(self, chosen: Mask) -> "Rounds":
        return Rounds._make(each[chosen] for each in self)

    @property
    def _axes(self) -> Points:
        return np.asarray(np.exp(1j * np.angle(self.sides)))

    @property
    def areas(self) -> Floats:
        """At most."""
        return math.pi * (self.outer**2 - self.inner**2)

    def footprints(self, least: float, growth: float) -> Lines:
        """As for ribbons. Each goes out along its outer edge, and back along its inner."""
        is_whole = self.sides == 0
        sweeps = np.where(is_whole, math.tau, math.tau / 4)
        outer = (np.maximum(self.outer, least / 2) + growth).clip(0)
        inner = np.where(self.inner > 0, self.inner - growth, 0).clip(0)
        steps = _steps(outer, sweeps, least)
        sizes = steps + 1 + np.where(is_whole & (inner == 0), 0, steps + 1)
        own, place = places_in_runs(sizes)
        is_out = place <= steps[own]
        angles = np.where(is_out, place, 2 * steps[own] + 1 - place) * (sweeps / steps)[own]
        ways = np.exp(1j * angles)
        to_square = np.abs(self.sides)[own] / np.maximum(abs(ways.real), abs(ways.imag))
        radii = np.where(is_out, outer[own], inner[own])
        radii = np.where(is_whole[own], radii, np.minimum(radii, to_square))
        return Lines(self.centres[own] + radii * ways * self._axes[own], sizes, self.tags)

    def lines(self, pen: float, spacings: Floats) -> tuple[Lines, Lines]:
        """Outlines and fills, as circles or arcs. A disc that is no wider than the pen is a dot."""
        is_disc = (self.sides == 0) & (self.inner == 0)
        room = self.outer - self.inner - np.where(is_disc, pen / 2, pen)
        between = np.where(room < (THIN - 1) * pen, 0, np.rint(room / spacings).clip(1))
        gaps = np.where(is_disc, np.floor(room / spacings + _HEART).clip(0), between).astype(int)
        pitch = np.where(is_disc, np.minimum(spacings, room.clip(0)), room / gaps.clip(1))
        first = np.where(is_disc | (gaps > 0), self.outer - pen / 2, (self.outer + self.inner) / 2)
        own, turn = places_in_runs(gaps + 1)
        radii = (first[own] - turn * pitch[own]).clip(DOT * pen / 2)
        is_whole, is_dot = self.sides[own] == 0, radii < _LEAST_RADIUS * pen
        radii[is_dot] = DOT * pen / 2

        # An arc ends half a pen short of its square's sides.
        far = (np.abs(self.sides[own]) - pen / 2).clip(0)
        starts = np.maximum(
            np.arcsin((pen / 2 / radii).clip(0, 1)), np.arccos((far / radii).clip(0, 1))
        )
        starts = np.where(is_whole, 0, starts)
        sweeps = np.select([~is_whole, is_dot], [math.tau / 4 - 2 * starts, math.pi], math.tau)
        steps = np.where(is_dot, 1, _steps(radii, sweeps, pen))
        of, step = places_in_runs(steps + 1)
        angles = (starts[of] + sweeps[of] * (step / steps[of])) % math.tau
        points = self.centres[own][of] + (radii * self._axes[own])[of] * np.exp(1j * angles)
        lines = Lines(points, steps + 1, self.tags[own])
        return lines.only((sweeps > 0) & (turn == 0)), lines.only((sweeps > 0) & (turn > 0))
