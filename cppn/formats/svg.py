"""SVG with a layer for each ink, which carries its genome."""

import json
from collections.abc import Iterator, Sequence
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from xml.sax.saxutils import escape

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from cppn.errors import FormatError
from cppn.formats import genome_json
from cppn.formats.artwork import STEPS, Artwork, Curves, InkLayer, whole_numbers
from cppn.model.genome import Genome

_OURS = "urn:cppn-studio"
_NAMESPACES = (
    f'xmlns="http://www.w3.org/2000/svg" xmlns:cppn="{_OURS}" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def _path(all_curves: Sequence[Curves], ending: str) -> str:
    parts = []
    for curves in all_curves:
        points = whole_numbers(curves)
        steps = points[1:] - np.repeat(points[:-1:3], 3, axis=0)
        numbers = " ".join(map(str, steps.ravel().tolist())).replace(" -", "-")
        parts.append(f"M{points[0, 0]} {points[0, 1]}c{numbers}{ending}")
    return "\n".join(parts)


def _opening(layer: InkLayer, paint: str) -> str:
    # Illustrator and Affinity name a layer by its id, and Inkscape and vpype by its label.
    name = layer.name.replace("#", "").replace(" ", "-")
    return f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{layer.name}" {paint}>'


def _layer(layer: InkLayer, artwork: Artwork) -> Iterator[str]:
    if artwork.pen:
        pen = f'stroke="{layer.color}" stroke-width="{STEPS * artwork.pen:.1f}"'
        yield _opening(layer, f'fill="none" {pen} stroke-linecap="round" stroke-linejoin="round"')
        yield from (f'<path d="{_path([each], "")}"/>' for coat in layer.coats for each in coat)
    else:
        mixing = ' style="mix-blend-mode:multiply"' * artwork.multiplies
        yield _opening(layer, f'fill="{layer.color}" fill-rule="evenodd"')
        yield from (f'<path{mixing} d="{_path(coat, "z")}"/>' for coat in layer.coats)
    yield "</g>"


def _lines(artwork: Artwork, genome: Genome | None) -> Iterator[str]:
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
        yield _opening(ground, f'fill="{ground.color}"')
        yield f'<rect width="{across}" height="{down}"/></g>'
    if artwork.multiplies:
        yield _opening(InkLayer("Inks", "", ()), 'style="isolation:isolate"')
    for layer in artwork.layers:
        yield from _layer(layer, artwork)
    yield "</g>" * artwork.multiplies + "</svg>"


def write(stream: BinaryIO, artwork: Artwork, genome: Genome | None) -> None:
    stream.writelines(f"{line}\n".encode() for line in _lines(artwork, genome))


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
