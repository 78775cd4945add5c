"""From genomes to pixels.

picture -> graph -> tape -> kernel, with `renderer` sharing the work out; or graph -> `source`.
"""

from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.renderer import render, render_signals

__all__ = ["Pixels", "Raster", "render", "render_signals"]
