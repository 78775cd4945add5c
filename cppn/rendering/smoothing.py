"""Antialiasing that works only where it shows.

Every pixel gets one sample. Where a pixel is not about the mean of its neighbours, across or down,
it is drawn again with more. That depends on those five alone, so strips and threads change no byte.
A style's lines know the size of a pixel, and grow faint instead of falling between samples. A
network that is steep enough to draw such lines by itself gets nine samples everywhere.
Marks find their own share of each pixel, so their edges are not counted.
"""

import numpy as np

from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.engine import ENGINE
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.running import draw_evenly, draw_places

# Samples each way, by how many levels the neighbours must bend to deserve them.
_FAINT_BEND, _FAINT_SAMPLES = 5, 2
_SHARP_BEND, _SHARP_SAMPLES = 20, 4
_DITHER_BEND = 3
_EVEN_SAMPLES, _STAND_IN_SAMPLES = 3, 2
_STEEPEST = 0.7  # the change in a node's sum from one pixel to the next


def draw_smoothly(tape: Drawable, raster: Raster, top: int, rows: int) -> Pixels:
    kernel = ENGINE.kernel()
    if not kernel or tape.steepness * raster.between_samples / tape.view.zoom > _STEEPEST:
        samples = _STAND_IN_SAMPLES if ENGINE.is_compiling_apart else _EVEN_SAMPLES
        return draw_evenly(tape, raster._replace(samples=samples), top, rows)
    padded = draw_evenly(tape, raster._replace(samples=1), top - 1, rows + 2)
    levels = padded
    if isinstance(tape, Composite) and tape.markings:
        levels = draw_evenly(
            tape._replace(blots_marks=True), raster._replace(samples=1), top - 1, rows + 2
        )
    levels = levels if raster.depth == 8 else (levels >> 8).astype(np.uint8)
    rough = kernel.find_rough(levels, _FAINT_BEND + _DITHER_BEND * raster.dither, _SHARP_BEND)
    whole_pixel = np.dtype((np.void, padded.itemsize * tape.outputs))
    pixels = padded[1:-1].view(whole_pixel).reshape(-1)
    for places, samples in zip(rough, (_FAINT_SAMPLES, _SHARP_SAMPLES), strict=True):
        down = places // raster.columns  # far quicker than `divmod`
        across = places - down * raster.columns
        finer = draw_places(tape, raster._replace(samples=samples), across, top + down)
        pixels.put(places, finer.view(whole_pixel))
    return padded[1:-1]
