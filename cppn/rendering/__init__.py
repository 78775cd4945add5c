"""From genomes to pixels.

picture -> graph -> tape -> kernel, with `renderer` sharing the work out; or graph -> `source`.
"""

from cppn.rendering.renderer import Pixels, Raster, render, render_signals

__all__ = ["Pixels", "Raster", "render", "render_signals"]
