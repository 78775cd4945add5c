"""One page of PDF, with a layer for each ink.

Layers, spot colours and overprinting are what it needs, and the usual libraries lack some of those.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from threading import Event
from typing import BinaryIO

import numpy as np

from cppn.formats import png
from cppn.formats.artwork import (
    OPAQUE,
    STEPS,
    Artwork,
    Colorants,
    Curves,
    Drawing,
    Film,
    InkLayer,
    Stamp,
    are_lines,
    whole_numbers,
)
from cppn.formats.page import MILLIMETRES_TO_AN_INCH, Page, Rect
from cppn.formats.paths import Paths, Verb, spelled
from cppn.formats.pdf_colors import Greys, Paints, paints_for
from cppn.formats.pdf_file import PdfFile, as_numbers, as_text
from cppn.formats.profiles import PrintersProfile

_POINTS_TO_A_MILLIMETRE = 72 / MILLIMETRES_TO_AN_INCH
_LONGEST_SIDE = 14_400  # in points; a larger page needs a larger unit
_FINE = 9  # decimal places, in a transform
# A press goes by the overprinting, and a screen that knows nothing of that by the blend.
_OVERPRINTING = "/OP true /op true /OPM 1"
_STATES = (
    f"/ExtGState << /Mix << {_OVERPRINTING} /BM /Multiply >> "
    f"/Trap << {_OVERPRINTING} /BM /Darken >> >>"
)
_PNG_PREDICTORS = 15

_START, _CURVE = "%d %d m\n", "%d %d %d %d %d %d c\n"
_FORMS = _START, "%d %d l\n", _CURVE, _CURVE, _START + 4 * _CURVE
_HANDLE = 0.55191  # strays least from a circle: by 0.02% of its radius
_CIRCLE = np.append(1, np.outer([1, 1j, -1, -1j], [1 + _HANDLE * 1j, _HANDLE + 1j, 1j]))


def _path(all_curves: Sequence[Curves]) -> str:
    parts = []
    for points in map(whole_numbers, all_curves):
        is_line, curves = are_lines(points), points[1:].reshape(-1, 6)
        forms = "".join(_FORMS[Verb.LINE] if each else _CURVE for each in is_line.tolist())
        written = curves[~is_line[:, None] | (np.arange(6) >= 4)]
        parts.append((_START + forms) % (*points[0].tolist(), *written.tolist()))
    return "".join(parts)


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


def _fills(drawing: Drawing, paints: Paints) -> Iterator[str]:
    shown = np.unique(drawing.paths.path)
    distinct, which = np.unique(drawing.colors[shown], axis=0, return_inverse=True)
    has_alpha = (distinct[:, 3] < OPAQUE).any()
    fills = [
        paint.fill + (f"/Alpha{alpha} gs\n" if has_alpha else "")
        for paint, alpha in zip(paints.of(distinct[:, :3]), distinct[:, 3], strict=True)
    ]
    numbers, paint = dict(zip(shown.tolist(), which.ravel().tolist(), strict=True)), None
    for batch in drawing.paths.batches():
        parts = []
        for at, shape in _shapes(batch):
            if numbers[at] != paint:
                parts.append(fills[paint := numbers[at]])
            parts.append(f"{shape}f\n")
        yield "".join(parts)


def _crop_marks(page: Page, paints: Paints) -> Iterator[str]:
    yield f"{paints.on_every_plate().stroke}{page.line_width} w\n"
    for start, end in page.lines:
        yield f"{as_numbers([start.real, start.imag])} m {as_numbers([end.real, end.imag])} l\n"
    for centre, radius in page.circles:
        ring = (centre + radius * _CIRCLE).view(float).tolist()
        yield _FORMS[Verb.CIRCLE].replace("%d", "%.4f") % tuple(ring)
    yield "S\n"


class _Document:
    def __init__(self, stream: BinaryIO, colorants: Colorants, cancel: Event | None) -> None:
        self.file = PdfFile(stream, cancel)
        self.paints, self._colorants = paints_for(self.file, colorants), colorants
        self._spaces = self.file.reserve()
        self._switches: dict[str, int] = {}
        self._objects: list[int] = []

    def called(self, number: int) -> str:
        """What draws an image or a form on the page."""
        self._objects.append(number)
        return f"/X{number} Do\n"

    def in_layer(self, name: str, texts: Iterable[str]) -> Iterator[str]:
        if name not in self._switches:
            self._switches[name] = self.file.add(f"<< /Type /OCG /Name {as_text(name)} >>")
        return chain([f"/OC /Layer{self._switches[name]} BDC q\n"], texts, ["Q EMC\n"])

    def add_drawing(self, drawing: Drawing, *, is_mask: bool = False) -> int:
        reach, paints = drawing.reach, Greys(self.file) if is_mask else self.paints
        form = f"/Subtype /Form /BBox [{-reach} {-reach} {reach} {reach}]"
        alphas = np.unique(drawing.colors[:, 3]).tolist()
        states = " ".join(f"/Alpha{alpha} << /ca {alpha / OPAQUE:.3f} >>" for alpha in alphas)
        white = f"1 g {-reach} {-reach} {2 * reach} {2 * reach} re f\n" if is_mask else ""
        isolated = f"/Group << /S /Transparency /I true /CS {paints.group} >>"
        own = self.file.add_stream(
            f"{form} {isolated if drawing.mask or is_mask else ''} "
            f"/Resources << /ColorSpace {self._spaces} 0 R /ExtGState << {states} >> >>",
            chain([white], _fills(drawing, paints)),
        )
        if not drawing.mask:
            return own
        mask = self.add_drawing(drawing.mask, is_mask=True)
        masked = f"/ExtGState << /Masked << /SMask << /S /Luminosity /G {mask} 0 R >> >> >>"
        return self.file.add_stream(
            f"{form} /Resources << {masked} /XObject << /Marks {own} 0 R >> >>",
            ["/Masked gs /Marks Do\n"],
        )

    def _add_page(self, page: Page, picture: Iterable[str], marks_name: str, parent: int) -> int:
        media = page.media
        unit = math.ceil(max(media[2:]) * _POINTS_TO_A_MILLIMETRE / _LONGEST_SIDE)
        scale = _POINTS_TO_A_MILLIMETRE / unit

        def box(rect: Rect) -> str:
            """All are in the middle of the sheet, so which way is up does not matter."""
            corners = rect.left, rect.top, rect.left + rect.width, rect.top + rect.height
            return f"[{as_numbers(scale * each for each in corners)}]"

        def contents() -> Iterator[str]:
            yield f"{as_numbers([scale, 0, 0, -scale, 0, scale * media.height], _FINE)} cm q\n"
            yield f"{as_numbers(page.picture, _FINE)} re W n\n"
            yield from picture
            yield "Q\n"
            if page.has_marks:
                yield from self.in_layer(marks_name, _crop_marks(page, self.paints))

        content = self.file.add_stream("", contents())
        switches = " ".join(f"/Layer{number} {number} 0 R" for number in self._switches.values())
        objects = " ".join(f"/X{number} {number} 0 R" for number in dict.fromkeys(self._objects))
        return self.file.add(
            f"<< /Type /Page /Parent {parent} 0 R /MediaBox {box(media)} "
            f"/BleedBox {box(page.bleed)} /TrimBox {box(page.trim)} /UserUnit {unit} "
            f"/Contents {content} 0 R /Resources << /ColorSpace {self._spaces} 0 R {_STATES} "
            f"/Properties << {switches} >> /XObject << {objects} >> >> >>"
        )

    def _output_intents(self) -> str:
        if not isinstance(profile := self._colorants, PrintersProfile):
            return ""
        return (
            "/OutputIntents [<< /Type /OutputIntent /S /GTS_PDFX "
            f"/OutputConditionIdentifier (Custom) /Info {as_text(profile.title)} "
            f"/DestOutputProfile {self.file.add_stream('/N 4', [profile.data])} 0 R >>]"
        )

    def finish(self, page: Page, picture: Iterable[str], marks_name: str) -> None:
        """The picture is drawn in millimetres from the sheet's top left corner."""
        file, pages = self.file, self.file.reserve()
        only = self._add_page(page, picture, marks_name, pages)
        file.add(f"<< /Type /Pages /Kids [{only} 0 R] /Count 1 >>", number=pages)
        spaces = " ".join(f"{name} {link}" for name, link in self.paints.spaces.items())
        file.add(f"<< {spaces} >>", number=self._spaces)
        listed = " ".join(f"{number} 0 R" for number in reversed(self._switches.values()))
        layers = f"/OCProperties << /OCGs [{listed}] /D << /Order [{listed}] >> >>"
        entries = f"/Pages {pages} 0 R {layers if listed else ''} {self._output_intents()}"
        file.close(file.add(f"<< /Type /Catalog {entries} >>"))


