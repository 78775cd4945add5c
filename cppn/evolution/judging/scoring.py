"""What makes a candidate worth a tile. Nothing here proposes one."""

import math
from functools import cached_property, lru_cache

import numpy as np

from cppn.evolution.judging.probing import Floats, Probe
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.view import View
from cppn.rendering import Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.lowering import lower

THUMBNAIL_SIDE = 32

# Each flaw costs about 1 when it is plain to see.
_CLEAN_ROUGHNESS = 0.1  # a few hard edges are welcome
_ROUGHNESS_COST = 7.0
_DETAIL_COST = 1.6  # for each factor of e away from the detail that was wanted
_DEAD_FIELD_COST = 6.0
_TWIN_FIELDS = 0.8  # more correlated than this, a second field only repeats the first
_TWIN_COST = 4.0
_SLEEPY_SLOPE = 0.01  # in deviations a cell
_SLEEPY_SHARE = 0.35  # of the picture that may lie level before it looks empty by accident
_SLEEPY_COST = 2.0
_PLAIN_OUTLINE = 0.8  # a figure that overlaps its own ellipse more is a mere cut-out
_PLAIN_OUTLINE_COST = 5.0
_RAGGED = 3.2  # outline² over area, as a multiple of a disc's
_RAGGED_COST = 0.3
_SMALLEST_FIGURE = 0.04  # of the picture
_DISC_RAGGEDNESS = 64 / math.pi  # on a grid, an outline is counted in steps across and down


def _excess(value: float, allowed: float) -> float:
    return max(value - allowed, 0.0)


def _figure_flaws(probe: Probe) -> float:
    if probe.mask is None or probe.figure is None or probe.figure.is_drawn:
        return 0.0
    mask, ellipse = probe.mask, probe.reach < 1
    if mask.mean() < _SMALLEST_FIGURE:
        return _DEAD_FIELD_COST
    outline = (mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum()
    raggedness = outline**2 / mask.sum() / _DISC_RAGGEDNESS / probe.genome.symmetry.folds**0.5
    plainness = (mask & ellipse).sum() / (mask | ellipse).sum()
    total = _PLAIN_OUTLINE_COST * _excess(plainness, _PLAIN_OUTLINE)
    if not probe.genome.symmetry.pattern:
        total += _RAGGED_COST * _excess(raggedness, _RAGGED)
    return float(total)


def flaws(probe: Probe, detail: float, roughness: float = 0.0) -> float:
    """0 for a clean form of this `detail`. It may be as rough as its parent was."""
    total = _ROUGHNESS_COST * _excess(probe.roughness, max(_CLEAN_ROUGHNESS, roughness))
    total += _DETAIL_COST * abs(math.log(probe.detail / detail))
    total += _DEAD_FIELD_COST * float(probe.weights @ probe.is_flat)
    if not probe.genome.style.direct:
        first, second = (field.ravel() for field in probe.fields[:2])
        likeness = abs(first @ second) / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9)
        total += _TWIN_COST * _excess(likeness, _TWIN_FIELDS) * probe.genome.style.weights[1]
        level = probe.fields[0]
        slope = np.abs(level[1:, 1:] - level[:-1, 1:]) + np.abs(level[1:, 1:] - level[1:, :-1])
        shown = slope if probe.mask is None else slope[probe.mask[1:, 1:]]
        total += _SLEEPY_COST * _excess(
            (shown < _SLEEPY_SLOPE).sum() / max(shown.size, 1), _SLEEPY_SHARE
        )
    return float(total + _figure_flaws(probe))


def thumbnail(genome: Genome, side: int, view: View | None = None, aspect: float = 0) -> Floats:
    """A square array, whatever the picture's shape, whose channels run from 0 to 1."""
    tape = lower(genome)._replace(view=view or genome.frame)
    raster = Raster(side, side, aspect=aspect or genome.aspect)
    return np.asarray(draw_rows(tape, raster, 0, side) * np.float32(1 / 255))


# A parent is compared with each of its children, and a child may be judged twice.
_remembered = lru_cache(maxsize=256)(thumbnail)


def closer_look(genome: Genome, view: View | None = None) -> Floats:
    """Twice a thumbnail's size, and a cell more, so that every cell has a neighbour."""
    return _remembered(genome, 2 * THUMBNAIL_SIDE + 1, view or genome.frame)


def contrast_of(pixels: Floats) -> float:
    return float(pixels.reshape(-1, 3).T.copy().std(axis=1).mean())


def _own_smooth(genome: Genome) -> Genome:
    if not genome.style.has_marks:
        return genome.but(material=0)
    return genome.but(mode="inks", material=0).with_parameters(stripes=0)


def smooth(genome: Genome) -> Genome:
    """With flat shapes in the place of any marks, its parts' too."""
    return tree.throughout(genome, _own_smooth)


class Candidate:
    """A picture that may get a tile. It is only drawn if it comes near to getting one."""

    def __init__(
        self,
        genome: Genome,
        parents: tuple[int, ...] = (),
        merit: float = 0.0,
        close_up: View | None = None,
    ) -> None:
        self.genome, self.parents, self.merit = genome, parents, merit
        self._view = close_up or genome.frame

    @cached_property
    def pixels(self) -> Floats:
        """Smooth shapes stand in for any marks, which are slow to place."""
        if self.genome.material or self.genome.holds_marks:
            return _remembered(smooth(self.genome), THUMBNAIL_SIDE, self._view)
        return self.true_pixels

    @cached_property
    def true_pixels(self) -> Floats:
        """For one that has all but won a tile, which will need its marks anyway."""
        if self.genome.style.has_marks:  # so that they are drawn only once
            cells = closer_look(self.genome, self._view)[:-1, :-1]
            rows = cells[0::2] + cells[1::2]
            return np.asarray((rows[:, 0::2] + rows[:, 1::2]) / 4)
        return _remembered(self.genome, THUMBNAIL_SIDE, self._view)

    @cached_property
    def contrast(self) -> float:
        return contrast_of(self.pixels)

    def distance(self, other: "Candidate") -> float:
        """The root mean square difference of their thumbnails."""
        difference = (self.pixels - other.pixels).ravel()
        return math.sqrt(difference @ difference / difference.size)
