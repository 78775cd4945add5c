"""Reads photos and drawings as sRGB, whatever their depth and colour profile."""

import math
from collections.abc import Callable
from functools import cache
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from cppn.errors import FormatError
from cppn.formats.press import printed
from cppn.formats.profiles import by_profile
from cppn.formats.svg_drawings import START, drawn, looks_like_svg
from cppn.maths.colors import to_srgb
from cppn.maths.primitives import to_linear
from cppn.rendering import Pixels

MAX_PIXELS = 260_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "HEIF")  # none runs any code
_TOO_LARGE = f"the picture is too large: the limit is {MAX_PIXELS // 10**6} megapixels"
_SAMPLE_SIDE = 256
_SVG_PIXELS = 800_000
_WHOLE_JPEG_SIDE = 2048  # a larger one is decoded at a fraction of its size
# Some phones name their primaries by a code instead of embedding a profile.
_PRIMARIES_TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),
}


@cache
def _prepare_pillow() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()
    Image.init()
    if Image.MAX_IMAGE_PIXELS is not None:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


def looks_like_photo(start: bytes) -> bool:
    _prepare_pillow()
    tests = [looks_like_svg, *(Image.OPEN[each][1] for each in _FORMATS)]
    return any(accepts and accepts(start) for accepts in tests)


def _eight_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys instead of scaling them."""
    values = np.nan_to_num(np.asarray(image, float))
    typical_top = np.percentile(values, 90)
    tops = (65535,) if image.mode.startswith("I;") else (1, 255, 65535, 2**31)
    white = next((top for top in tops if typical_top <= 2 * top), tops[-1])
    return Image.fromarray(np.rint(255 * (values / white).clip(0, 1)).astype(np.uint8))


def _as_srgb(image: Image.Image) -> Pixels:
    info = image.info
    if image.mode.startswith(("I", "F")):
        image = _eight_bit_grey(image)
    pixels = np.array(image.convert("RGB" if image.mode == "LAB" else "RGBA").convert("RGBA"))
    own = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("L", "LA") else "RGB"
    source = image if own == "CMYK" else Image.fromarray(pixels).convert(own)
    if (embedded := info.get("icc_profile")) and (converted := by_profile(source, embedded)):
        pixels[..., :3] = converted
    elif own == "CMYK":
        for row, inks in zip(pixels, np.asarray(image), strict=True):
            row[:, :3] = np.rint(255 * printed(inks / 255))
    elif matrix := _PRIMARIES_TO_SRGB.get(info.get("nclx_profile", {}).get("color_primaries")):
        linear = to_linear(pixels[..., :3] / 255) @ np.transpose(matrix)
        pixels[..., :3] = np.rint(255 * to_srgb(linear.clip(0, 1)))
    return pixels


def _read(stream: BinaryIO, shrink: Callable[[Image.Image], Image.Image]) -> Pixels:
    _prepare_pillow()
    if looks_like_svg(stream.read(START)):
        return _as_srgb(shrink(drawn(stream, _SVG_PIXELS)))
    try:
        with Image.open(stream, formats=_FORMATS) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise FormatError(_TOO_LARGE)
            if photo.format in ("JPEG", "MPO"):
                photo.draft(None, (_WHOLE_JPEG_SIDE // 2,) * 2)
            return _as_srgb(shrink(photo))
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise FormatError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise FormatError("it is not a picture that can be read") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, ImageCms.PyCMSError) as error:
        raise FormatError(f"the picture is damaged ({error})") from error


def _balanced_places(size: int) -> list[int]:
    """The same places counted from either end, so a turned photo gives the same pixels."""
    if size <= _SAMPLE_SIDE:
        return list(range(size))
    half = [(2 * index + 1) * size // (2 * _SAMPLE_SIDE) for index in range(_SAMPLE_SIDE // 2)]
    return half + [size - 1 - place for place in reversed(half)]


def _some_rows(image: Image.Image) -> Image.Image:
    places = _balanced_places(image.height)
    rows = image.crop((0, 0, image.width, len(places)))
    for row, place in enumerate(places):
        rows.paste(image.crop((0, place, image.width, place + 1)), (0, row))
    return rows


def sample_pixels(stream: BinaryIO) -> Pixels:
    """An even sample of its RGBA pixels, none of them blended with another."""

    def shrink(photo: Image.Image) -> Image.Image:
        columns = _some_rows(_some_rows(photo).transpose(Image.Transpose.TRANSPOSE))
        return columns.transpose(Image.Transpose.TRANSPOSE)

    return _read(stream, shrink)


def read_within(stream: BinaryIO, most_pixels: int) -> Pixels:
    """RGBA, the right way up, and shrunk if it has more pixels than that."""

    def shrink(photo: Image.Image) -> Image.Image:
        photo = photo.convert("RGBA") if photo.mode in ("P", "1") else photo
        photo = photo.convert("I") if photo.mode.startswith("I;") else photo
        if (scale := math.sqrt(most_pixels / (photo.width * photo.height))) < 1:
            side = int(scale * max(photo.size))
            photo.thumbnail((side, side), Image.Resampling.HAMMING)
        return ImageOps.exif_transpose(photo)

    return _read(stream, shrink)
