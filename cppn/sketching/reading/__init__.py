"""Says what a picture shows: a figure on a ground, a scene of flat colours, or a photo.

`page` lifts the drawing off its paper and `marks` traces each ink. `filling` fills in outlines,
`layers` stacks the colours, `hiding` runs each on under the next, and `framing` makes curves
of them.
"""

from typing import get_args

from cppn.errors import BlankDrawing, OptionError, quoted
from cppn.files import PathLike, reading
from cppn.formats.photos import read_within
from cppn.sketching.reading.grids import Field
from cppn.sketching.reading.marks import Marks
from cppn.sketching.reading.page import page_of
from cppn.sketching.reading.shapes import as_shapes
from cppn.sketching.reading.tones import as_photo
from cppn.sketching.sketch import Kind, Sketch

__all__ = ["read_pixels", "read_sketch"]

MOST_PIXELS = 1_300_000
BLANK = "it is blank: draw something, or use a picture with more contrast"


def read_pixels(pixels: Field, kind: Kind | None = None) -> Sketch:
    """Of RGBA bytes. A `kind` overrides the guess."""
    if kind not in (None, *get_args(Kind)):
        raise OptionError(f"a sketch is a figure, a scene or a photo, not {quoted(str(kind))}")
    marks = Marks(page_of(pixels, may_crop=kind != "scene"))
    if not marks.inks and marks.is_flat:
        raise BlankDrawing(BLANK)
    if kind == "photo" or (kind is None and not marks.is_flat):
        return as_photo(pixels, marks)
    if (sketch := as_shapes(marks, kind)) is None:
        raise BlankDrawing(BLANK)
    return sketch


def read_sketch(source: PathLike | bytes, kind: Kind | None = None) -> Sketch:
    """A picture's file, or its bytes. Raises FormatError if there is nothing in it to draw."""
    with reading(source) as stream:
        return read_pixels(read_within(stream, MOST_PIXELS), kind)
