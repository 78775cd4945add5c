"""From genomes to pixels: `tape` lowers a genome, `kernel` runs tapes, `renderer` shares it out."""

from cppn.rendering.renderer import Pixels, Raster, render, render_signals

__all__ = ["Pixels", "Raster", "render", "render_signals"]
