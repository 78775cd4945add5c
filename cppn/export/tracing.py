"""The grids on which a print's curves are traced: as fine as its lines need."""

import math
from threading import Event

from cppn.export.printing import Print
from cppn.model.genome import Genome
from cppn.rendering import Raster
from cppn.rendering.scene.inking import Inking
from cppn.vectors.survey import Survey
from cppn.vectors.thinness import Thinness

_MOST_CELLS = 256_000_000  # a byte each
_FINEST_CELL = 0.025  # in millimetres: no press holds a line so thin
_CELLS_TO_A_TRAP = 1.5  # with fewer, its edge is scalloped
_MOST_WHOLE_REPEATS = 2
_NOTICED = 0.002  # of the page


def one_repeat(genome: Genome) -> Raster:
    return Print().raster_for(genome)


def _half(raster: Raster) -> tuple[float, float]:
    return raster.width / raster.spans[0], raster.height / raster.spans[1]


class Grid:
    def __init__(self, genome: Genome, size: Print, inking: Inking, cancel: Event | None) -> None:
        self.region, one = size.region(genome), one_repeat(genome)
        (width, height), (one_width, one_height) = _half(self.region), _half(one)
        self.repeats = width / one_width, height / one_height
        """Across and down, if it is a pattern."""
        is_tiled = bool(genome.symmetry.pattern) and math.prod(self.repeats) > _MOST_WHOLE_REPEATS
        traced = one if is_tiled else self.region
        usual = Survey(traced, cancel, 1, _MOST_CELLS)
        thinness = Thinness(usual, inking.under_marks(size.transparent))
        cell = size.page(genome).picture.width / usual.width / (self.repeats[0] if is_tiled else 1)
        trap = size.press.trap
        needed = max(thinness.needed(), _CELLS_TO_A_TRAP * cell / trap if trap else 0)
        fineness = max(min(needed, cell / _FINEST_CELL), inking.fineness)
        self.survey = survey = Survey(traced, cancel, fineness, _MOST_CELLS)
        self.cells: tuple[int, int] | None = None
        """Of the page, if the survey is of one repeat."""
        if is_tiled:
            # As many are added on one side as on the other, so that the middle stays.
            across, down = (
                period + 2 * round((count - 1) * period / 2)
                for count, period in zip(self.repeats, (survey.width, survey.height), strict=True)
            )
            self.cells = across, down
        reached = survey.fineness / usual.fineness
        self._lost, self._cell = thinness.share_lost(reached), cell / reached

    @property
    def warning(self) -> str | None:
        if self._lost < _NOTICED:
            return None
        return (
            f"some lines are thinner than {self._cell:.2g} mm, and will break up as curves. "
            "Zoom in, or export a PNG or a TIFF"
        )
