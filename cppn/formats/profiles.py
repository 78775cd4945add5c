"""Converts colours by ICC profiles: to sRGB from a file's own, and to a printer's CMYK."""

import io
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageCms

from cppn.errors import FormatError
from cppn.files import PathLike, reading
from cppn.rendering import Pixels

_MODES = {"RGB": "RGB", "GRAY": "L", "CMYK": "CMYK"}
_INTENT = ImageCms.Intent.RELATIVE_COLORIMETRIC
_KEEPING_SHADOWS = ImageCms.Flags.BLACKPOINTCOMPENSATION
_MOST_BYTES = 64_000_000
_HEADER_BYTES, _SPACE, _SIGNATURE = 128, slice(16, 20), slice(36, 40)


def by_profile(image: Image.Image, embedded: bytes) -> Image.Image | None:
    """Of an RGB, grey or CMYK image. None if the profile is for another of those."""
    profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
    if _MODES.get(profile.profile.xcolor_space.strip()) != image.mode:
        return None  # editors leave a colour profile on a picture that they have made grey
    return ImageCms.profileToProfile(
        image,
        profile,
        ImageCms.createProfile("sRGB"),
        _INTENT,
        "RGB",
        flags=_KEEPING_SHADOWS | ImageCms.Flags.NOOPTIMIZE,
    )


@cache
def srgb_profile() -> bytes:
    """With no date in it, so that the same export gives the same file."""
    made = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return made[:24] + bytes([7, 208, 0, 1, 0, 1]).ljust(12, b"\0") + made[36:]


@lru_cache(maxsize=4)
def _transform(data: bytes, to_cmyk: bool) -> ImageCms.ImageCmsTransform:
    screen, press = ImageCms.createProfile("sRGB"), ImageCms.ImageCmsProfile(io.BytesIO(data))
    flags = _KEEPING_SHADOWS | ImageCms.Flags.NOCACHE  # several threads use it
    if to_cmyk:
        flags |= ImageCms.Flags.HIGHRESPRECALC
        return ImageCms.buildTransform(screen, press, "RGB", "CMYK", _INTENT, flags)
    return ImageCms.buildTransform(press, screen, "CMYK", "RGB", _INTENT, flags)


def _converted(pixels: Pixels, transform: ImageCms.ImageCmsTransform) -> Pixels:
    count = pixels.size // pixels.shape[-1]
    image = Image.frombytes(transform.input_mode, (count, 1), pixels.tobytes())
    result = np.array(transform.apply(image))
    return result.reshape(*pixels.shape[:-1], result.shape[-1])


def check_printers_profile(path: PathLike) -> None:
    """From its first bytes alone. Raises FormatError."""
    with reading(path) as stream:
        header = stream.read(_HEADER_BYTES)
        if header[_SIGNATURE] != b"acsp":
            raise FormatError("this is not an ICC profile")
        if header[_SPACE] != b"CMYK":
            raise FormatError("this profile is not for CMYK: ask your printer for their press's")


@dataclass(frozen=True)
class PrintersProfile:
    """Colours are bytes along the last axis. In CMYK, 0 is no ink."""

    data: bytes
    title: str

    @classmethod
    def load(cls, path: PathLike) -> "PrintersProfile":
        check_printers_profile(path)
        with reading(path) as stream:
            data = stream.read(_MOST_BYTES)
            try:
                _transform(data, True)
                _transform(data, False)
                title = ImageCms.ImageCmsProfile(io.BytesIO(data)).profile.profile_description
            except (ImageCms.PyCMSError, OSError, ValueError):
                raise FormatError("this profile is damaged, or cannot make CMYK") from None
        return cls(data, (title or "Custom").strip())

    def to_cmyk(self, srgb: Pixels) -> Pixels:
        return _converted(srgb, _transform(self.data, True))

    def to_srgb(self, cmyk: Pixels) -> Pixels:
        """As it will look in print."""
        return _converted(cmyk, _transform(self.data, False))
