"""The print that the inspector's loupe looks at."""

from cppn.export import Print, to_pixels
from cppn.export.sizes import INCHES_PER_UNIT
from cppn.model.view import size_for
from cppn.rendering.raster import MAX_SIDE
from cppn_app.system.preferences import PrintScale

_USUAL_WIDTH_CM, _USUAL_DPI = 100, 300


def print_for(aspect: float, last: PrintScale | None, on_screen: float) -> tuple[Print, str]:
    """And a caption. The last export will do only if it is longer than the picture `on_screen`."""
    if last and last.longer_side > on_screen:
        longer_side, dpi, origin = last.longer_side, last.dpi, ", as last exported"
    else:
        width = to_pixels(_USUAL_WIDTH_CM, "cm", _USUAL_DPI)
        longer_side, dpi, origin = round(width / min(aspect, 1)), _USUAL_DPI, ""
    width, height = size_for(aspect, min(longer_side, MAX_SIDE))
    across = width / dpi / INCHES_PER_UNIT["cm"]
    return Print(width, height), f"{across:.0f} cm wide at {dpi:g} dpi{origin}"
