"""Judges pictures by small renders: what is wasted, what is handsome, and what is alike."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cppn.model.genome import Genome
from cppn.palettes.chance import muddiness
from cppn.rendering import Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.tape import lower

Floats = NDArray[np.float32]

SIDE = 32
BLANK = 0.05
"""A picture's channels must vary by this much. The three limits leave a margin to the measures."""
DUPLICATE = 0.022
NOISY = 0.07
"""The most that neighbouring pixels may differ, on average, in a picture 256 wide."""

_LUMA = np.array([0.3, 0.59, 0.11], np.float32)


class Candidate:
    """A genome with its small render."""

    def __init__(self, genome: Genome, aspect: float, parents: tuple[int, ...] = ()) -> None:
        self.genome, self.aspect, self.parents = genome, aspect, parents
        self._tape = lower(genome)
        self.pixels = self._draw(SIDE, SIDE)

    def _draw(self, width: int, height: int) -> Floats:
        raster = Raster(width, height, aspect=self.aspect)
        return draw_rows(self._tape, self.genome.view, raster, 0, height) * np.float32(1 / 255)

    @cached_property
    def grain(self) -> float:
        """How much neighbouring pixels differ at tile size, from a few full rows."""
        rows = self._draw(256, 10)
        return float(np.abs(rows[:, 1:] - rows[:, :-1]).mean())

    def distance(self, other: "Candidate") -> float:
        difference = (self.pixels - other.pixels).ravel()
        return float(np.sqrt(difference @ difference / difference.size))


def unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))


def distances(first: Floats, second: Floats) -> Floats:
    """Root mean square difference between each row of one and each row of the other."""
    squares = np.einsum("ij,ij->i", first, first)[:, None] + np.einsum("ij,ij->i", second, second)
    # einsum, not BLAS: its threads would fight the renderer's, and vary the rounding.
    squares -= 2 * np.einsum("ik,jk->ij", first, second)
    return np.asarray(np.sqrt(np.maximum(squares, 0) / first.shape[1]))


class Looks:
    """Measures of many candidates at once, one row each."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        # Channels first, so that each reduction runs along contiguous memory.
        self.planes = np.stack([each.pixels.transpose(2, 0, 1) for each in candidates]).copy()
        self.flat = self.planes.reshape(len(candidates), -1)

    @cached_property
    def luma(self) -> Floats:
        return np.asarray(np.einsum("ncyx,c->nyx", self.planes, _LUMA))

    @cached_property
    def contrast(self) -> Floats:
        return np.asarray(self.planes.std(axis=(2, 3)).mean(axis=1))

    @cached_property
    def coarse(self) -> Floats:
        """Each picture as seen from across the room: 8 × 8 colours."""
        rows = self.planes.reshape(-1, 4, SIDE).sum(axis=1)
        cells = rows[:, 0::4] + rows[:, 1::4] + rows[:, 2::4] + rows[:, 3::4]
        return np.asarray(cells.reshape(len(self.flat), -1) / 16)

    @cached_property
    def form(self) -> Floats:
        """Light and dark alone, scaled so that a dot product is a correlation."""
        luma = self.luma.reshape(len(self.luma), -1)
        return unit_rows(luma - luma.mean(axis=1, keepdims=True))

    @cached_property
    def edges(self) -> Floats:
        """Where the outlines run, whatever their colours. Dot products are correlations."""
        luma = self.luma
        slope = np.abs(np.diff(luma[:, 1:], axis=2)) + np.abs(np.diff(luma[:, :, 1:], axis=1))
        slope = np.sqrt(slope).reshape(len(luma), -1)
        return unit_rows(slope - slope.mean(axis=1, keepdims=True))

    @cached_property
    def colors(self) -> Floats:
        """The mean colour of each quarter of the pixels, from dark to light."""
        order = np.argsort(self.luma.reshape(len(self.luma), 1, -1)[..., ::7][..., :144], axis=2)
        sample = self.planes.reshape(len(order), 3, -1)[..., ::7]
        ranked = np.take_along_axis(sample, order, axis=2).reshape(-1, 3, 4, 36).mean(axis=3)
        return np.asarray((ranked - 0.6 * ranked.mean(axis=1, keepdims=True)).reshape(-1, 12))

    @cached_property
    def busyness(self) -> Floats:
        """Local change against overall contrast: near 0 for a plain slope, above 1 for noise."""
        across = np.abs(np.diff(self.luma, axis=2)).mean(axis=(1, 2))
        down = np.abs(np.diff(self.luma, axis=1)).mean(axis=(1, 2))
        return np.asarray((across + down) / (2 * self.luma.std(axis=(1, 2)) + 0.01))

    @cached_property
    def flaws(self) -> Floats:
        """0 for a clean picture, and about 1 for each of mud, glare, murk, clipping and clutter."""
        cells = self.planes[:, :, ::2, ::2].reshape(len(self.flat), 3, -1)
        mud = muddiness(np.moveaxis(cells, 1, 2)).mean(axis=1)
        clipped = ((self.luma > 0.94) | (self.luma < 0.05)).mean(axis=(1, 2))
        red, green, blue = cells[:, 0], cells[:, 1], cells[:, 2]
        electric = np.maximum(blue - np.maximum(red, green), 1.6 * (green - np.maximum(red, blue)))
        garish = np.clip(4 * (electric - 0.42), 0, 1).mean(axis=1)
        murk = np.maximum(1 - self.luma.std(axis=(1, 2)) / 0.21, 0)
        clutter = np.maximum(self.busyness - 0.45, 0)
        excess = 4 * np.maximum(clipped - 0.2, 0) + 4 * clutter
        return np.asarray(6 * mud + 2.5 * garish + 3 * murk + excess)

    @cached_property
    def appeal(self) -> Floats:
        """Clean, strong in contrast, and with enough going on."""
        dull = np.maximum(1 - self.busyness / 0.26, 0)
        return np.asarray(2 * np.minimum(self.contrast, 0.27) - self.flaws - 1.5 * dull)
