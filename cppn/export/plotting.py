"""A picture as strokes for a pen plotter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from cppn.errors import OptionError
from cppn.export.job import Job
from cppn.export.plot import Plot
from cppn.export.printing import Print
from cppn.export.viewing import pixels_of
from cppn.formats.artwork import Artwork, Curves, InkLayer
from cppn.formats.page import Page
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK
from cppn.styles.kit.exact import Points
from cppn.vectors.plots.drawing import Kit, strokes_by_pen
from cppn.vectors.plots.lines import Lines
from cppn.vectors.plots.pens import WHITE, reserved, swapped
from cppn.vectors.survey import Survey

_TRAVEL_SPEED = 120  # in millimetres a second, with the pen up
_LIFT_SECONDS = 0.3  # to stop, raise the pen, lower it and start again
_TRACED_TO_A_PEN, _TRACED_CELLS = 5, (1e6, 24e6)  # cells of a survey, and its fewest and most
_CELLS_TO_A_PEN = 8  # in the file, whose whole numbers are finer again


@dataclass(frozen=True, eq=False)
class Pen:
    name: str
    color: str
    strokes: Sequence[Points]
    """In the order of drawing. Each point is x + iy, in millimetres from the picture's corner."""

    @cached_property
    def length(self) -> float:
        return float(Lines.of(self.strokes).lengths.sum())

    @cached_property
    def travel(self) -> float:
        """With the pen up, from the top left corner and back to it."""
        ends = [0j, *(each[place] for each in self.strokes for place in (0, -1)), 0j]
        return float(np.abs(np.diff(ends)[::2]).sum())


def _as_curves(stroke: Points) -> Curves:
    return stroke.repeat(3)[1:-1]


def _duration(seconds: float) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


@dataclass(frozen=True, eq=False)
class Plotted:
    """Lengths are in millimetres."""

    page: Page
    paper: str
    plot: Plot
    pens: Sequence[Pen]

    @property
    def length(self) -> float:
        return sum(each.length for each in self.pens)

    @property
    def travel(self) -> float:
        return sum(each.travel for each in self.pens)

    @property
    def lifts(self) -> int:
        return sum(len(each.strokes) for each in self.pens)

    @property
    def seconds(self) -> float:
        """The likely time, apart from changing pens."""
        moving = self.length / self.plot.speed + self.travel / _TRAVEL_SPEED
        return moving + self.lifts * _LIFT_SECONDS

    @property
    def summary(self) -> str:
        pens = "1 pen" if len(self.pens) == 1 else f"{len(self.pens)} pens"
        return f"{pens}, {self.length / 1000:,.1f} m of line, about {_duration(self.seconds)}"

    @cached_property
    def artwork(self) -> Artwork:
        (*_, width, height), pen = self.page.picture, self.plot.pen
        across, down = (max(round(_CELLS_TO_A_PEN * side / pen), 1) for side in (width, height))
        scale = across / width
        layers = [
            InkLayer(each.name, each.color, [[_as_curves(scale * line) for line in each.strokes]])
            for each in self.pens
        ]
        paper = None if self.paper == WHITE else InkLayer("Paper", self.paper, ())
        return Artwork(self.page, (across, down), paper, layers, pen=pen * scale)

    def preview(self, longer_side: int) -> Pixels:
        """The strokes on their paper, at the pen's width."""
        return np.ascontiguousarray(pixels_of(self.artwork, longer_side, self.paper)[..., :3])


@cached(LRUCache(1), key=lambda genome, size, job=None: (genome, size), lock=Lock())
def plotted(genome: Genome, size: Print, job: Job = Job()) -> Plotted:
    """The last is remembered, since an export follows its preview."""
    MEDIA["pen"].require(genome, "a pen's file")
    plot, page = size.plot, size.picture(genome).trimmed(genome)
    plot.check_page(*page)
    inking = Inking(genome, size.press.name_for)
    paper, colors = inking.colors[GROUND_INK], inking.colors
    if plot.paper != "ground":
        paper, colors = WHITE, reserved(colors) if plot.paper == "inked" else swapped(colors)
    kit = Kit(plot.pen, plot.pens, plot.fill, plot.fill_spacing, paper, colors)
    cells = float(np.clip(math.prod(page) * (_TRACED_TO_A_PEN / plot.pen) ** 2, *_TRACED_CELLS))
    survey = Survey(size.region(genome), job.cancel, inking.fineness, cells)
    found = strokes_by_pen(inking, survey, page, kit, job.report)
    if not found:
        raise OptionError(
            f"nothing in this picture can be drawn with a pen of {plot.pen:g} mm: choose a finer "
            "pen, a larger size or another paper"
        )
    names = {ink.color: ink.given_name for ink in inking.inks}
    pens = [
        Pen(f"{number} {names.get(color) or 'Pen'} {color}", color, strokes)
        for number, (color, strokes) in enumerate(found.items(), 1)
    ]
    return Plotted(size.page(genome), paper, plot, pens)
