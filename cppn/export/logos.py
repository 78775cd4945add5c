"""A picture as a logo: a few whole shapes with few nodes, on an artboard that fits them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from cppn.errors import OptionError
from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.export.viewing import pixels_of
from cppn.formats.artwork import Artwork, Curves, InkLayer
from cppn.formats.page import Page
from cppn.media import MEDIA
from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit.exact import Box
from cppn.vectors.areas import flattened
from cppn.vectors.logos.fitting import Ring
from cppn.vectors.logos.tracing import Mark
from cppn.vectors.survey import Survey

_CELLS = 2000  # along the artboard's longer side
_MOST_TRACED = 6_000_000  # cells: nothing finer is of use in a logo
_FLATNESS = 1e-5  # of the mark's size, to find its extent
_STRAIGHT = 1e-6  # of a side's length


def _roughly(length: float) -> str:
    return np.format_float_positional(length, 2, fractional=False, trim="-")


@dataclass(frozen=True, eq=False)
class Traced:
    artwork: Artwork
    least: float
    """The width in millimetres under which shapes and gaps were removed."""

    @property
    def millimetres(self) -> tuple[float, float]:
        return self.artwork.page.width, self.artwork.page.height

    @property
    def nodes(self) -> int:
        inks = (each for each in self.artwork.layers if isinstance(each, InkLayer))
        return sum(len(ring) // 3 for ink in inks for coat in ink.coats for ring in coat)

    @property
    def summary(self) -> str:
        count, (width, height) = len(self.artwork.layers), self.millimetres
        return (
            f"{'1 ink' if count == 1 else f'{count} inks'}, {self.nodes:,} nodes, "
            f"{width:.1f} × {height:.1f} mm, least feature {_roughly(self.least)} mm"
        )

    def preview(self, longer_side: int) -> Pixels:
        """RGBA."""
        return pixels_of(self.artwork, longer_side)


def _as_curves(ring: Ring) -> Curves:
    """A straight side has its handles on its ends, and is then written as a line."""
    chords = ring[:, 3:] - ring[:, :1]
    asides = ((ring[:, 1:3] - ring[:, :1]) * chords.conj()).imag
    is_straight = (np.abs(asides) < _STRAIGHT * np.abs(chords) ** 2).all(axis=1, keepdims=True)
    return np.append(ring[0, 0], np.where(is_straight, ring[:, [0, 3, 3]], ring[:, 1:]))


def _with_margin(sides: tuple[float, float], margin: float) -> tuple[float, float]:
    return sides[0] + 2 * margin * max(sides), sides[1] + 2 * margin * max(sides)


def _enlargement(sides: tuple[float, float], page: tuple[float, float]) -> float:
    return min(page[0] / sides[0], page[1] / sides[1])


def _darkest(inking: Inking) -> int:
    return int(np.argmin(srgb_to_lab(hex_to_srgb(inking.colors))[:, 0]))


def _artboard(shapes: Iterable[list[Curves]], margin: float, flatness: float) -> Box:
    box = Box.around(np.concatenate(flattened([ring for own in shapes for ring in own], flatness)))
    return box.grown(margin * max(box.right - box.left, box.bottom - box.top))


@cached(LRUCache(1), key=lambda genome, size, job=None: (genome, size), lock=Lock())
def traced(genome: Genome, size: Print, job: Job = Job()) -> Traced:
    """A fitted mark is made as large as the size allows. The last is remembered."""
    MEDIA["print"].require(genome, "a logo")
    logo, page = size.logo, size.picture(genome).trimmed(genome)
    inking = Inking(genome, size.press.name_for)
    # A size of another shape must not crop a mark that is then to be fitted into it.
    frame = Print() if logo.fit and not size.repeat else size
    survey = Survey(frame.region(genome), job.cancel, inking.fineness, _MOST_TRACED)
    mark = Mark(genome, survey, frame.picture(genome).trimmed(genome))
    scale = _enlargement(_with_margin(mark.sides, logo.margin), page) if logo.fit else 1.0
    least = logo.least / scale if logo.least else mark.usual_least()
    if logo.one_color:
        found = [(_darkest(inking), mark.in_one_color(least))]
    else:
        found = mark.in_color(least, job.report)
    coats = [(ink, [_as_curves(ring) for ring in rings]) for ink, rings in found if rings]
    if not coats:
        raise OptionError(
            f"nothing in this picture is {_roughly(least * scale)} mm wide: choose a smaller least "
            "feature, a larger size or a bolder style"
        )

    box = Box(0, 0, *page)
    if logo.fit:
        box = _artboard((rings for _, rings in coats), logo.margin, _FLATNESS * max(mark.sides))
    corner, sides = complex(box.left, box.top), (box.right - box.left, box.bottom - box.top)
    density = _CELLS / max(sides)
    across, down = (math.ceil(round(density * side, 6)) for side in sides)
    multiplies = bool(inking.translucent) and not logo.one_color
    layers = []
    for ink in dict(coats):
        own = [[(ring - corner) * density for ring in rings] for of, rings in coats if of == ink]
        layers.append(InkLayer(inking.name(ink), inking.colors[ink], own, multiplies))
    cell = _enlargement((across, down), page)
    width, height = (across * cell, down * cell) if logo.fit else page
    margin = size.press.margin
    sheet = Page(width + 2 * margin, height + 2 * margin, margin=margin)
    return Traced(Artwork(sheet, (across, down), None, layers), least * scale)
