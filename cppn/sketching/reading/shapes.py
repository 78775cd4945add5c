"""Reads flat colours as a figure or a scene."""

import numpy as np
import shapely

from cppn.sketching.reading import framing
from cppn.sketching.reading.filling import filled
from cppn.sketching.reading.framing import Frame
from cppn.sketching.reading.layers import Layer, split, stacked
from cppn.sketching.reading.marks import Marks
from cppn.sketching.reading.sheet import is_papery
from cppn.sketching.sketch import Kind, Shape, Sketch

_WHITE = "#ffffff"  # what clear paper is, where it must have a colour
_FIGURE = 0.5  # the most of the frame's edge that one touches


def _filled_in(layers: list[Layer], marks: Marks) -> tuple[list[Layer], bool]:
    page, done, blanks, is_outline = marks.page, [], [], False
    for layer in layers:
        others = [piece for each in layers if each is not layer for piece in each.pieces]
        found = filled(layer.pieces, others, page)
        done.append(layer._replace(pieces=found.pieces))
        blanks += found.blanks
        is_outline |= found.is_filled
    if blanks and page.is_clear:  # on other paper they show its colour already
        done.append(layers[0]._replace(pieces=blanks, color=_WHITE))
    return [each for each in done if each.pieces], is_outline


def _guess(marks: Marks, contacts: list[float], colors: int) -> Kind:
    if colors == 1 and (marks.page.is_clear or is_papery(marks.ground.color)):
        return "figure"
    return "scene" if framing.spans_a_side(contacts) or np.mean(contacts) > _FIGURE else "figure"


def as_shapes(marks: Marks, kind: Kind | None) -> Sketch | None:
    """None if nothing is left once specks and clutter are gone."""
    page, layers, is_outline = marks.page, marks.layers(), False
    if marks.is_flat:
        layers, is_outline = _filled_in(layers, marks)
    if not layers:
        return None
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
    layers = stacked(split(layers, page.side), page.side)
    outlines = zip(frame.outlines(layers, cut), layers, strict=True)
    shapes = tuple(Shape(outline, layer.color) for outline, layer in outlines if outline)
    if not shapes:
        return None
    is_plain = page.is_clear or (is_papery(marks.ground.color) and page.sheet is None)
    kinds: list[Kind] = ["figure", "scene"] if max(contacts) > 0 or not is_plain else [guess]
    if page.is_photographed or not marks.is_flat:
        kinds.append("photo")
    ground: str | None = marks.name_of(marks.ground)
    if page.is_clear:
        ground = _WHITE if kind == "scene" else None
    others = tuple(each for each in kinds if each != kind)
    return Sketch(frame.aspect, kind, shapes, ground, other_kinds=others, is_filled_in=is_outline)
