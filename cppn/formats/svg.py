"""SVG with a layer for each ink, which carries its genome."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from threading import Event
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from xml.sax.saxutils import escape

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from cppn.errors import FormatError, stop_if_set
from cppn.formats import genome_json
from cppn.formats.artwork import (
    OPAQUE,
    STEPS,
    Artwork,
    Clip,
    Curves,
    Drawing,
    InkLayer,
    Stamp,
    whole_numbers,
)
from cppn.formats.paths import Paths, Verb, spelled
from cppn.model.genome import Genome

_OURS = "urn:cppn-studio"
_NAMESPACES = (
    f'xmlns="http://www.w3.org/2000/svg" xmlns:cppn="{_OURS}" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'xmlns:xlink="http://www.w3.org/1999/xlink"'
)
# For each verb; and then for a circle that is a hole, and for one that is a whole path.
_FORMS = (
    "zM%d %d",
    "l%d %d",
    "q%d %d %d %d",
    "c%d %d %d %d %d %d",
    "zM%d %da%d %d 0 0 1 %d 0a%d %d 0 0 1 %d 0",
    "zM%d %da%d %d 0 0 0 %d 0a%d %d 0 0 0 %d 0",
    'circle cx="%d" cy="%d" r="%d"',
)
_HOLE, _DISC = len(Verb), len(Verb) + 1


def _path(all_curves: Sequence[Curves], ending: str) -> str:
    parts = []
    for curves in all_curves:
        points = whole_numbers(curves)
        steps = points[1:] - np.repeat(points[:-1:3], 3, axis=0)
        numbers = " ".join(map(str, steps.ravel().tolist())).replace(" -", "-")
        parts.append(f"M{points[0, 0]} {points[0, 1]}c{numbers}{ending}")
    return "\n".join(parts)


def _shapes(paths: Paths) -> Iterator[tuple[int, str]]:
    """Each path's number, and its element's name and shape."""
    points, verb = np.rint(paths.points), paths.verb.copy()
    numbers = np.zeros((len(verb), 8))
    steps = points - np.roll(points[:, 2], 1)[:, None]
    for each, used in ((Verb.LINE, [2]), (Verb.QUADRATIC, [0, 2]), (Verb.CUBIC, [0, 1, 2])):
        numbers[verb == each, : 2 * len(used)] = steps[verb == each].take(used, 1).view(float)
    numbers[verb == Verb.MOVE, :2] = points[verb == Verb.MOVE, 2:].view(float)
    x, y, radius = points[:, 2].real, points[:, 2].imag, np.abs(points[:, 0])
    is_circle = verb == Verb.CIRCLE
    halves = [x - radius, y, radius, radius, 2 * radius, radius, radius, -2 * radius]
    numbers[is_circle] = np.column_stack(halves)[is_circle]
    verb[is_circle & (points[:, 0].real < 0)] = _HOLE
    is_disc = is_circle & (np.bincount(paths.path)[paths.path] == 1)
    verb[is_disc], numbers[is_disc, :3] = _DISC, np.column_stack([x, y, radius])[is_disc]
    for number, text in spelled(paths._replace(verb=verb), _FORMS, numbers):
        yield number, f'path d="{text[1:].replace(" -", "-")}z"' if text[0] == "z" else text


def _fill(color: Sequence[int]) -> str:
    fill, alpha = f'fill="#{bytes(color[:3]).hex()}"', color[3]
    return fill if alpha == OPAQUE else f'{fill} fill-opacity="{alpha / OPAQUE:.3f}"'


class _Document:
    """Gives its lines. What is shared is defined just before its first use."""

    def __init__(self, artwork: Artwork) -> None:
        self._artwork, self._uses = artwork, artwork.uses
        self._taken: Counter[str] = Counter()
        self._ids: dict[Drawing | Clip, str] = {}

    def _new_id(self, name: str) -> str:
        self._taken[name] += 1
        return name if self._taken[name] == 1 else f"{name}-{self._taken[name]}"

    def _opening(self, name: str, paint: str = "") -> str:
        # Illustrator and Affinity name a layer by its id, and Inkscape and vpype by its label.
        own = self._new_id(re.sub(r"[^A-Za-z0-9]+", "_", f" {name}"))
        return f'<g id="{own}" inkscape:groupmode="layer" inkscape:label="{name}" {paint}>'

    def _drawing(self, drawing: Drawing) -> Iterator[str]:
        if mask := drawing.mask:
            own, reach = self._new_id("mask"), drawing.reach
            box = f'x="{-reach}" y="{-reach}" width="{2 * reach}" height="{2 * reach}"'
            yield f'<mask id="{own}" maskUnits="userSpaceOnUse" {box}><rect {box} fill="#fff"/>'
            yield from self._drawing(mask)
            yield f'</mask><g mask="url(#{own})">'
        colors = drawing.colors.tolist()
        for batch in drawing.paths.batches():
            yield "\n".join(f"<{shape} {_fill(colors[at])}/>" for at, shape in _shapes(batch))
        if mask:
            yield "</g>"

    def _stamp(self, stamp: Stamp) -> Iterator[str]:
        drawing, groups = stamp.drawing, []
        if shift := STEPS * stamp.shift:
            groups.append(f'<g transform="translate({shift.real:.1f} {shift.imag:.1f})">')
        for clip in stamp.clips:
            if clip not in self._ids:
                self._ids[clip] = self._new_id("clip")
                shape = f'<path clip-rule="evenodd" d="{_path(clip.rings, "z")}"/>'
                yield f'<defs><clipPath id="{self._ids[clip]}">{shape}</clipPath></defs>'
            groups.append(f'<g clip-path="url(#{self._ids[clip]})">')
        groups.append(f'<g transform="matrix({" ".join(f"{n:.9g}" for n in stamp.transform)})">')
        if self._uses[drawing] > 1 and drawing not in self._ids:
            self._ids[drawing] = self._new_id("drawing")
            yield f'<defs><g id="{self._ids[drawing]}">'
            yield from self._drawing(drawing)
            yield "</g></defs>"
        yield "".join(groups)
        if drawing in self._ids:
            yield f'<use xlink:href="#{self._ids[drawing]}"/>'
        else:
            yield from self._drawing(drawing)
        yield "</g>" * len(groups)

    def _ink(self, layer: InkLayer) -> Iterator[str]:
        if width := self._artwork.pen:
            pen = f'stroke="{layer.color}" stroke-width="{STEPS * width:.1f}"'
            ends = 'stroke-linecap="round" stroke-linejoin="round"'
            yield self._opening(layer.name, f'fill="none" {pen} {ends}')
            yield from (f'<path d="{_path([each], "")}"/>' for coat in layer.coats for each in coat)
        else:
            mixing = ' style="mix-blend-mode:multiply"' if self._artwork.multiplies else ""
            yield self._opening(layer.name, f'fill="{layer.color}" fill-rule="evenodd"')
            yield from (f'<path{mixing} d="{_path(coat, "z")}"/>' for coat in layer.coats)

    def lines(self, genome: Genome | None) -> Iterator[str]:
        artwork = self._artwork
        (width, height), (across, down) = artwork.millimetres, artwork.size
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<svg {_NAMESPACES} width="{width:g}mm" height="{height:g}mm" '
            f'viewBox="0 0 {across} {down}" preserveAspectRatio="none">'
        )
        if genome:
            # In ASCII, since XML forbids some characters that an id may hold.
            text = json.dumps(json.loads(genome_json.encode(genome)), separators=(",", ":"))
            yield f"<metadata><cppn:genome>{escape(text)}</cppn:genome></metadata>"
        if ground := artwork.ground:
            yield self._opening(ground.name, f'fill="{ground.color}"')
            yield f'<rect width="{across}" height="{down}"/></g>'
        for mixes, layers in artwork.groups():
            if mixes:
                yield self._opening("Inks", 'style="isolation:isolate"')
            for layer in layers:
                if isinstance(layer, InkLayer):
                    yield from self._ink(layer)
                else:
                    yield self._opening(layer.name)
                    for stamp in layer.stamps:
                        yield from self._stamp(stamp)
                yield "</g>"
            if mixes:
                yield "</g>"
        yield "</svg>"


def write(
    stream: BinaryIO, artwork: Artwork, genome: Genome | None, cancel: Event | None = None
) -> None:
    for line in _Document(artwork).lines(genome):
        stop_if_set(cancel)
        stream.write(f"{line}\n".encode())


def read_genome(stream: BinaryIO) -> Genome:
    stream.seek(0)
    try:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == f"{{{_OURS}}}genome":
                return genome_json.decode((element.text or "").encode())
            element.clear()
    except DefusedXmlException:
        raise FormatError("an SVG with entities is not read") from None
    except (ParseError, LookupError, UnicodeError) as error:
        raise FormatError(f"this SVG is damaged ({error})") from None
    raise FormatError(
        "this SVG holds no genome: it did not come from CPPN Studio, or an editor has removed the "
        "genome. To use it as a sketch, save it as a PNG"
    )
