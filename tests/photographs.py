"""Drawings as people photograph or export them, made from a seed, each with its true shapes."""

import io
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage
from shapely import affinity

from cppn.formats.photos import read_within
from cppn.model.color import hex_to_srgb
from cppn.sketching.reading import MOST_PIXELS
from cppn.sketching.reading.page import page_of
from cppn.sketching.sketch import coverage
from drawings import overlap

SIZES = [(1200, 900), (900, 1200), (1000, 750), (800, 600), (1280, 720)]
PAPERS = [(244, 242, 236), (236, 232, 220), (228, 230, 238), (205, 190, 160), (240, 232, 170)]
DESKS = [(120, 80, 48), (40, 38, 42), (176, 140, 96), (120, 124, 130), (50, 80, 120)]
# What each lets through, and its widths as shares of the picture.
PENS = {
    "biro": ((0.2, 0.25, 0.62), (0.002, 0.0035)),
    "fineliner": ((0.12, 0.12, 0.14), (0.002, 0.005)),
    "marker": ((0.15, 0.13, 0.3), (0.007, 0.014)),
    "red pen": ((0.82, 0.2, 0.22), (0.003, 0.008)),
    "pencil": ((0.52, 0.52, 0.54), (0.0025, 0.005)),
}
INKS = ["#16161a", "#27346e", "#1f8a80", "#d63a3f", "#f08a4b", "#f7cb45", "#f3b3c4", "#8a8d93"]
WORDS = ["good", "Harbour", "Quay 89", "BODO", "edge", "Age & Bloom"]
_FINE = 3


class Made(NamedTuple):
    data: bytes
    shapes: dict[str, np.ndarray]
    """What shows of each colour."""
    label: str


def pick(rng, choices):
    return list(choices)[rng.integers(len(choices))]


def blob(rng):
    """A shape about 2 across: round, cornered, or of several parts."""
    kind, turn = rng.integers(3), np.exp(2j * np.pi * np.arange(240) / 240)
    if kind == 0:
        waves = sum(rng.normal(0, 0.3 / n) * turn**n * 1j ** rng.uniform(0, 4) for n in range(2, 7))
        points = np.maximum(1 + waves.real, 0.35) * turn
    else:
        count = rng.integers(5, 11)
        angles = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) / count
        points = rng.uniform(0.5, 1.1, count) * np.exp(2j * np.pi * angles)
    shape = shapely.Polygon(points[:, None].view(float))
    if kind == 2:
        shape |= shapely.Point(*rng.uniform(-0.4, 0.4, 2)).buffer(0.6, quad_segs=40)
    shape = shapely.Polygon(shape.exterior)
    return affinity.scale(shape, *[1 / shapely.minimum_bounding_radius(shape)] * 2)


def painted(area, size):
    """Its share of each pixel."""
    image = Image.new("L", (_FINE * size[0], _FINE * size[1]))
    for piece in shapely.get_parts(area):
        for index, ring in enumerate(shapely.get_rings(piece)):
            points = (_FINE * shapely.get_coordinates(ring)).ravel().tolist()
            ImageDraw.Draw(image).polygon(points, 0 if index else 255)
    return np.asarray(image.reduce(_FINE), np.float32) / 255


def clouds(rng, size, cells):
    coarse = rng.normal(size=cells[::-1]).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC))


def saved(image, kind, **how):
    image.save(stream := io.BytesIO(), kind, **how)
    return stream.getvalue()


def _camera(rng, size, has_desk):
    """From the sheet, which is the picture's size, to where it lies in the picture."""
    middle, half = np.array(size) / 2, max(size) / 2
    scale = rng.uniform(0.66, 0.98) if has_desk else rng.uniform(1.35, 1.5)
    turn = scale * np.exp(1j * rng.normal(0, 0.06))
    lean, shift = rng.uniform(-0.08, 0.08, 2), rng.uniform(-0.04, 0.04, 2)

    def seen(points):
        points = (points - middle) / half
        turned = (turn * (points @ (1, 1j)) / (1 + points @ lean))[:, None].view(float)
        return middle + half * (turned + shift)

    return scale, lambda area: shapely.transform(area, seen)


