"""The palettes that are zips: Krita's `.kpl` and Procreate's `.swatches`."""

import colorsys
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml.ElementTree import fromstring
from PIL import Image, ImageCms

from cppn.errors import FormatError, quoted
from cppn.formats.profiles import by_profile
from cppn.formats.swatches.spaces import Rgb, from_cielab, from_cmyk, from_linear, from_xyz

_KRITA, _KRITA_PROFILES, _PROCREATE = "colorset.xml", "profiles.xml", "swatches.json"
_MOST_MEMBER_BYTES = 16 * 2**20  # a press's profile takes a few MB
_CHANNELS = {"sRGB": "rgb", "RGB": "rgb", "Gray": "g", "CMYK": "cmyk", "Lab": "Lab", "XYZ": "xyz"}
_PROFILED_MODES = {"RGB": "RGB", "Gray": "L", "CMYK": "CMYK"}


class _Archive:
    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._opened = opened
        self.members = {each.filename.lower().split("/")[-1]: each for each in opened.infolist()}

    def read(self, name: str) -> bytes:
        member = self.members[name]
        # Python inflates the other methods without a bound, whatever size is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError("the zip uses a compression method other than deflate")
        if member.file_size > _MOST_MEMBER_BYTES:
            raise FormatError(f"it unpacks to over {_MOST_MEMBER_BYTES // 2**20} MB")
        with self._opened.open(member) as stream:
            return stream.read(_MOST_MEMBER_BYTES)


@contextmanager
def _unzipped(stream: BinaryIO) -> Iterator[_Archive]:
    try:
        with zipfile.ZipFile(stream) as opened:
            yield _Archive(opened)
    except FormatError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise FormatError(f"the zip is damaged or encrypted ({error})") from None
    except (
        ParseError,
        ImageCms.PyCMSError,
        LookupError,
        OSError,
        OverflowError,
        TypeError,
        ValueError,
    ):
        raise FormatError("the swatch file is damaged") from None


def _read_procreate(archive: _Archive) -> Iterator[Rgb]:
    document = json.loads(archive.read(_PROCREATE))
    for palette in document if isinstance(document, list) else [document]:
        for swatch in filter(None, palette["swatches"]):  # an empty place is null
            yield colorsys.hsv_to_rgb(
                *(float(swatch[key]) for key in ("hue", "saturation", "brightness"))
            )


def _profiles(archive: _Archive) -> dict[str, str]:
    """The file that holds each, by its name."""
    listing = archive.read(_KRITA_PROFILES) if _KRITA_PROFILES in archive.members else b""
    listed = fromstring(listing) if listing.strip() else ()
    files = {each.get("name", ""): each.get("filename", "").lower() for each in listed}
    return {name: file for name, file in files.items() if file in archive.members}


def _unprofiled(model: str, values: Sequence[float]) -> Rgb:
    match model:
        case "CMYK":
            return from_cmyk(*values)
        case "XYZ":
            return from_xyz(*values)
        case "Lab" if all(0 <= value <= 1 for value in values) and any(values):
            lightness, a, b = values  # as older versions of Krita scale them
            return from_cielab(100 * lightness, 255 * a - 128, 255 * b - 128)
        case "Lab":
            return from_cielab(*values)
        case "Gray":
            return 3 * [values[0]]
        case _:
            return values


def _krita_color(entry: Element, archive: _Archive, profiles: dict[str, str]) -> Rgb:
    color = next((each for each in entry if each.tag in _CHANNELS), None)
    if color is None:
        raise FormatError(f"{quoted(entry.get('name', ''))} is not RGB, CMYK, Lab, XYZ or grey")
    # Some versions write numbers with the decimal comma of the user's language.
    values = [float(color.attrib[name].replace(",", ".")) for name in _CHANNELS[color.tag]]
    space = color.get("space", "")
    if space.startswith(("sRGB", "Gray")) and "g10" in space:  # linear: 8 bits would be too few
        return from_linear(*_unprofiled(color.tag, values))
    if space in profiles and color.tag in _PROFILED_MODES:
        levels = np.rint(255 * np.clip(values, 0, 1)).astype(np.uint8)
        pixel = Image.frombytes(_PROFILED_MODES[color.tag], (1, 1), levels.tobytes())
        if converted := by_profile(pixel, archive.read(profiles[space])):
            return [level / 255 for level in converted.tobytes()]
    return _unprofiled(color.tag, values)


def _place(entry: Element) -> tuple[int, int]:
    position = entry.find("Position")
    place = {} if position is None else position.attrib
    return int(place.get("row", 0)), int(place.get("column", 0))


def _read_krita(archive: _Archive) -> Iterator[Rgb]:
    root, profiles = fromstring(archive.read(_KRITA)), _profiles(archive)
    for group in (root, *root.iter("Group")):
        for entry in sorted(group.findall("ColorSetEntry"), key=_place):
            yield _krita_color(entry, archive, profiles)


def is_palette(stream: BinaryIO) -> bool:
    with _unzipped(stream) as archive:
        return _KRITA in archive.members or _PROCREATE in archive.members


def read_archive(stream: BinaryIO) -> list[Rgb]:
    with _unzipped(stream) as archive:
        return list((_read_krita if _KRITA in archive.members else _read_procreate)(archive))
