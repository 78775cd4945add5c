"""Which part shows where. Places are u + iv, as the canvas shows them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.model.genome import Genome
from cppn.model.tree import Path
from cppn.model.twins import Maps, mapped, mapping, repeats_to
from cppn.model.view import View, half_size
from cppn.rendering.abi import Output
from cppn.rendering.composite import Composite
from cppn.rendering.raster import Raster
from cppn.rendering.running import draw_evenly, draw_places
from cppn.rendering.scene import readings
from cppn.rendering.scene.bounds import bounds_of, boxes_of
from cppn.rendering.scene.flattening import Scene, scene_of
from cppn.rendering.scene.lowering import composite
from cppn.rendering.scene.shapes import Body, own_frame

_POINTER_SIDE = 400  # coarse enough that a hairline can be hit
_CLOSE_UP_COPIES = 3.5  # how many times one copy's size a close-up shows at most


class Copy(NamedTuple):
    """One copy of a part, on the picture's plane."""

    path: Path
    map: Maps
    """From its genome's plane."""
    laid_in: Maps
    """From the plane on which its part was arranged."""
    centre: complex
    radius: float


_scene = lru_cache(maxsize=2)(scene_of)


def _rows_within(scene: Scene, path: Path) -> NDArray[np.bool_]:
    """Of the part, and of its own parts."""
    within = np.array([source.path[: len(path)] == path for source in scene.sources])
    return np.asarray(within[scene.rows.source])


def _copy(scene: Scene, row: int, near: complex) -> Copy:
    source, own = scene.sources[scene.rows.source[row]], scene.rows.maps[row]
    middle, radius = own_frame(source.shape.genome) if isinstance(source.shape, Body) else (0j, 1)
    centre = complex(mapped(own, middle))
    repeats = complex(repeats_to(near - centre, scene.half_repeat)) if scene.half_repeat else 0j
    shift = mapping(repeats, 1 + 0j, 1j)
    size = radius * float(np.linalg.norm(own[:2, :2], 2))
    return Copy(source.path, shift @ own, shift @ scene.rows.laid_in[row], centre + repeats, size)


def _tagged(scene: Scene, tags: NDArray[np.generic]) -> Composite:
    return composite(scene, readings.tagged, Output.SIGNALS, 1, tags)


def copy_under(genome: Genome, uv: complex) -> Copy | None:
    """None where the picture's own genome shows, or its ground."""
    if not genome.parts:
        return None
    scene = _scene(genome)
    column, row = (np.array([((at + 1) * _POINTER_SIDE - 1) / 2]) for at in (uv.real, uv.imag))
    raster, rows = Raster(_POINTER_SIDE, _POINTER_SIDE), np.arange(len(scene))
    found = round(float(draw_places(_tagged(scene, rows + 1), raster, column, row)[0, 0])) - 1
    if found < 0 or not scene.sources[scene.rows.source[found]].path:
        return None
    return _copy(scene, found, genome.frame.point(uv))


def copy_near(genome: Genome, path: Path, uv: complex) -> Copy | None:
    """Of this part. None if it has no copies."""
    scene, point = _scene(genome), genome.frame.point(uv)
    is_own = np.array([s.path == path and isinstance(s.shape, Body) for s in scene.sources])
    if not len(rows := np.flatnonzero(is_own[scene.rows.source])):
        return None
    left, top, right, bottom = boxes_of(scene, bounds_of(scene))[:, rows]
    apart = (left + right + 1j * (top + bottom)) / 2 - point
    if scene.half_repeat:
        apart -= repeats_to(apart, scene.half_repeat)
    return _copy(scene, int(rows[np.abs(apart).argmin()]), point)


def mask_of(genome: Genome, path: Path, raster: Raster) -> NDArray[np.bool_]:
    """The pixels in which the part shows."""
    scene = _scene(genome)
    planes = draw_evenly(_tagged(scene, _rows_within(scene, path)), raster, 0, raster.height)
    return np.asarray(planes[0] > 0.5)


def close_up(genome: Genome, path: Path, side: int = 48) -> View:
    """A frame about where the part shows. Of many small copies, it holds only a few."""
    frame, half = genome.frame, half_size(genome.aspect)
    rows, columns = np.nonzero(mask_of(genome, path, Raster(side, side, aspect=genome.aspect)))
    places = ((2 * columns + 1) / side - 1) * half.real + 1j * (
        (2 * rows + 1) / side - 1
    ) * half.imag
    middle = complex(places[np.abs(places - places.mean()).argmin()]) if len(places) else 0j
    if (copy := copy_near(genome, path, middle)) is None:
        return frame
    centre, reach = copy.centre, copy.radius
    if len(places):
        reach = (np.abs(places - middle).max() + 2 / side) / frame.zoom
        centre, reach = frame.point(middle), min(reach, _CLOSE_UP_COPIES * copy.radius)
    return View(centre.real, centre.imag, max(1 / max(reach, 1e-9), frame.zoom), frame.rotation)