def _rules(rng, size, kind):
    (width, height), weight = size, rng.uniform(0.3, 0.6) * max(size) / 1000
    pitch = rng.uniform(0.018, 0.04) * max(size)
    rules = [shapely.box(0, y - weight, width, y + weight) for y in np.arange(pitch, height, pitch)]
    if kind == "squared":
        rules += [
            shapely.box(x - weight, 0, x + weight, height) for x in np.arange(9, width, pitch)
        ]
    x = rng.uniform(0.1, 0.3) * width
    return shapely.multipolygons(rules), shapely.box(x - 1.3 * weight, 0, x + 1.3 * weight, height)


def _line_round(rng, shape, width, gap):
    ring = shape.exterior
    places = rng.uniform(0, ring.length) + np.arange(0, ring.length - gap, 1.0)
    points = shapely.line_interpolate_point(ring, places % ring.length)
    return shapely.linestrings(shapely.get_coordinates(points)).buffer(width / 2)


def _light(rng, size, has_shadow):
    light = 0.86 + rng.uniform(0, 0.09) * clouds(rng, size, (2, 2)).clip(-2, 1.4)
    if has_shadow:
        place = np.array(size) * (0.5 + 0.6 * np.array([1j ** rng.uniform(0, 4)]).view(float))
        shadow = painted(shapely.Point(place).buffer(rng.uniform(0.25, 0.5) * min(size)), size)
        blur = ImageFilter.GaussianBlur(rng.uniform(0.006, 0.04) * max(size))
        shadow = np.asarray(Image.fromarray(np.uint8(255 * shadow)).filter(blur)) / 255
        return light[..., None] * (
            1 - shadow[..., None] * rng.uniform(0.2, 0.5) * np.array([1, 0.97, 0.88])
        )
    return light[..., None]


def photographed(seed):
    """An outline, or a shape inked in, on paper under a phone."""
    rng = np.random.default_rng([1, seed])
    size, pen = pick(rng, SIZES), pick(rng, PENS)
    ruling = pick(rng, ["plain", "plain", "ruled", "squared"])
    has_desk, has_shadow, has_gap, has_eye, is_solid = rng.random(5) < (0.55, 0.5, 0.5, 0.4, 0.12)
    scale, seen = _camera(rng, size, has_desk)
    radius = rng.uniform(0.27, 0.36) * min(size) / max(scale, 1)
    shape = blob(rng)
    shape = affinity.translate(
        shape, *-np.ravel(shapely.minimum_bounding_circle(shape).centroid.xy)
    )
    shape = affinity.affine_transform(shape, [radius, 0, 0, radius, size[0] / 2, size[1] / 2])
    tint, widths = PENS[pen]
    width = max(rng.uniform(*widths) * max(size), 1.8) / scale
    truth = shape.buffer(width / 2)
    gap = width + rng.uniform(0.003, 0.02) * max(size) / scale if has_gap else 0
    ink = truth if is_solid else _line_round(rng, shape, width, gap)
    if has_eye and not is_solid:
        eye = shapely.maximum_inscribed_circle(shape).interpolate(0).buffer(0.08 * radius)
        ink, truth = ink | eye, truth - eye

    def through(area, color, pressure=1.0):
        return 1 - (painted(seen(area), size) * pressure)[..., None] * (1 - np.float32(color))

    image = np.full((*size[::-1], 3), pick(rng, PAPERS), np.float32)
    if ruling != "plain":
        rules, margin = _rules(rng, size, ruling)
        image *= through(rules, (0.68, 0.78, 0.92), rng.uniform(0.6, 1))
        image *= through(margin, (0.95, 0.55, 0.58)) if ruling == "ruled" else 1
    pressure = 0.92 + 0.08 * clouds(rng, size, (14, 14))
    if pen == "pencil":
        pressure = pressure + 0.2 * clouds(rng, size, (size[0] // 2, size[1] // 2))
    image *= through(ink, tint, pressure.clip(0, 1.1))
    if has_desk:
        sheet = painted(seen(shapely.box(0, 0, *size)), size)[..., None]
        wood = 1 + rng.uniform(0, 0.1) * clouds(rng, size, (5, 150))
        image = sheet * image + (1 - sheet) * wood[..., None] * np.float32(pick(rng, DESKS))
    image *= _light(rng, size, has_shadow)
    photo = Image.fromarray(np.uint8(image.clip(0, 255)))
    photo = np.asarray(photo.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9))))
    noisy = photo + rng.uniform(1, 5) * rng.standard_normal((*size[::-1], 1), np.float32)
    data = saved(
        Image.fromarray(np.uint8(noisy.clip(0, 255))), "JPEG", quality=int(rng.integers(60, 93))
    )
    traits = {"desk": has_desk, "shadow": has_shadow, "gap": has_gap, "solid": is_solid}
    label = " ".join([pen, ruling, *(name for name, has in traits.items() if has)])
    return Made(data, {"ink": painted(seen(truth), size) > 0.5}, label)