def _stamped(stamp: Stamp, call: str) -> str:
    clips = "".join(f"{_path(each.rings)}W* n\n" for each in stamp.clips)
    placing, matrix = (as_numbers(each, _FINE) for each in (stamp.placing, stamp.transform))
    return f"q {placing} cm\n{clips}{matrix} cm {call}Q\n"


def _inked(layer: InkLayer, paints: Paints, pen: float | None) -> Iterator[str]:
    paint = paints.solid(layer.name, layer.color)
    yield f"{paint.stroke}1 J 1 j {STEPS * pen:.2f} w\n" if pen else paint.fill
    if layer.multiplies:
        yield "/Mix gs\n"
    yield from (f"{_path(coat)}{'S' if pen else 'f*'}\n" for coat in layer.coats if len(coat))


def _picture(artwork: Artwork, document: _Document) -> Iterator[str]:
    (across, down), paints = artwork.size, document.paints
    left, top, width, height = artwork.page.picture
    forms = {drawing: document.add_drawing(drawing) for drawing in artwork.uses}
    yield f"{as_numbers([width / across, 0, 0, height / down, left, top], _FINE)} cm\n"
    if (ground := artwork.ground) and not artwork.pen:
        fill = paints.solid(ground.name, ground.color).fill
        yield from document.in_layer(ground.name, [fill, f"0 0 {across} {down} re f\n"])
    for layer in artwork.layers:
        if isinstance(layer, InkLayer):
            texts = _inked(layer, paints, artwork.pen)
        else:
            texts = (_stamped(each, document.called(forms[each.drawing])) for each in layer.stamps)
        yield from document.in_layer(layer.name, texts)
    for trap in artwork.traps:
        yield from document.in_layer(trap.name, chain(["/Trap gs\n"], _inked(trap, paints, None)))


