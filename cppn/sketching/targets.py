"""Turns a sketch into fields worth fitting, and fits them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from cppn.evolution.options import Options
from cppn.model.form import DRAWING_SIZE, FIGURE_REACH, Figure
from cppn.sketching.fitting import Floats, Hills, Points, fits
from cppn.sketching.reading import SIDE, Field, Mask, Sketch

Report = Callable[[float], None]

# How many hills there are in each round. A number twice is a round that only polishes.
_OUTLINE_HILLS = (6, 14, 24, 36, 50, 68, 90, 116, 116)
_TONE_HILLS = (10, 24, 42, 64, 90, 120)
_TONE_IN_A_SHAPE_HILLS = (8, 18, 32, 48, 64)
_GOOD_OUTLINE = 0.006  # the share of the shape that may be wrong
_GOOD_TONE = 0.03  # in deviations

_DEPTHS = (0.05, 0.3)  # the limits of the distance inside at which the figure's field reaches 1
_OUTSIDE = -0.6  # the field's value far from the shape
_SAFELY_OUTSIDE = -0.3
_NEAR_OUTLINE = 0.02
_OUTLINE_WEIGHT = 5.0
_FIELD_GAIN = 1.2
_ROUNDING, _ROUNDED_FROM = 1 / 6, 0.4  # of the depth
_ALL_USED_FROM = 0.2  # a nearness to the outline; further off, few points are needed

# How likely a point is to be in a round's sample.
_FAR_ODDS, _USUAL_ODDS, _OUTLINE_ODDS, _MOST_EDGE_ODDS = 0.25, 0.6, 0.4, 4

_SUBJECT_SIZE, _SUBJECT_WEIGHTS = 0.67, (0.4, 1.6)  # a photo's subject is mostly near its middle
_ECHO_DISTANCE = 40  # in pixels
_CLEAR_OF_GROUND = 0.3  # along the palette
_BLOCK_BLUR, _PHOTO_BLUR = 3.0, 1.6  # in pixels
_TONE_MARGIN = 12  # pixels by which a tone runs on past the frame


class Drawing(NamedTuple):
    hills: Hills
    figure: Figure | None = None
    """For an outline. It lacks its node."""
    thickness: float = 1.0
    """Half the width of the shape's typical part."""


def _places(shape: tuple[int, ...], margin: int) -> tuple[Floats, Floats]:
    """x and y of each pixel, and of those in a margin around them."""
    y, x = np.meshgrid(
        *((2 * np.arange(-margin, side + margin) + 1 - side) / min(shape) for side in shape),
        indexing="ij",
    )
    return x.astype(np.float32), y.astype(np.float32)


def signed_distance(shape: Mask) -> Floats:
    """In pixels, and above 0 inside. A slight blur takes the steps out of its outline."""
    inside, outside = map(ndimage.distance_transform_edt, (shape, ~shape))
    return np.asarray(ndimage.gaussian_filter(np.where(shape, inside - 0.5, 0.5 - outside), 0.8))


def _ellipse_around(x: Floats, y: Floats) -> Figure:
    centre_x, centre_y = (float(each.min() + each.max()) / 2 for each in (x, y))
    width, height = (float(np.ptp(each)) / 2 + _NEAR_OUTLINE for each in (x, y))
    scale = float(np.hypot((x - centre_x) / width, (y - centre_y) / height).max())
    scale = max(scale, 1) / DRAWING_SIZE
    x_, y_, width, height = (
        round(each, 4) for each in (centre_x, centre_y, scale * width, scale * height)
    )
    return Figure("", x=x_, y=y_, width=width, height=height, freedom=1, is_drawn=True)


def _some(chosen: Mask, *planes: Floats) -> list[Floats]:
    return [plane[chosen].astype(bool if plane.dtype == bool else np.float32) for plane in planes]


def _figure_field(distance: Floats, depth: float, pixels_to_a_unit: float) -> Floats:
    """Deep inside it is rounded, since every lit style would show a distance's creases."""
    rounded = ndimage.gaussian_filter(distance, _ROUNDING * depth * pixels_to_a_unit)
    is_deep = (np.abs(distance) / (_ROUNDED_FROM * depth)).clip(0, 1) ** 2
    return np.asarray(np.tanh(_FIELD_GAIN * (distance + is_deep * (rounded - distance)) / depth))


def _every(step: int, shape: tuple[int, ...]) -> Mask:
    chosen = np.zeros(shape, bool)
    chosen[::step, ::step] = True
    return chosen