def artwork(seed):
    """Overlapping flat colours, as a paint program exports them."""
    rng = np.random.default_rng([2, seed])
    size, how = pick(rng, SIZES), pick(rng, ["clear", "smooth", "jagged", "jpeg"])
    ground = (0, 0, 0, 0) if how == "clear" else pick(rng, ["#ffffff", "#f6efe0", "#a8d8f0"])
    image, shapes = Image.new("RGBA", size, ground), {}
    for index, color in enumerate(rng.permutation(INKS)[: rng.integers(1, 7)].tolist()):
        radius = min(size) * 0.42 * 0.8**index
        x, y = size * rng.uniform(0.3, 0.7, 2)
        share = painted(affinity.affine_transform(blob(rng), [radius, 0, 0, radius, x, y]), size)
        share = share.round() if how == "jagged" else share
        paint = Image.new("RGBA", size, color)
        paint.putalpha(Image.fromarray(np.uint8(255 * share)))
        image.alpha_composite(paint)
        shapes = {name: each & (share <= 0.5) for name, each in shapes.items()} | {
            color: share > 0.5
        }
    if how == "jpeg":
        return Made(saved(image.convert("RGB"), "JPEG", quality=85), shapes, how)
    return Made(saved(image, "PNG", compress_level=1), shapes, how)


def lettered(seed, fonts=()):
    """A word, in one of these font files or in Pillow's own."""
    rng = np.random.default_rng([3, seed])
    size, word = pick(rng, SIZES), pick(rng, WORDS)
    font = ImageFont.truetype(pick(rng, fonts), 100) if fonts else ImageFont.load_default(100)
    font = font.font_variant(size=int(rng.uniform(60, 88) * size[0] / font.getlength(word)))
    share = Image.new("L", size)
    ImageDraw.Draw(share).text((size[0] / 2, size[1] / 2), word, 255, font, "mm")
    image = Image.new("RGB", size, "white")
    image.paste(pick(rng, INKS[:4]), mask=share)
    label = f"{word} in {' '.join(font.getname())}"
    return Made(saved(image, "PNG", compress_level=1), {"ink": np.asarray(share) > 127}, label)


def shown(sketch, size):
    """What shows of each of its colours."""
    masks = {}
    for outline, color in sketch.shapes:
        mask = np.asarray(coverage(outline, *size)) > 127
        masks = {name: each & ~mask for name, each in masks.items()} | {
            color: mask | masks.get(color, False)
        }
    return masks


def _slid_onto(mask, truth):
    """The desk is cropped away, so the drawing keeps its size but not its place."""
    whole = np.zeros_like(truth)
    whole[: mask.shape[0], : mask.shape[1]] = mask
    shift = np.subtract(ndimage.center_of_mass(truth), ndimage.center_of_mass(whole))
    return np.roll(whole, np.rint(shift).astype(int), (0, 1))


def true_share(made, sketch):
    """Overlap with the drawing, in which a pixel counts only if it has the right colour."""
    size = page_of(read_within(io.BytesIO(made.data), MOST_PIXELS)).size
    if not (found := shown(sketch, size)) or sketch.kind == "photo":
        return 0.0
    if "ink" in made.shapes:
        mask, truth = np.any(list(found.values()), axis=0), made.shapes["ink"]
        return overlap(mask if mask.shape == truth.shape else _slid_onto(mask, truth), truth)
    names, right = list(made.shapes), 0
    for color, mask in found.items():
        misses = np.abs(hex_to_srgb(names) - hex_to_srgb([color])).max(axis=1)
        if misses.min() < 0.04:
            right += (mask & made.shapes[names[misses.argmin()]]).sum()
    return right / np.any([*found.values(), *made.shapes.values()], axis=0).sum()
