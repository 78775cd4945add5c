"""Says what a picture shows: a shape on a ground, blocks of colour, or a photo's light and dark."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from cppn.errors import FormatError
from cppn.files import PathLike, reading
from cppn.formats.photos import read_small
from cppn.maths.colors import to_srgb
from cppn.model.color import Palette, hex_to_srgb, lab_to_hex, lab_to_linear, srgb_to_lab
from cppn.model.view import ASPECT_RANGE, size_for
from cppn.palettes.extraction import main_colors
from cppn.rendering import Pixels

Mask = NDArray[np.bool_]
Field = NDArray[Any]

SIDE = 320
BLANK = "it is blank: draw something, or use a picture with more contrast"

# Distances in OKLab.
_FAINTEST_INK = 0.045
_PAPER_NOISE = 0.035
_SAME_COLOR = 0.04
_ONE_INK = 0.075  # the spread of a shape's colours, below which they say nothing

# Lengths, as shares of the longer side.
_GAP = 0.014  # half of the widest gap in an outline that still counts as closed
_THINNEST = 0.011  # half the width of a line that can be drawn in any style
_BOLD_LINE = 0.02  # the same, where lines are all that there is to carry a pattern
_WIDEST_PEN = 0.03

# Shares of an area.
_CLEAR_BORDER = 0.82
_SHEET = 0.85  # of its own box, which only a rectangle fills
_SPECK = 0.004  # of the largest part
_SMALLEST_SHAPE = 0.0005
_HOLLOW = 1.6  # what a pen's line encloses, against its own area
_FLAT_COVER = 0.85
_MIRRORED = 0.96

_RAMP_STOPS, _RAMP_LIGHTNESS, _RAMP_CHROMA = 5, (0.2, 0.98), 1.5
_PAPER_ROUNDS = 6
_MOST_ORDERED = 6  # colours, whose every order is tried


@dataclass(frozen=True, eq=False)
class Sketch:
    aspect: float
    shape: Mask | None = None
    tone: Field | None = None
    """Each pixel's place along the palette, from 0 to 1."""
    palette: Palette | None = None
    is_outline: bool = False
    is_flat: bool = False
    """Whether its colours are blocks."""

    @property
    def is_mirrored(self) -> bool:
        if self.shape is None or self.tone is not None:
            return False
        twin = self.shape[:, ::-1]
        return bool((self.shape & twin).sum() > _MIRRORED * (self.shape | twin).sum())

    @property
    def description(self) -> str:
        colors = "blocks of colour" if self.is_flat else "light and dark"
        if self.shape is None:
            return f"Read as {colors}, which give the composition and the palette."
        kind = "an outline, and filled in" if self.is_outline else "a shape"
        if self.tone is not None:
            return f"Read as {kind}, with {colors} inside."
        return f"Read as {kind}{', the same on both sides' * self.is_mirrored}."

    def picture(self) -> Pixels:
        """What was read, in sRGB."""
        colors: Field = np.zeros(3)
        if self.tone is not None and self.palette:
            colors = to_srgb(lab_to_linear(self.palette.lab_at(self.tone)))
        shown = colors if self.shape is None else np.where(self.shape[..., None], colors, 1.0)
        return np.asarray(np.rint(255 * shown), np.uint8)


def _border(values: Field) -> Field:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def _spread(lab: Field, known: Mask) -> Field:
    """The known colours, run on into the rest."""
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return np.asarray(lab[tuple(nearest)])


