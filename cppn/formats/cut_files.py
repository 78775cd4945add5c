"""One sheet for a cutter, as SVG or DXF. Its holes come first, so that it is cut free last."""

import io
from collections.abc import Sequence
from threading import Event
from typing import BinaryIO, NamedTuple
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import NDArray

from cppn.errors import stop_if_set
from cppn.maths.curve_fitting import fit_loop

Ring = NDArray[np.complex128]

_CUT_LINE = 'fill="none" fill-rule="evenodd" stroke="#ff0000" stroke-width="0.025"'
"""A red hairline is what cutters' drivers take for a cut. They would engrave a fill."""
_DXF_RED = 1


class Template(NamedTuple):
    """In millimetres from the top left corner."""

    name: str
    size: tuple[float, float]
    holes: Sequence[Ring]
    """Each ends where it began."""
    tolerance: float
    """How far a curve may stray from them."""


def _curves(ring: Ring, tolerance: float) -> str:
    loop = fit_loop(ring, tolerance)
    start, *rest = (f"{point.real:.4f} {point.imag:.4f}" for point in [*loop, loop[0]])
    return f"M{start}C{' '.join(rest)}Z"


def write_svg(stream: BinaryIO, template: Template, cancel: Event | None = None) -> None:
    width, height = (f"{side:.10g}" for side in template.size)
    loops = []
    for ring in template.holes:
        stop_if_set(cancel)
        loops.append(_curves(ring, template.tolerance))
    path = "\n".join([*loops, f"M0 0L{width} 0L{width} {height}L0 {height}Z"])
    lines = (
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">',
        f"<title>{escape(template.name)}</title>",
        f'<path {_CUT_LINE} d="{path}"/>',
        "</svg>\n",
    )
    stream.write("\n".join(lines).encode())


def write_dxf(stream: BinaryIO, template: Template, cancel: Event | None = None) -> None:
    """As closed polylines, which every cutter reads. Not all read splines."""
    from ezdxf import units, zoom  # it is slow to import
    from ezdxf.filemanagement import new

    (width, height), document = template.size, new("R2000", units=units.MM)
    space, layer = document.modelspace(), template.name.replace("#", "").replace(" ", "-")
    document.layers.add(layer, color=_DXF_RED)
    edge = np.array([0, width, complex(width, height), 1j * height, 0])
    for ring in [*template.holes, edge]:
        stop_if_set(cancel)
        upright = np.column_stack([ring.real, height - ring.imag])[:-1].round(4)
        space.add_lwpolyline(upright.tolist(), "xy", close=True, dxfattribs={"layer": layer})
    space.dxf.extmin, space.dxf.extmax = (0, 0, 0), (width, height, 0)
    zoom.window(space, (0, 0), (width, height))
    text = io.StringIO()
    document.write(text)
    stream.write(document.encode(text.getvalue()))
