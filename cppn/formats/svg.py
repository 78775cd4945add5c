"""SVG with a layer for each ink, which carries its genome."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from threading import Event
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from xml.sax.saxutils import escape, quoteattr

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
    Layer,
    MarkLayer,
    Stamp,
    are_lines,
    marks_name,
    straight,
    whole_numbers,
)
from cppn.formats.page import Page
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
        is_line = are_lines(points)
        forms = "".join("l%d %d" if each else _FORMS[Verb.CUBIC] for each in is_line.tolist())
        written = steps.reshape(-1, 6)[~is_line[:, None] | (np.arange(6) >= 4)]
        text = (forms % tuple(written.tolist())).replace(" -", "-")
        parts.append(f"M{points[0, 0]} {points[0, 1]}{text}{ending}")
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


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.10g}" for value in values)


def _stroking(color: str, width: float) -> str:
    pen = f'fill="none" stroke="{color}" stroke-width="{STEPS * width:.2f}"'
    return f'{pen} stroke-linecap="round" stroke-linejoin="round"'


def _marks_span(layers: Sequence[Layer]) -> slice:
    """The layers that must share one, so that no name comes twice and the order still holds."""
    names = [each.name for each in layers]
    marks = [place for place, each in enumerate(layers) if isinstance(each, MarkLayer)]
    if not marks or len(set(names)) == len(names):
        return slice(0, 0)
    twice = [place for place, name in enumerate(names) if name in names[marks[-1] + 1 :]]
    return slice(min(marks[0], *twice) if twice else marks[0], marks[-1] + 1)


class _Document:
    """Gives its lines. What is shared is defined just before its first use."""

    def __init__(self, artwork: Artwork) -> None:
        self._artwork, self._uses = artwork, artwork.uses
        self._taken: Counter[str] = Counter()
        self._ids: dict[Drawing | Clip, str] = {}
        self._traps = {each.name: each for each in artwork.traps}
        # A unit is as high as it is wide, though a cell may not quite be.
        picture, (across, down) = artwork.page.picture, artwork.size
        self._units = across / picture.width
        height = picture.height * self._units / down
        self._squared = "" if math.isclose(height, 1) else f' transform="scale(1 {height:.10g})"'
        corners = np.array([0, 1, 1, 0, 0]) * across + 1j * np.array([0, 0, 1, 1, 0]) * down
        self._edge = Clip([straight(corners / STEPS)])

    def _new_id(self, name: str) -> str:
        self._taken[name] += 1
        return name if self._taken[name] == 1 else f"{name}-{self._taken[name]}"

    def _opening(self, name: str, paint: str = "") -> str:
        # Illustrator and Affinity name a layer by its id, and Inkscape and vpype by its label.
        own = self._new_id(re.sub(r"[^A-Za-z0-9]+", "_", f" {name}"))
        return f'<g id="{own}" inkscape:groupmode="layer" inkscape:label={quoteattr(name)}{paint}>'

    def _clipping(self, clip: Clip) -> tuple[str, str]:
        """Its definition, if it is new, and the opening of a group that it clips."""
        definition = ""
        if clip not in self._ids:
            self._ids[clip] = self._new_id("clip")
            shape = f'<path clip-rule="evenodd" d="{_path(clip.rings, "z")}"/>'
            definition = f'<defs><clipPath id="{self._ids[clip]}">{shape}</clipPath></defs>'
        return definition, f'<g clip-path="url(#{self._ids[clip]})">'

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
        if stamp.shift or stamp.stretch != (1, 1):
            groups.append(f'<g transform="matrix({_numbers(stamp.placing)})">')
        for definition, opening in map(self._clipping, stamp.clips):
            yield definition
            groups.append(opening)
        groups.append(f'<g transform="matrix({_numbers(stamp.transform)})">')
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

    def _layer(self, layer: Layer, *, is_nested: bool = False) -> Iterator[str]:
        squared = "" if is_nested else self._squared
        if isinstance(layer, MarkLayer):
            yield self._opening(layer.name, squared) + self._clipping(self._edge)[1]
            for stamp in layer.stamps:
                yield from self._stamp(stamp)
            yield "</g>"
        elif width := self._artwork.pen:
            yield self._opening(layer.name, f" {_stroking(layer.color, width)}{squared}")
            yield from (f'<path d="{_path([each], "")}"/>' for coat in layer.coats for each in coat)
        else:
            mixing = ' style="mix-blend-mode:multiply"' if layer.multiplies else ""
            yield self._opening(layer.name, f' fill="{layer.color}" fill-rule="evenodd"{squared}')
            yield from (f'<path{mixing} d="{_path(coat, "z")}"/>' for coat in layer.coats)
        if not is_nested and (trap := self._traps.pop(layer.name, None)):
            paint = f'fill="{trap.color}" fill-rule="evenodd" style="mix-blend-mode:darken"'
            yield from (f'<path {paint} d="{_path(coat, "z")}"/>' for coat in trap.coats)
        yield "</g>"

    def _layers(self) -> Iterator[str]:
        artwork, (across, down) = self._artwork, self._artwork.size
        if (ground := artwork.ground) and not artwork.pen:
            self._traps.pop(ground.name, None)  # it runs on under everything
            yield self._opening(ground.name, f' fill="{ground.color}"{self._squared}')
            yield f'<rect width="{across}" height="{down}"/></g>'
        layers = artwork.layers
        span = slice(0, len(layers)) if artwork.is_film and layers[1:] else _marks_span(layers)
        for layer in layers[: span.start]:
            yield from self._layer(layer)
        if shared := layers[span]:
            name = layers[0].name if artwork.is_film else marks_name(artwork.spare_number)
            yield self._opening(name, self._squared)
            for layer in shared:
                yield from self._layer(layer, is_nested=True)
            yield "</g>"
        for layer in layers[span.stop :]:
            yield from self._layer(layer)
        for trap in list(self._traps.values()):
            yield from self._layer(trap._replace(coats=()))

    def _crop_marks(self, page: Page) -> Iterator[str]:
        corner = _numbers([-page.picture.left, -page.picture.top])
        placing = f'transform="scale({self._units:.10g}) translate({corner})"'
        paint = f' fill="none" stroke="#000000" stroke-width="{page.line_width}" {placing}'
        yield self._opening(self._artwork.crop_marks_name, paint)
        for start, end in page.lines:
            yield f'<path d="M{_numbers([start.real, start.imag, end.real, end.imag])}"/>'
        for centre, radius in page.circles:
            yield f'<circle cx="{centre.real:.10g}" cy="{centre.imag:.10g}" r="{radius}"/>'
        yield "</g>"

    def lines(self, genome: Genome | None) -> Iterator[str]:
        artwork, page = self._artwork, self._artwork.page
        _, _, width, height = page.media
        shown = (
            self._units * n for n in (0 - page.picture.left, 0 - page.picture.top, width, height)
        )
        paper = f";background:{artwork.ground.color}" if artwork.ground and artwork.pen else ""
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<svg {_NAMESPACES} width="{width:.10g}mm" height="{height:.10g}mm" '
            f'viewBox="{_numbers(shown)}" style="isolation:isolate{paper}">'
        )
        if genome:
            # In ASCII, since XML forbids some characters that an id may hold.
            text = json.dumps(json.loads(genome_json.encode(genome)), separators=(",", ":"))
            yield f"<metadata><cppn:genome>{escape(text)}</cppn:genome></metadata>"
        if any(isinstance(each, MarkLayer) for each in artwork.layers):
            yield self._clipping(self._edge)[0]
        yield from self._layers()
        if page.has_marks:
            yield from self._crop_marks(page)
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
        "genome"
    )