def _paper(lab: Field) -> Field:
    """The ground behind everything, which a lamp may light unevenly."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in lab.shape[:2]), indexing="ij")
    terms = np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], axis=-1)
    some_terms, some_colors = terms[::4, ::4], lab[::4, ::4]
    usual = np.median(_border(lab), axis=0)
    is_paper = np.linalg.norm(some_colors - usual, axis=-1) < _FAINTEST_INK
    model = np.vstack([usual, np.zeros((5, 3))])
    for _ in range(_PAPER_ROUNDS):  # each takes in paper that is further from the usual
        if not is_paper.any():
            break
        model = np.linalg.lstsq(some_terms[is_paper], some_colors[is_paper], rcond=1e-3)[0]
        is_paper = np.linalg.norm(some_colors - some_terms @ model, axis=-1) < _PAPER_NOISE
    return np.asarray(terms @ model)


def _ink_on_paper(lab: Field) -> Mask | None:
    """None if the picture has no ground."""
    away = np.linalg.norm(lab - _paper(lab), axis=-1)
    if (_border(away) < _FAINTEST_INK).mean() < _CLEAR_BORDER:
        return None
    # An edge lies half way to the ink beside it, be that pale or dark.
    return np.asarray((away > _FAINTEST_INK) & (away > 0.5 * ndimage.maximum_filter(away, 5)))


def _ink(lab: Field, opaque: Mask) -> Mask | None:
    """What is opaque is the shape, unless it is a sheet with something drawn on it."""
    if opaque.all():
        return _ink_on_paper(lab)
    (box,) = ndimage.find_objects(opaque.astype(np.uint8))
    if opaque[box].mean() < _SHEET:
        return opaque
    core = opaque & ~_grown(~opaque, 2)
    ink = _ink_on_paper(_spread(lab, core)) if core.any() else opaque
    if ink is None:
        return None if opaque.mean() > _SHEET else opaque
    return ink if _without_specks(ink).mean() > _SMALLEST_SHAPE else opaque


def _grown(mask: Mask, pixels: float) -> Mask:
    return np.asarray(ndimage.distance_transform_edt(~mask) <= pixels) if mask.any() else mask


def _without_specks(mask: Mask) -> Mask:
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    sizes = np.bincount(labels.ravel())
    return np.asarray(mask & (sizes[labels] > max(_SPECK * sizes[1:].max(initial=0), 6)))


def _half_width(ink: Mask) -> float:
    """Of its typical stroke, in pixels."""
    return float(np.percentile(ndimage.distance_transform_edt(ink)[ink], 80))


def _filled_outline(ink: Mask) -> Mask | None:
    """What a pen's line goes round, with any separate marks inside it as holes."""
    gap, margin = _GAP * SIDE, round(_GAP * SIDE) + 2
    padded = np.pad(ink, margin)
    filled = ~_grown(~ndimage.binary_fill_holes(_grown(padded, gap)), gap) | padded
    rim = ndimage.binary_propagation(padded & _grown(~filled, 2), np.ones((3, 3)), padded)
    is_pen = rim.any() and _half_width(rim) < _WIDEST_PEN * SIDE / 2
    if not is_pen or (filled & ~_grown(padded, 1)).sum() < _HOLLOW * rim.sum():
        return None
    holes = ndimage.binary_fill_holes(padded & ~rim)
    return np.asarray(filled & ~holes)[margin:-margin, margin:-margin]


def _thick_enough(shape: Mask) -> Mask:
    """Lines too thin to draw are thickened. Corners, which are thin too, are left sharp."""
    if (lacking := _BOLD_LINE * SIDE - _half_width(shape)) > _THINNEST * SIDE / 2:
        return _grown(shape, lacking)
    least = _THINNEST * SIDE
    body = _grown(np.asarray(ndimage.distance_transform_edt(shape) > least), 4 * least)
    return shape | _grown(shape & ~body, 0.8 * least)


def _best_order(labels: Field, count: int) -> list[int]:
    """Of colours along one field, so that those which touch are next to each other."""
    touching = np.zeros((count, count))
    for first, second in ((labels[3:], labels[:-3]), (labels[:, 3:], labels[:, :-3])):
        np.add.at(touching, (first.ravel(), second.ravel()), 1)
    orders = np.array(list(permutations(range(count))))
    skipped = np.maximum(np.abs(orders[:, :, None] - orders[:, None]) - 1, 0)
    return list(np.argsort(orders[(skipped * touching).sum(axis=(1, 2)).argmin()]))


