"""One page of PDF, with a layer for each ink.

Layers and isolated groups are all that it needs, and the usual libraries offer neither.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from cppn.formats.artwork import STEPS, Artwork, Curves, InkLayer, whole_numbers
from cppn.model.color import hex_to_srgb

_POINTS_TO_A_MILLIMETRE = 72 / 25.4
_LONGEST_SIDE = 14_400  # in points; a larger page needs a larger unit
_FIRST_LAYER = 7  # its object's number


def _path(all_curves: Sequence[Curves]) -> str:
    return "".join(
        ("%d %d m\n" + "%d %d %d %d %d %d c\n" * (len(curves) // 3))
        % (*whole_numbers(curves).ravel().tolist(),)
        for curves in all_curves
    )


def _marked(number: int, layer: InkLayer, drawing: str) -> str:
    color = " ".join(f"{channel:.4f}" for channel in hex_to_srgb([layer.color])[0])
    return f"/OC /Layer{number} BDC {color} rg {color} RG\n{drawing}EMC\n"


def _stream(entries: str, text: str) -> bytes:
    data = zlib.compress(text.encode())
    return (
        f"<< {entries} /Filter /FlateDecode /Length {len(data)} >>\nstream\n".encode()
        + data
        + b"\nendstream"
    )


def _objects(artwork: Artwork) -> Iterator[str | bytes]:
    """Numbered from 1."""
    layers = [*artwork.layers, *filter(None, [artwork.ground])]
    links = [f"{_FIRST_LAYER + number} 0 R" for number in range(len(layers))]
    listed, top_first = (
        " ".join(links),
        " ".join([*links[: len(artwork.layers)][::-1], *links[len(artwork.layers) :]]),
    )
    width, height = (side * _POINTS_TO_A_MILLIMETRE for side in artwork.millimetres)
    unit = -(-max(width, height) // _LONGEST_SIDE)
    width, height, (across, down) = width / unit, height / unit, artwork.size
    page = f"{width / across:.9f} 0 0 {-height / down:.9f} 0 {height:.4f} cm\n"
    if artwork.ground:
        page += _marked(len(artwork.layers), artwork.ground, f"0 0 {across} {down} re f\n")
    inks = (
        f"1 J 1 j {STEPS * artwork.pen:.1f} w\n"
        if artwork.pen
        else "/Mix gs\n" * artwork.multiplies
    )
    for number, layer in enumerate(artwork.layers):
        inks += _marked(
            number,
            layer,
            "".join(_path(coat) + ("S\n" if artwork.pen else "f*\n") for coat in layer.coats),
        )
    names = " ".join(f"/Layer{number} {link}" for number, link in enumerate(links))
    shared = f"/Properties << {names} >> /ExtGState << /Mix << /BM /Multiply >> >>"
    group = "/Group << /S /Transparency /I true /CS /DeviceRGB >>" * artwork.multiplies

    properties = f"<< /OCGs [{listed}] /D << /Order [{top_first}] >> >>"
    yield f"<< /Type /Catalog /Pages 2 0 R /OCProperties {properties} >>"
    yield "<< /Type /Pages /Kids [3 0 R] /Count 1 >>"
    yield (
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width:.4f} {height:.4f}] /UserUnit {unit:g} "
        f"/Contents 4 0 R /Resources << {shared} /XObject << /Inks 5 0 R >> >> >>"
    )
    yield _stream("", page + "/Inks Do\n")
    yield _stream(
        f"/Subtype /Form /BBox [0 0 {across} {down}] {group} /Resources << {shared} >>", inks
    )
    yield "<< /Producer (CPPN Studio) >>"
    yield from (f"<< /Type /OCG /Name ({layer.name}) >>" for layer in layers)


def write(stream: BinaryIO, artwork: Artwork) -> None:
    stream.write(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")
    places = []
    for number, body in enumerate(_objects(artwork), 1):
        places.append(stream.tell())
        stream.write(
            b"%d 0 obj\n%s\nendobj\n" % (number, body.encode() if isinstance(body, str) else body)
        )
    table, count = stream.tell(), len(places) + 1
    stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % count)
    stream.writelines(b"%010d 00000 n \n" % place for place in places)
    stream.write(
        b"trailer\n<< /Size %d /Root 1 0 R /Info 6 0 R >>\nstartxref\n%d\n%%%%EOF\n"
        % (count, table)
    )