def write(stream: BinaryIO, artwork: Artwork, cancel: Event | None = None) -> None:
    document = _Document(stream, artwork.colorants, cancel)
    document.finish(artwork.page, _picture(artwork, document), artwork.crop_marks_name)


def write_pixels(
    stream: BinaryIO,
    page: Page,
    layout: png.Layout,
    strips: Iterable[png.Strip],
    colorants: PrintersProfile | Film,
) -> None:
    """A picture in CMYK, or one plate in greys, which fills the page's `picture`."""
    document = _Document(stream, colorants, None)
    space, decoding = document.paints.group, ""
    if isinstance(colorants, Film):
        space, decoding = document.paints.spaces[document.paints.on_every_plate().space], "[1 0]"
    bits = f"/BitsPerComponent {layout.depth}"
    image = document.file.add_long_stream(
        f"/Subtype /Image /Width {layout.width} /Height {layout.height} /ColorSpace {space} {bits} "
        f"{decoding and f'/Decode {decoding}'} /DecodeParms << /Predictor {_PNG_PREDICTORS} "
        f"/Colors {layout.channels} /Columns {layout.width} {bits} >>",
        png.joined(strips),
    )
    left, top, width, height = page.picture
    placing = f"{as_numbers([width, 0, 0, -height, left, top + height], _FINE)} cm\n"
    document.finish(page, [placing, document.called(image)], "Crop marks")
