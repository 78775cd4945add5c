"""Says what a picture shows: a figure on a ground, a scene of flat colours, or a photo.

`page` lifts the drawing off its paper and `marks` traces each ink. `filling` fills in outlines,
`layers` stacks the colours, and `framing` makes curves of them.
"""

from typing import get_args

import numpy as np
import shapely

from cppn.errors import FormatError, OptionError, quoted
from cppn.files import PathLike, reading
from cppn.formats.photos import read_within
from cppn.model.outline import Outline
from cppn.sketching.reading import framing
from cppn.sketching.reading.filling import filled
from cppn.sketching.reading.framing import Frame
from cppn.sketching.reading.grids import Field
from cppn.sketching.reading.layers import Layer, split, stacked
from cppn.sketching.reading.marks import Marks
from cppn.sketching.reading.page import page_of
from cppn.sketching.reading.polygons import solid, union_of
from cppn.sketching.reading.sheet import is_papery
from cppn.sketching.reading.tones import tones_of
from cppn.sketching.sketch import Kind, Shape, Sketch

__all__ = ["read_pixels", "read_sketch"]

MOST_PIXELS = 1_300_000
BLANK = "it is blank: draw something, or use a picture with more contrast"
_SMALLEST_CUT_OUT = 0.03
_WHITE = "#ffffff"
_CUT_OUT = 0.18  # the most of the frame's edge that a cut-out photo touches
_FIGURE = 0.5  # and that a figure does


def _filled_in(layers: list[Layer], marks: Marks) -> tuple[list[Layer], bool]:
    page, done, blanks, is_outline = marks.page, [], [], False
    for layer in layers:
        others = [piece for each in layers if each is not layer for piece in each.pieces]
        found = filled(layer.pieces, others, page)
        done.append(layer._replace(pieces=found.pieces))
        blanks += found.blanks
        is_outline |= found.is_filled
    if blanks and page.is_clear:
        done.append(layers[0]._replace(pieces=blanks, color=_WHITE))
    return done, is_outline


def _guess(marks: Marks, contacts: list[float], colors: int) -> Kind:
    if colors == 1 and (marks.page.is_clear or is_papery(marks.ground.color)):
        return "figure"
    return "scene" if framing.spans_a_side(contacts) or np.mean(contacts) > _FIGURE else "figure"


def _drawing(marks: Marks, kind: Kind | None) -> Sketch:
    page = marks.page
    layers, is_outline = (
        _filled_in(marks.layers(), marks) if marks.is_flat else (marks.layers(), False)
    )
    if not layers:
        raise FormatError(BLANK)
    everything = shapely.geometrycollections([piece for each in layers for piece in each.pieces])
    contacts = np.sum(
        [framing.contact(shapely.multipolygons(each.pieces), page.size) for each in layers], axis=0
    ).tolist()
    guess = _guess(marks, contacts, len(layers))
    kind = kind or guess
    if kind == "scene":
        frame, cut = Frame.whole(page.size), [0, 1, 2, 3]
    else:
        frame = Frame.around(page.size, everything)
        cut = framing.cut_sides(everything, page.size, contacts)
    outlines = (
        (frame.outline(each.pieces, each.tolerance, cut), each.color)
        for each in stacked(split(layers, page.side), page.side)
    )
    shapes = tuple(Shape(outline, color) for outline, color in outlines if outline)
    if not shapes:
        raise FormatError(BLANK)
    is_plain = page.is_clear or (is_papery(marks.ground.color) and page.sheet is None)
    kinds: list[Kind] = ["figure", "scene"] if max(contacts) > 0 or not is_plain else [guess]
    if page.is_photographed or not marks.is_flat:
        kinds.append("photo")
    ground = marks.ground.name if not page.is_clear else _WHITE if kind == "scene" else None
    others = tuple(each for each in kinds if each != kind)
    return Sketch(frame.aspect, kind, shapes, ground, other_kinds=others, is_filled_in=is_outline)


def _cut_out(marks: Marks, shown: Field, frame: Frame) -> Outline | None:
    """A face may well have its backdrop's colour in it, so only clear paper leaves holes."""
    _, _, tolerance = layer = marks.layer(shown, marks.inks[0])
    pieces = layer.pieces if marks.page.is_clear else [solid(each) for each in layer.pieces]
    area, size = union_of(pieces), marks.page.size
    if area.area < _SMALLEST_CUT_OUT * shown.size:
        return None
    contacts = framing.contact(area, size)
    if np.mean(contacts) > (_FIGURE if marks.page.is_clear else _CUT_OUT):
        return None
    return frame.outline(
        list(shapely.get_parts(area)), tolerance, framing.cut_sides(area, size, contacts)
    )


def _photo(pixels: Field, marks: Marks) -> Sketch:
    frame = Frame.whole((pixels.shape[1], pixels.shape[0]))
    shown = marks.silhouette() if marks.inks and marks.page.sheet is None else None
    outline = None if shown is None or marks.is_flat else _cut_out(marks, shown, frame)
    tone, palette = tones_of(pixels, frame.aspect, shown if outline else None)
    if outline is None:
        others: tuple[Kind, ...] = ("figure", "scene") if marks.is_flat else ("scene",)
        return Sketch(frame.aspect, "photo", tone=tone, palette=palette, other_kinds=others)
    shapes = (Shape(outline, marks.inks[0].name),)
    ground = None if marks.page.is_clear else marks.ground.name
    return Sketch(frame.aspect, "photo", shapes, ground, tone, palette, ("figure",))


def read_pixels(pixels: Field, kind: Kind | None = None) -> Sketch:
    """Of RGBA bytes. A `kind` overrides the guess."""
    if kind not in (None, *get_args(Kind)):
        raise OptionError(f"a sketch is a figure, a scene or a photo, not {quoted(str(kind))}")
    marks = Marks(page_of(pixels, may_crop=kind != "scene"))
    if not marks.inks and marks.is_flat:
        raise FormatError(BLANK)
    if kind == "photo" or (kind is None and not marks.is_flat):
        return _photo(pixels, marks)
    return _drawing(marks, kind)


def read_sketch(source: PathLike | bytes, kind: Kind | None = None) -> Sketch:
    """A picture's file, or its bytes. Raises FormatError if there is nothing in it to draw."""
    with reading(source) as stream:
        return read_pixels(read_within(stream, MOST_PIXELS), kind)
