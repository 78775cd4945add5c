"""One page of PDF, with a layer for each ink.

Layers and isolated groups are all that it needs, and the usual libraries offer neither.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from threading import Event
from typing import BinaryIO

import numpy as np

from cppn.errors import stop_if_set
from cppn.formats.artwork import (
    OPAQUE,
    STEPS,
    Artwork,
    Curves,
    Drawing,
    InkLayer,
    Layer,
    Stamp,
    whole_numbers,
)
from cppn.formats.paths import Paths, Verb, spelled
from cppn.model.color import hex_to_srgb

_POINTS_TO_A_MILLIMETRE = 72 / 25.4
_LONGEST_SIDE = 14_400  # in points; a larger page needs a larger unit
_CATALOG, _PAGES, _PAGE, _INFO = 1, 2, 3, 4
_ISOLATED = "/Group << /S /Transparency /I true /CS /DeviceRGB >>"
_EFFORT = 4  # of zlib's 9: more takes several times as long over numbers, and saves little

_START, _CURVE = "%d %d m\n", "%d %d %d %d %d %d c\n"
_FORMS = _START, "%d %d l\n", _CURVE, _CURVE, _START + 4 * _CURVE
_HANDLE = 0.55191  # strays least from a circle: by 0.02% of its radius
_CIRCLE = np.append(1, np.outer([1, 1j, -1, -1j], [1 + _HANDLE * 1j, _HANDLE + 1j, 1j]))


def _path(all_curves: Sequence[Curves]) -> str:
    return "".join(
        (_START + _CURVE * (len(curves) // 3)) % (*whole_numbers(curves).ravel().tolist(),)
        for curves in all_curves
    )


def _shapes(paths: Paths) -> Iterator[tuple[int, str]]:
    """PDF has no curves but cubics."""
    (first, second, end), verb = paths.points.T, paths.verb
    is_quadratic, is_circle, start = verb == Verb.QUADRATIC, verb == Verb.CIRCLE, np.roll(end, 1)
    points = np.zeros((len(verb), len(_CIRCLE)), complex)
    points[:, 0] = np.where(is_quadratic, (start + 2 * first) / 3, first)
    points[:, 1], points[:, 2] = np.where(is_quadratic, (end + 2 * first) / 3, second), end
    points[verb <= Verb.LINE, 0] = end[verb <= Verb.LINE]
    radius = first.real[is_circle, None]
    ring = np.abs(radius) * _CIRCLE.real + 1j * radius * _CIRCLE.imag
    points[is_circle] = end[is_circle, None] + ring
    return spelled(paths, _FORMS, np.rint(points).view(float))


def _color(channels: Iterable[float]) -> str:
    return " ".join(f"{channel:.4f}" for channel in channels)


class _File:
    """Writes each object as soon as it is made."""

    def __init__(self, stream: BinaryIO, cancel: Event | None) -> None:
        self._stream, self._cancel = stream, cancel
        self._places = dict.fromkeys((_CATALOG, _PAGES, _PAGE, _INFO), 0)
        stream.write(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")

    def add(self, body: str, data: bytes = b"", number: int | None = None) -> int:
        number = number or len(self._places) + 1
        self._places[number] = self._stream.tell()
        self._stream.write(b"%d 0 obj\n%s%s\nendobj\n" % (number, body.encode(), data))
        return number

    def add_stream(self, entries: str, texts: Iterable[str]) -> int:
        compressor, parts = zlib.compressobj(_EFFORT), []
        for text in texts:
            stop_if_set(self._cancel)
            parts.append(compressor.compress(text.encode()))
        data = b"".join([*parts, compressor.flush()])
        head = f"<< {entries} /Filter /FlateDecode /Length {len(data)} >>"
        return self.add(head, b"\nstream\n%s\nendstream" % data)

    def close(self) -> None:
        stream, table, count = self._stream, self._stream.tell(), len(self._places) + 1
        stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % count)
        stream.writelines(b"%010d 00000 n \n" % place for place in self._places.values())
        stream.write(
            b"trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\nstartxref\n%d\n%%%%EOF\n"
            % (count, _CATALOG, _INFO, table)
        )


def _fills(drawing: Drawing) -> Iterator[str]:
    distinct, which = np.unique(drawing.colors, axis=0, return_inverse=True)
    has_alpha = (distinct[:, 3] < OPAQUE).any()
    paints = [
        f"{_color(color[:3] / OPAQUE)} rg\n" + (f"/Alpha{color[3]} gs\n" if has_alpha else "")
        for color in distinct
    ]
    numbers, paint = which.ravel().tolist(), None
    for batch in drawing.paths.batches():
        parts = []
        for at, shape in _shapes(batch):
            if numbers[at] != paint:
                parts.append(paints[paint := numbers[at]])
            parts.append(f"{shape}f\n")
        yield "".join(parts)


def _add_drawing(file: _File, drawing: Drawing, group: str = "", on_white: bool = False) -> int:
    reach = drawing.reach
    form = f"/Subtype /Form /BBox [{-reach} {-reach} {reach} {reach}]"
    alphas = np.unique(drawing.colors[:, 3]).tolist()
    states = " ".join(f"/Alpha{alpha} << /ca {alpha / OPAQUE:.3f} >>" for alpha in alphas)
    white = f"1 1 1 rg {-reach} {-reach} {2 * reach} {2 * reach} re f\n" if on_white else ""
    own = file.add_stream(
        f"{form} {_ISOLATED if drawing.mask else group} /Resources << /ExtGState << {states} >> >>",
        chain([white], _fills(drawing)),
    )
    if not drawing.mask:
        return own
    mask = _add_drawing(file, drawing.mask, _ISOLATED, on_white=True)
    masked = f"/ExtGState << /Masked << /SMask << /S /Luminosity /G {mask} 0 R >> >> >>"
    return file.add_stream(
        f"{form} /Resources << {masked} /XObject << /Marks {own} 0 R >> >>",
        ["/Masked gs /Marks Do\n"],
    )


def _stamped(stamp: Stamp, form: int) -> str:
    shift = STEPS * stamp.shift
    clips = "".join(f"{_path(each.rings)}W* n\n" for each in stamp.clips)
    matrix = " ".join(f"{number:.9f}" for number in stamp.transform)
    return f"q 1 0 0 1 {shift.real:.1f} {shift.imag:.1f} cm\n{clips}{matrix} cm /X{form} Do Q\n"


def _inked(layer: InkLayer, painting: str) -> Iterator[str]:
    color = _color(hex_to_srgb([layer.color])[0])
    yield f"{color} rg {color} RG\n"
    yield from (f"{_path(coat)}{painting}\n" for coat in layer.coats)


def write(stream: BinaryIO, artwork: Artwork, cancel: Event | None = None) -> None:
    file, (across, down) = _File(stream, cancel), artwork.size
    top_first = [*artwork.layers[::-1], *filter(None, [artwork.ground])]
    switches = {
        name: file.add(f"<< /Type /OCG /Name ({name}) >>")
        for name in dict.fromkeys(each.name for each in top_first)
    }
    forms = {drawing: _add_drawing(file, drawing) for drawing in artwork.uses}

    def marked(name: str, texts: Iterable[str]) -> Iterator[str]:
        return chain([f"/OC /Layer{switches[name]} BDC\n"], texts, ["EMC\n"])

    def drawn(layers: Sequence[Layer]) -> Iterator[str]:
        for layer in layers:
            if isinstance(layer, InkLayer):
                yield from marked(layer.name, _inked(layer, "S" if artwork.pen else "f*"))
            else:
                yield from marked(layer.name, (_stamped(s, forms[s.drawing]) for s in layer.stamps))

    def resources(used: Iterable[int]) -> str:
        names = " ".join(f"/Layer{number} {number} 0 R" for number in switches.values())
        links = " ".join(f"/X{number} {number} 0 R" for number in used)
        mixing = "/ExtGState << /Mix << /BM /Multiply >> >>"
        return f"/Resources << /Properties << {names} >> {mixing} /XObject << {links} >> >>"

    groups = []
    for mixes, layers in artwork.groups():
        pen = f"1 J 1 j {STEPS * artwork.pen:.1f} w\n" if artwork.pen else ""
        group, start = (_ISOLATED, "/Mix gs\n") if mixes else ("", pen)
        entries = f"/Subtype /Form /BBox [0 0 {across} {down}] {group} {resources(forms.values())}"
        groups.append(file.add_stream(entries, chain([start], drawn(layers))))
    width, height = (side * _POINTS_TO_A_MILLIMETRE for side in artwork.millimetres)
    unit = -(-max(width, height) // _LONGEST_SIDE)
    width, height = width / unit, height / unit
    page = [f"{width / across:.9f} 0 0 {-height / down:.9f} 0 {height:.4f} cm\n"]
    if ground := artwork.ground:
        page += marked(ground.name, [*_inked(ground, ""), f"0 0 {across} {down} re f\n"])
    contents = file.add_stream("", [*page, *(f"/X{number} Do\n" for number in groups)])
    file.add(
        f"<< /Type /Page /Parent {_PAGES} 0 R /MediaBox [0 0 {width:.4f} {height:.4f}] "
        f"/UserUnit {unit:g} /Contents {contents} 0 R {resources(groups)} >>",
        number=_PAGE,
    )
    file.add(f"<< /Type /Pages /Kids [{_PAGE} 0 R] /Count 1 >>", number=_PAGES)
    listed = " ".join(f"{number} 0 R" for number in switches.values())
    properties = f"/OCProperties << /OCGs [{listed}] /D << /Order [{listed}] >> >>"
    file.add(f"<< /Type /Catalog /Pages {_PAGES} 0 R {properties} >>", number=_CATALOG)
    file.add("<< /Producer (CPPN Studio) >>", number=_INFO)
    file.close()
