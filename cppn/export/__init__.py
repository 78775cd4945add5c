"""Exports. Each is one call that runs on any Executor, reports progress and can be cancelled.

A cancelled or failed export leaves no partial file, and harms no existing one.
"""

from cppn.export.cutting import Cut
from cppn.export.edition import export_edition
from cppn.export.film import export_film
from cppn.export.job import Job, cluster
from cppn.export.logo import Logo
from cppn.export.plot import Plot
from cppn.export.press import Press
from cppn.export.printing import Print
from cppn.export.shaders import export_shader
from cppn.export.sizes import to_pixels
from cppn.export.still import export_batch, export_picture, export_separations

__all__ = [
    "Cut",
    "Job",
    "Logo",
    "Plot",
    "Press",
    "Print",
    "cluster",
    "export_batch",
    "export_edition",
    "export_film",
    "export_picture",
    "export_separations",
    "export_shader",
    "to_pixels",
]
