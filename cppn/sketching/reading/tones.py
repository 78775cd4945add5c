"""Reads a photo as light and dark, with the colours that go with them."""

import numpy as np
from scipy import ndimage

from cppn.model.color import Palette, lab_to_hex, srgb_to_lab
from cppn.model.outline import Outline
from cppn.model.view import size_for
from cppn.sketching.reading import framing
from cppn.sketching.reading.framing import Frame
from cppn.sketching.reading.grids import OVERVIEW_SIDE, Field, resized, shrunk, spread
from cppn.sketching.reading.marks import Marks
from cppn.sketching.reading.polygons import pieces_of, solid, union_of
from cppn.sketching.sketch import Kind, Shape, Sketch

_RAMP_STOPS, _RAMP_LIGHTNESS, _RAMP_CHROMA = 5, (0.2, 0.98), 1.5
_SMALLEST_CUT_OUT = 0.03
_CUT_OUT, _CLEAR_CUT_OUT = 0.18, 0.5  # the most of the frame's edge that one touches


def _ramp(lab: Field, tone: Field) -> Palette:
    """The typical colour of each band of tone. Averaging dulls colours, which is made up for."""
    nearest = (
        np.argsort(np.abs(tone - at))[: len(tone) // 20 + 1]
        for at in np.linspace(0, 1, _RAMP_STOPS)
    )
    stops = np.array([np.median(lab[each], axis=0) for each in nearest])
    stops[:, 0] = (stops[:, 0] + np.linspace(*_RAMP_LIGHTNESS, _RAMP_STOPS)) / 2
    return Palette.even(lab_to_hex(stops * (1, _RAMP_CHROMA, _RAMP_CHROMA)))


def _tones(pixels: Field, aspect: float, shown: Field | None) -> tuple[Field, Palette]:
    """Of a cut-out, only the pixels that are `shown` count."""
    size = size_for(aspect, OVERVIEW_SIDE)
    lab = srgb_to_lab(resized(pixels, size)[..., :3] / 255)
    core = np.ones(lab.shape[:2], bool)
    if shown is not None and (inside := shrunk(resized(shown, size) > 0.5, 2)).any():
        core, lab = inside, spread(lab, inside)
    light = lab[..., 0]
    # Half of the slow change in light is taken out, which leaves more of the palette for features.
    light = light - 0.5 * ndimage.gaussian_filter(light, OVERVIEW_SIDE / 10)
    low, high = np.percentile(light[core], (2, 98))
    tone = ((light - low) / max(high - low, 1e-3)).clip(0, 1)
    return tone, _ramp(lab[core], tone[core])


def _cut_out(marks: Marks, shown: Field, frame: Frame) -> Outline | None:
    """A face may well have its backdrop's colour in it, so only clear paper leaves holes."""
    layer = marks.layer(shown, marks.inks[0])
    pieces = layer.pieces if marks.page.is_clear else [solid(each) for each in layer.pieces]
    area, size = union_of(pieces), marks.page.size
    if area.area < _SMALLEST_CUT_OUT * shown.size:
        return None
    contacts = framing.contact(area, size)
    if np.mean(contacts) > (_CLEAR_CUT_OUT if marks.page.is_clear else _CUT_OUT):
        return None
    whole = layer._replace(pieces=pieces_of(area))
    return frame.outlines([whole], framing.cut_sides(area, size, contacts))[0]


def as_photo(pixels: Field, marks: Marks) -> Sketch:
    frame = Frame.whole((pixels.shape[1], pixels.shape[0]))
    shown = marks.silhouette() if marks.inks and marks.page.sheet is None else None
    outline = None if shown is None or marks.is_flat else _cut_out(marks, shown, frame)
    tone, palette = _tones(pixels, frame.aspect, shown if outline else None)
    if outline is None:
        others: tuple[Kind, ...] = ("figure", "scene") if marks.is_flat else ("scene",)
        return Sketch(frame.aspect, "photo", tone=tone, palette=palette, other_kinds=others)
    shapes = (Shape(outline, marks.inks[0].name),)
    ground = None if marks.page.is_clear else marks.ground.name
    return Sketch(frame.aspect, "photo", shapes, ground, tone, palette, ("figure",))