def _ramp(lab: Field, tone: Field) -> Palette:
    """The typical colour of each band of tone. Averaging dulls colours, which is made up for."""
    nearest = (
        np.argsort(np.abs(tone - at))[: len(tone) // 20 + 1]
        for at in np.linspace(0, 1, _RAMP_STOPS)
    )
    stops = np.array([np.median(lab[each], axis=0) for each in nearest])
    stops[:, 0] = (stops[:, 0] + np.linspace(*_RAMP_LIGHTNESS, _RAMP_STOPS)) / 2
    return Palette.even(lab_to_hex(stops * (1, _RAMP_CHROMA, _RAMP_CHROMA)))


def _colors(rgb: Pixels, lab: Field, shown: Mask) -> dict[str, Any]:
    """The sketch's tone and palette, unless it has but one colour."""
    core = shown & ~_grown(~shown, 2)
    if not core.any() or np.linalg.norm(lab[core].std(axis=0)) < _ONE_INK * (not shown.all()):
        return {}
    if len(colors := main_colors(rgb[core])) < 2:
        return {}
    lab = _spread(lab, core)
    stops = srgb_to_lab(hex_to_srgb(colors))
    apart = np.linalg.norm(lab[:, :, None] - stops, axis=-1)
    if (apart.min(axis=-1)[core] < _SAME_COLOR).mean() > _FLAT_COVER:
        labels = ndimage.median_filter(apart.argmin(axis=-1), 5)
        count = len(colors)
        order = _best_order(labels, count) if count <= _MOST_ORDERED else list(range(count))
        palette = Palette.even([colors[index] for index in order])
        return {
            "tone": np.argsort(order)[labels] / (count - 1),
            "palette": palette,
            "is_flat": True,
        }
    light = lab[..., 0]
    # Half of the slow change in light is taken out, which leaves more of the palette for features.
    light = light - 0.5 * ndimage.gaussian_filter(light, SIDE / 10)
    low, high = np.percentile(light[core], (2, 98))
    tone = ((light - low) / max(high - low, 1e-3)).clip(0, 1)
    return {"tone": tone, "palette": _ramp(lab[core], tone[core])}


def _understood(pixels: Pixels) -> Sketch:
    aspect = pixels.shape[1] / pixels.shape[0]
    simple = float(Fraction(aspect).limit_denominator(32))  # shrinking has rounded the sides
    aspect = simple if abs(simple / aspect - 1) * min(pixels.shape[:2]) < 0.6 else aspect
    if not ASPECT_RANGE[0] <= aspect <= ASPECT_RANGE[1]:
        raise FormatError("it is too long and thin: the limit is 8:1")
    pixels = np.asarray(
        Image.fromarray(pixels).resize(size_for(aspect, SIDE), Image.Resampling.BILINEAR)
    )
    rgb, alpha = pixels[..., :3], pixels[..., 3] / 255
    lab = srgb_to_lab(rgb / 255)
    if not alpha.any():
        raise FormatError(BLANK)
    opaque = alpha > 0.5 * alpha.max()
    ink = _ink(lab, opaque)
    if ink is None:
        if not (colors := _colors(rgb, lab, opaque)):
            raise FormatError(BLANK)
        return Sketch(aspect, **colors)
    ink = _without_specks(ink)
    if ink.mean() < _SMALLEST_SHAPE:
        raise FormatError(BLANK)
    if (filled := _filled_outline(ink)) is not None:
        return Sketch(aspect, _thick_enough(filled), is_outline=True)
    colors = _colors(rgb, lab, ink)
    if colors and not colors.get("is_flat"):  # a face may well have its backdrop's colour in it
        ink = ndimage.binary_fill_holes(ink)
    return Sketch(aspect, _thick_enough(ink), **colors)


def read_sketch(source: PathLike | bytes) -> Sketch:
    """A picture's file, or its bytes. Raises FormatError if there is nothing in it to draw."""
    with reading(source) as stream:
        return _understood(read_small(stream, 2 * SIDE))