def fit_outline(shape: Mask, mirrored: bool, rng: np.random.Generator, report: Report) -> Drawing:
    margin, pixels_to_a_unit = SIDE // 2, min(shape.shape) / 2
    (x, y), padded = _places(shape.shape, margin), np.pad(shape, margin)
    figure = _ellipse_around(x[padded], y[padded])
    distance = signed_distance(padded) / pixels_to_a_unit
    thickness, depth = 2 * float(distance[padded].mean()), float(np.clip(distance.max(), *_DEPTHS))
    value = _figure_field(distance, depth, pixels_to_a_unit)
    nearness = np.exp(-((distance / min(_NEAR_OUTLINE, depth / 3)) ** 2))
    used = np.hypot((x - figure.x) / figure.width, (y - figure.y) / figure.height) < FIGURE_REACH
    used &= (nearness > _ALL_USED_FROM) | _every(3, x.shape)
    if mirrored:
        used &= x > 0
    weight, is_far = 1 + _OUTLINE_WEIGHT * nearness, value < _SAFELY_OUTSIDE
    points = Points(*_some(used, x, y, value.clip(_SAFELY_OUTSIDE), weight, is_far))
    odds = np.where(points.is_ceiling, _FAR_ODDS, _USUAL_ODDS) + _OUTLINE_ODDS * nearness[used]
    inside, area = points.value > 0, padded.sum() / (2 if mirrored else 1)
    is_clear = np.abs(distance[used]) > 2 * _NEAR_OUTLINE
    for done, (hills, errors) in enumerate(fits(points, odds, _OUTSIDE, _OUTLINE_HILLS, rng), 1):
        report((done / len(_OUTLINE_HILLS)) ** 2)
        wrong = (points.value + errors > 0) != inside
        drawing = Drawing(hills, figure, thickness)
        if wrong.sum() < _GOOD_OUTLINE * area and not wrong[is_clear].any():
            break
    return drawing


def fit_tone(
    tone: Field, shape: Mask | None, is_flat: bool, rng: np.random.Generator, report: Report
) -> Drawing:
    """The field runs from -1 to 1 along the palette. With a shape, only its inside counts."""
    x, y = _places(tone.shape, _TONE_MARGIN)
    value = 2 * np.pad(tone, _TONE_MARGIN, "edge") - 1
    value = ndimage.gaussian_filter(value, _BLOCK_BLUR if is_flat else _PHOTO_BLUR)
    edges = ndimage.gaussian_filter(np.hypot(*np.gradient(value)), _BLOCK_BLUR)
    edges = (edges / (edges.mean() + 1e-9)).clip(0, _MOST_EDGE_ODDS)
    middle = np.exp(-(x * x + y * y) / _SUBJECT_SIZE**2)
    interest = np.ones_like(x) if is_flat else np.interp(middle, (0, 1), _SUBJECT_WEIGHTS)
    used = _every(2, x.shape)
    if shape is not None:
        used &= ndimage.maximum_filter(np.pad(shape, _TONE_MARGIN), _TONE_MARGIN)
    points = Points(*_some(used, x, y, value, interest, np.zeros(x.shape, bool)))
    counts = _TONE_HILLS if shape is None else _TONE_IN_A_SHAPE_HILLS
    odds, base = ((_USUAL_ODDS + edges) * interest)[used], float(np.median(points.value))
    for done, (hills, errors) in enumerate(fits(points, odds, base, counts, rng), 1):
        report((done / len(counts)) ** 2)
        drawing = Drawing(hills)
        if errors.std() < _GOOD_TONE * points.value.std():
            break
    return drawing


class Fit(NamedTuple):
    """Either part may be missing."""

    outline: Drawing | None
    tone: Drawing | None
    mirrored: bool


def fit_sketch(sketch: Sketch, options: Options, rng: np.random.Generator, report: Report) -> Fit:
    shape, tone = sketch.shape, sketch.tone
    if shape is not None and options.layout == "full":  # the shape is felt all over the frame
        echo = 0.5 + 0.5 * np.tanh(signed_distance(shape) / _ECHO_DISTANCE)
        tone = (
            echo
            if tone is None
            else np.where(shape, np.interp(tone, (0, 1), (_CLEAR_OF_GROUND, 1)), 0)
        )
        shape = None
    mirrored = shape is not None and sketch.is_mirrored and options.symmetry != "none"
    share = 1.0 if shape is None or tone is None else 0.5
    return Fit(
        None
        if shape is None
        else fit_outline(shape, mirrored, rng, lambda done: report(share * done)),
        None
        if tone is None
        else fit_tone(
            tone, shape, sketch.is_flat, rng, lambda done: report(1 - share * (1 - done))
        ),
        mirrored,
    )
