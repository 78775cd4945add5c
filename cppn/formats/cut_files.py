"""One sheet for a cutter, as SVG or DXF.

Both hold the very polygons that were measured, since a fitted curve could stray into a neck.
"""

import io
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import NDArray

Ring = NDArray[np.complex128]

_CUT_LINE = 'fill="none" fill-rule="evenodd" stroke="#ff0000" stroke-width="0.025"'
"""A red hairline is what cutters' drivers take for a cut. They would engrave a fill."""
_DXF_RED = 1
PLACES = 4
"""Decimals of a millimetre."""


class Template(NamedTuple):
    """In millimetres from the top left corner."""

    name: str
    size: tuple[float, float]
    holes: Sequence[Ring]
    """Each ends where it began."""

    @property
    def loops(self) -> list[Ring]:
        """With no point twice. The outer edge comes last, so that the sheet is cut free last."""
        width, height = self.size
        edge = np.array([0, width, complex(width, height), 1j * height])
        return [*(ring[:-1] for ring in self.holes), edge]


def _number(value: float) -> str:
    return np.format_float_positional(value, PLACES, trim="-")


def _closed(loop: Ring) -> str:
    return "M" + "L".join(f"{_number(point.real)} {_number(point.imag)}" for point in loop) + "Z"


def write_svg(stream: BinaryIO, template: Template) -> None:
    width, height = map(_number, template.size)
    path = "\n".join(map(_closed, template.loops))
    lines = (
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">',
        f"<title>{escape(template.name)}</title>",
        f'<path {_CUT_LINE} d="{path}"/>',
        "</svg>\n",
    )
    stream.write("\n".join(lines).encode())


def write_dxf(stream: BinaryIO, template: Template) -> None:
    """As closed polylines, which every cutter reads. Not all read splines."""
    from ezdxf import units, zoom  # it is slow to import
    from ezdxf.filemanagement import new

    (width, height), document = template.size, new("R2000", units=units.MM)
    space, layer = document.modelspace(), template.name.replace("#", "").replace(" ", "-")
    document.layers.add(layer, color=_DXF_RED)
    for loop in template.loops:
        upright = np.column_stack([loop.real, height - loop.imag]).round(PLACES)
        space.add_lwpolyline(upright.tolist(), "xy", close=True, dxfattribs={"layer": layer})
    space.dxf.extmin, space.dxf.extmax = (0, 0, 0), (width, height, 0)
    zoom.window(space, (0, 0), (width, height))
    text = io.StringIO()
    document.write(text)
    stream.write(document.encode(text.getvalue()))
