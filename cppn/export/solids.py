"""Paper, relief and plain shapes as closed solids."""

import math
from dataclasses import dataclass
from threading import Lock
from typing import BinaryIO

import numpy as np
import shapely
from cachetools import LRUCache, cached
from scipy import ndimage

from cppn.errors import stop_if_set
from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.export.solid_pictures import oblique_view
from cppn.formats import stl
from cppn.media import SOLID
from cppn.model.genome import Genome
from cppn.model.tree import shown
from cppn.rendering import Pixels, Raster
from cppn.rendering.abi import Output
from cppn.rendering.running import draw_evenly
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.lowering import composite
from cppn.vectors.cuts.ink_map import Board
from cppn.vectors.cuts.layers import stack_of
from cppn.vectors.meshes.reliefs import TILE, Heights, relief
from cppn.vectors.meshes.terraces import terraces

_DETAIL = 0.005  # of the side of a square of its area: about a nozzle, on a print of 10 cm
_GRID_POINTS = 1_000_000
_BAND_ROWS = 128
_SOFTENING = 1.5  # in grid points: a crease that is sharper would show the grid's steps
_BEYOND = 6  # grid points off each edge, so that the softening sees what lies there
_TOLERANCE = 0.008  # of the rise
_MOST_TRIANGLES = 200_000  # of a relief: 10 MB


@dataclass(frozen=True, eq=False)
class Solid:
    triangles: stl.Triangles

    @property
    def summary(self) -> str:
        sides = " × ".join(f"{round(s, 1):g}" for s in self.triangles.max(axis=(0, 1)).tolist())
        megabytes = stl.size_of(self.triangles) / 1e6
        return f"{sides} mm, {len(self.triangles):,} triangles, {megabytes:.1f} MB"

    def preview(self, longer_side: int) -> Pixels:
        """8-bit RGB."""
        return oblique_view(self.triangles, longer_side)


def _stepped(genome: Genome, size: Print, job: Job) -> stl.Triangles:
    cut, sides = size.cut, size.trimmed(genome)
    detail = _DETAIL * math.sqrt(math.prod(sides))
    board = Board(size.raster_for(genome), sides, detail)
    stack = stack_of(genome, board, cut.sheet_counts, job.cancel, has_mat=False)
    count = len(stack.layers)
    areas = (
        shapely.transform(stack.area_of(index), lambda xy: xy * (1, -1) + (0, sides[1]))
        for index in range(1, count)
    )
    heights = np.linspace(cut.base, cut.base + cut.rise_for(*sides), count).tolist()
    return np.concatenate(list(job.in_turn(terraces(areas, heights, sides, detail), count + 1)))


def _heights(genome: Genome, size: Print, job: Job) -> Heights:
    """From 0 to 1, with the picture's bottom row first."""
    whole, (width, height) = size.raster_for(genome), size.trimmed(genome)
    spacing = math.sqrt(width * height / _GRID_POINTS)
    across, down = (TILE * math.ceil(side / spacing / TILE) for side in (width, height))
    # The outermost points that are kept lie on the board's edges, so a pattern's tiles join.
    columns, rows = across + 1 + 2 * _BEYOND, down + 1 + 2 * _BEYOND
    wide = whole.width / whole.spans[0] * columns / across
    high = whole.height / whole.spans[1] * rows / down
    grid = Raster(columns, rows, aspect=wide / high, reach=min(wide, high))
    scene = scene_of(genome)
    tape = composite(scene, readings.Height.of(scene), Output.SIGNALS, 1)
    tops = range(0, rows, _BAND_ROWS)
    bands = [
        draw_evenly(tape, grid, top, min(_BAND_ROWS, rows - top))[0]
        for top in job.in_turn(tops, len(tops))
    ]
    soft = ndimage.gaussian_filter(np.nan_to_num(np.concatenate(bands)).clip(0, 1), _SOFTENING)
    return np.asarray(soft[_BEYOND:-_BEYOND, _BEYOND:-_BEYOND][::-1], np.float32)


def _rounded(genome: Genome, size: Print, job: Job) -> stl.Triangles:
    sides = size.trimmed(genome)
    rise = size.cut.rise_for(*sides)
    heights = size.cut.base + rise * _heights(genome, size, job)
    return relief(heights, sides, _TOLERANCE * rise, _MOST_TRIANGLES)


@cached(LRUCache(1), key=lambda genome, size, job=None: (genome, size), lock=Lock())
def solid_of(genome: Genome, size: Print, job: Job = Job()) -> Solid:
    """The last is remembered, since an export follows its preview."""
    SOLID.require(genome, "a solid")
    size.cut.check_solid(*size.trimmed(genome))
    is_stepped = all(
        each.style.has_sheets or each.is_plain or each.is_bare for each in shown(genome)
    )
    return Solid((_stepped if is_stepped else _rounded)(genome, size, job))


def write_solid(stream: BinaryIO, genome: Genome, size: Print, job: Job) -> None:
    stl.write(stream, solid_of(genome, size, job.part(0, 2)).triangles)
    stop_if_set(job.cancel)
    job.report(1.0)
