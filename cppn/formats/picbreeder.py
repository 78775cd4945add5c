"""Imports Picbreeder's zips and XML, and CPPN Explorer's saves."""

import math
import re
import zipfile
import zlib
from collections import defaultdict
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from cppn.errors import FormatError, quoted
from cppn.formats.genome_json import MAX_TEXT_BYTES, TOO_MUCH_TEXT
from cppn.model.genome import Genome
from cppn.model.network import INPUTS, Node, check_size

_FUNCTIONS = {
    "identity": "identity",
    "sin": "sin",
    "cos": "cos",
    "tanh": "tanh",
    "sigmoid": "bipolar_sigmoid",
    "gaussian": "bipolar_gaussian",
    "ugaussian": "gaussian",
}
_MODES = {"hsb": ("hue", "saturation", "brightness"), "gray": ("ink",)}
_MOST_TAGS = 2_000_000
_MOST_ARCHIVE_BYTES = MAX_TEXT_BYTES + 2**20
_EXTRA_ROOT = re.compile(rb"<cppn-data\b[^<>]{0,200}/>")


def read_zip(stream: BinaryIO) -> Genome:
    if stream.seek(0, 2) > _MOST_ARCHIVE_BYTES:
        raise FormatError("the archive is too large: the limit is 32 MB")
    try:
        with zipfile.ZipFile(stream) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not re.search(r"^__MACOSX/|(^|/)\.", member.filename)
            ]
            if len(members) != 1:
                raise FormatError(f"a Picbreeder zip holds one file, and this holds {len(members)}")
            # Python inflates the other methods without a bound, whatever size is asked for.
            if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FormatError("the zip uses a compression method other than deflate")
            if members[0].file_size > MAX_TEXT_BYTES:
                raise FormatError(TOO_MUCH_TEXT)
            with archive.open(members[0]) as member:
                text = member.read(MAX_TEXT_BYTES + 1)
    except FormatError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OverflowError,
    ) as error:
        raise FormatError(f"the zip is damaged or encrypted ({error})") from None
    return read_xml(text)


def _parse(text: bytes) -> Element:
    if len(text) > MAX_TEXT_BYTES:
        raise FormatError(TOO_MUCH_TEXT)
    check_size(text.count(b"</node>"), text.count(b"</link>"))
    if text.count(b"<") > _MOST_TAGS:
        raise FormatError(f"too many XML tags: the limit is {_MOST_TAGS:,}")
    parser = DefusedXMLParser(target=TreeBuilder(), forbid_dtd=True)
    try:
        parser.feed(_EXTRA_ROOT.sub(b"", text, count=1).lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise FormatError("XML entities and document types are not allowed") from None
    except (ParseError, LookupError, ValueError) as error:
        raise FormatError(f"the XML is damaged ({error})") from None
    genome = root if root.tag == "genome" else root.find("genome")
    if genome is None:
        raise FormatError("it is XML, but holds no Picbreeder genome")
    return genome


def _key(parent: Element, tag: str) -> str:
    element = parent.find(tag)
    if element is None or "id" not in element.attrib:
        raise FormatError(f"a {parent.tag} lacks its {tag}")
    return f"{element.get('branch', '')}:{element.get('id')}"


def _number(text: str | None, what: str) -> float:
    try:
        return float(text or "")
    except ValueError:
        raise FormatError(f"{what} is not a number: {quoted(text or '')}") from None


def _nodes(name: str, activation: str, weights: dict[str, complex]) -> list[Node]:
    fn = activation.strip().lower().removesuffix("(x)")
    if fn in _FUNCTIONS:
        return [Node(name, _FUNCTIONS[fn], weights)]
    if fn == "usigmoid":
        signed = Node(f"{name}:signed", "bipolar_sigmoid", weights)
        return [signed, Node(name, "identity", {signed.id: 0.5, "bias": 0.5})]
    if fn == "ublin":  # clamp(t, 0, 1) = (|t| - |t - 1| + 1)/2
        low = Node(f"{name}:low", "abs", weights)
        high = Node(f"{name}:high", "abs", weights | {"bias": weights.get("bias", 0) - 1})
        return [low, high, Node(name, "identity", {low.id: 0.5, high.id: -0.5, "bias": 0.5})]
    if fn == "step":  # mvn of -t is -1 exactly where t > 0, and 1 elsewhere
        sign = Node(f"{name}:sign", "mvn", {source: -w for source, w in weights.items()})
        return [sign, Node(name, "identity", {sign.id: -0.5, "bias": 0.5})]
    raise FormatError(f"unknown Picbreeder function {quoted(activation.strip())}")


def read_xml(text: bytes) -> Genome:
    root = _parse(text)
    inputs: dict[str, str] = {}
    outputs: dict[str, str] = {}
    elements: dict[str, Element] = {}
    for element in root.iterfind("nodes/node"):
        key, kind = _key(element, "marking"), element.get("type", "").lower()
        label = element.get("label", "").lower()
        if key in elements or key in inputs:
            raise FormatError(f"repeated id {quoted(key)}")
        if kind == "in":
            if label not in INPUTS:
                raise FormatError(f"unknown input {quoted(label)}")
            inputs[key] = label
            continue
        elements[key] = element
        if kind == "out":
            outputs[label] = key

    weights: defaultdict[str, dict[str, complex]] = defaultdict(dict)
    for link in root.iterfind("links/link"):
        source, target = _key(link, "source"), _key(link, "target")
        if target not in elements:
            raise FormatError(f"a link leads to an input or to the unknown id {quoted(target)}")
        source = inputs.get(source, source)
        weight = _number(link.findtext("weight"), "a weight")
        weight *= math.sqrt(2) if source == "d" else 1  # their d is √2 times ours
        weights[target][source] = weights[target].get(source, 0) + weight

    nodes: list[Node] = []
    for key, element in elements.items():
        if _number(element.get("bias", "0"), "a node's bias"):
            raise FormatError("a node has a bias attribute other than 0, which is not supported")
        nodes += _nodes(key, element.findtext("activation", ""), weights[key])
    for mode, labels in _MODES.items():
        if outputs.keys() >= set(labels):
            return Genome(tuple(nodes), tuple(outputs[label] for label in labels), mode)
    raise FormatError("its outputs are neither ink, nor hue, saturation and brightness")
