"""A pen's lines along marks that are strokes."""

from typing import NamedTuple

import numpy as np

from cppn.maths.runs import places_in_runs
from cppn.styles.kit.exact import Floats, Mask, Points, Wholes, unit
from cppn.styles.kit.marks import OPENS, Marks
from cppn.vectors.marks.shapes import runs_of
from cppn.vectors.plots.centres import THIN
from cppn.vectors.plots.fills import FLATNESS
from cppn.vectors.plots.lines import Lines

_CLOSEST = THIN - 1  # in pen widths, that two lines of one mark come
_MOST_STEPS = 24  # to a piece


def _on_parabolas(knots: Points, t: Floats) -> Points:
    start, middle, end = knots.T
    return np.asarray(middle + t * (end - start) / 2 + t * t * ((start + end) / 2 - middle))


def _whole_runs(marks: Marks, inks: Wholes) -> tuple[Wholes, Wholes]:
    """A change of shade is none to a pen. A run that closes on itself is opened on one axis."""
    ends = np.zeros_like(marks.ends)
    first, place = runs_of(marks._replace(ends=ends), inks)
    is_alone = np.bincount(first, minlength=marks.size)[first] == 1
    start, end = marks.spine[:, 0], marks.spine[:, 2]
    opens = is_alone & (start.real > 0) & ((start.imag > 0) != (end.imag > 0))
    if not opens.any():
        return first, place
    return runs_of(marks._replace(ends=np.where(opens, OPENS, ends)), inks)


class Ribbons(NamedTuple):
    """Whole strokes. Each is tagged with the number of its first piece."""

    spines: Lines
    across: Points
    """From each point of the spines to the edge."""

    @classmethod
    def of(cls, marks: Marks, inks: Wholes, pen: float) -> "Ribbons":
        first, place = _whole_runs(marks, inks)
        order = np.lexsort((place, first))
        spine, across = marks.spine[order].astype(complex), marks.across[order].astype(complex)
        bulge = sum(np.abs(each @ (0.5, -1, 0.5)) for each in (spine, across))
        steps = np.ceil(np.sqrt(bulge / (FLATNESS * pen))).clip(1, _MOST_STEPS).astype(int)
        is_last = np.diff(first[order], append=-1) != 0
        piece, step = places_in_runs(np.where(is_last, steps + 1, steps))
        t = 2 * step / steps[piece] - 1
        tags, sizes = np.unique(first[order][piece], return_counts=True)
        spines = Lines(_on_parabolas(spine[piece], t), sizes, tags)
        return cls(spines, _on_parabolas(across[piece], t))

    def only(self, chosen: Mask) -> "Ribbons":
        return Ribbons(self.spines.only(chosen), self.across[chosen.repeat(self.spines.sizes)])

    @property
    def tags(self) -> Wholes:
        return self.spines.tags

    @property
    def half_widths(self) -> Floats:
        """At each point, square to the spine."""
        steps = self.spines.steps
        headings = unit(steps + np.roll(steps, 1))
        return np.asarray(np.abs((self.across * headings.conj()).imag))

    @property
    def widths(self) -> Floats:
        """Of each, at its widest."""
        return np.asarray(2 * np.maximum.reduceat(self.half_widths, self.spines.firsts))

    @property
    def areas(self) -> Floats:
        """At most."""
        return self.widths * self.spines.lengths

    def footprints(self, least: float, growth: float) -> Lines:
        """The outline of each, were it at least so wide, and then grown at each side."""
        spines = self.spines
        across = unit(self.across) * (np.maximum(np.abs(self.across), least / 2) + growth).clip(0)
        own, place = places_in_runs(2 * spines.sizes)
        is_out = place < spines.sizes[own]
        at = spines.firsts[own] + np.where(is_out, place, 2 * spines.sizes[own] - 1 - place)
        points = spines.points[at] + np.where(is_out, 1, -1) * across[at]
        return Lines(points, 2 * spines.sizes, spines.tags)

    def lines(self, pen: float, spacings: Floats) -> tuple[Lines, Lines]:
        """Outlines and fills. A thin stroke is one line. A wider one is filled along its length.

        Where it tapers, every other lane gives out, and then every other of those left.
        """
        spines, room = self.spines, self.widths - pen
        gaps = np.where(room < _CLOSEST * pen, 0, np.rint(room / spacings).clip(1)).astype(int)
        own, turn = places_in_runs(gaps + 1)
        gaps, lengths = gaps[own], spines.lengths[own]
        # The two sides come first, and then the lanes between them.
        lane = np.select([turn == 0, turn == 1], [0, gaps], turn - 1)
        is_inner = turn > 1
        short_by = pen / 2 + np.where(is_inner, np.minimum(spacings[own], room[own] / 2), 0)
        short_by = np.minimum(short_by, lengths * np.where(is_inner, 0.5, 0.45))
        drawn = lengths - 2 * short_by
        counts = np.ceil(drawn / pen).astype(int) + 1
        closes = (turn == 1).astype(int)  # by one more point, where the first side began
        of, step = places_in_runs(counts + closes)
        is_closing = step == counts[of]
        share = np.minimum(step / np.maximum(counts[of] - 1, 1), 1)
        along = short_by[of] + drawn[of] * np.where(turn[of] % 2, 1 - share, share)

        steps = np.abs(spines.steps)
        steps[spines.sizes.cumsum() - 1] = 1
        distances = steps.cumsum() - steps
        along += distances[spines.firsts][own][of]
        middle, across, half = (
            np.interp(along, distances, each)
            for each in (spines.points, self.across, self.half_widths)
        )
        free = (2 * half - pen).clip(0)
        aside = np.where(gaps > 0, 2 * lane / np.maximum(gaps, 1) - 1, 0)[of]
        aside[is_closing] = -1
        stride = np.where(is_inner, np.minimum(lane & -lane, gaps - lane) / gaps.clip(1), 1)
        kept = (turn[of] == 0) | (free * stride[of] >= _CLOSEST * pen)
        kept &= ~is_inner[of] | (drawn[of] > pen)
        points = middle + across * aside * free / np.maximum(2 * half, pen)
        opens = np.flatnonzero((step == 0) & ((turn == 0) | (turn == 2))[of])
        lines = Lines(points, np.diff(opens, append=len(of)), spines.tags[own[of[opens]]])
        is_fill = is_inner[of]
        return lines.where(kept & ~is_fill, shortest=pen), lines.where(kept & is_fill, shortest=pen)
