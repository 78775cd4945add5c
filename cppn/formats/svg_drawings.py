"""Draws an SVG from any editor as pixels. Nothing that it names outside itself is read."""

import base64
import binascii
import io
import math
import re
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from cppn.errors import FormatError

START = 4096
"""So many bytes tell whether a file is an SVG."""
MOST_BYTES = 8_000_000
MOST_ELEMENTS = 20_000
"""Each copy that a `use`, a pattern, a mask or a marker makes counts."""
_DEEPEST = 100
_MOST_EMBEDDED_PIXELS = 40_000_000
_LONGEST_SIDE = 8000
_TRIAL_SIDE = 200
_SVG = "http://www.w3.org/2000/svg"
_EMBEDDED = re.compile(r"\s*data:image/(?:png|jpe?g|gif|webp);base64,", re.IGNORECASE)
_REFERENCE = re.compile(r"url\(\s*['\"]?(#[^'\")\s]+)")
_DRAWN_AGAIN = ("pattern", "mask", "marker")
_NO_FILTERS = "* { filter: none !important }"  # a blur or a glow is no shape, and can take minutes
_TOO_INTRICATE = f"this SVG is too intricate: the limit is {MOST_ELEMENTS:,} shapes"


def looks_like_svg(start: bytes) -> bool:
    text = start[:START].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return text.startswith(b"<") and bool(re.search(rb"<(\w+:|!DOCTYPE )?svg\b", text))


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _is_modest_picture(address: str) -> bool:
    if not (start := _EMBEDDED.match(address)):
        return False
    try:
        data = io.BytesIO(base64.b64decode(address[start.end() :]))
        with Image.open(data, formats=("PNG", "JPEG", "GIF", "WEBP")) as picture:
            return picture.width * picture.height <= _MOST_EMBEDDED_PIXELS
    except (binascii.Error, OSError, ValueError, Image.DecompressionBombError):
        return False


def _cut_links(element: Element) -> None:
    """Even `#name` is a file's name to an image."""
    is_image = _name(element.tag) in ("image", "feImage")
    for key, address in element.items():
        is_own = _is_modest_picture(address) if is_image else address.startswith("#")
        if _name(key) == "href" and not is_own:
            del element.attrib[key]


def _require_modest(root: Element) -> None:
    by_id = {f"#{each.get('id')}": each for each in root.iter()}
    waiting, count = [(root, 0)], 0
    while waiting:
        element, depth = waiting.pop()
        count += 1
        if count > MOST_ELEMENTS or depth > _DEEPEST:
            raise FormatError(_TOO_INTRICATE)
        links = [address for key, address in element.items() if _name(key) == "href"]
        copied = [by_id[each] for each in links if each in by_id and _name(element.tag) == "use"]
        named = (by_id.get(each) for each in _REFERENCE.findall(" ".join(element.attrib.values())))
        copied += [each for each in named if each is not None and _name(each.tag) in _DRAWN_AGAIN]
        waiting += [(each, depth + 1) for each in (*element, *copied)]


def _parsed(stream: BinaryIO) -> Element:
    stream.seek(0)
    if len(text := stream.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise FormatError(f"this SVG is too large: the limit is {MOST_BYTES // 10**6} MB")
    try:
        # Illustrator names its namespaces by entities. Expat itself refuses those that multiply.
        root: Element = ElementTree.fromstring(text, forbid_entities=False)
    except DefusedXmlException:
        raise FormatError("an SVG that takes in other files is not read") from None
    except (ParseError, LookupError, ValueError) as error:
        raise FormatError(f"this SVG is damaged ({error})") from None
    if root.tag == "svg":  # as it is copied from a web page
        root.set("xmlns", _SVG)
    return root


def drawn(stream: BinaryIO, most_pixels: int) -> Image.Image:
    """At about so many pixels."""
    from resvg_py import svg_to_bytes

    root = _parsed(stream)
    _require_modest(root)
    for element in root.iter():
        _cut_links(element)
    text = tostring(root, "unicode")
    has_text = any(_name(each.tag) == "text" for each in root.iter())

    def within(side: int) -> Image.Image:
        png = svg_to_bytes(
            text,
            width=side,
            height=side,
            dpi=96,
            style_sheet=_NO_FILTERS,
            skip_system_fonts=not has_text,
        )
        return Image.open(io.BytesIO(png))

    try:
        trial = within(_TRIAL_SIDE)
        scale = math.sqrt(most_pixels / (trial.width * trial.height))
        return within(min(int(scale * _TRIAL_SIDE), _LONGEST_SIDE))
    except ValueError as error:
        raise FormatError(f"this SVG cannot be drawn ({error})") from None
