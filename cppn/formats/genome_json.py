"""The `.cppn` format: a genome as JSON."""

import json
from collections import defaultdict
from typing import Any

import msgspec

from cppn.errors import FormatError
from cppn.model.activations import FUNCTIONS
from cppn.model.color import DEFAULT_PALETTE, Palette, Stop
from cppn.model.genome import INPUTS, Genome, Node, View, check_size, quoted

FORMAT = "cppn-genome"
VERSION = 1
MAX_TEXT_BYTES = 32 * 2**20
TOO_MUCH_TEXT = "the genome text is too large: the limit is 32 MB"

_PARAMETERS = {each.name for function in FUNCTIONS.values() for each in function.parameters}


class _Node(msgspec.Struct):
    id: str
    fn: str


class _Link(msgspec.Struct, rename={"source": "from", "target": "to"}):
    source: str
    target: str
    weight: float | tuple[float, float]


class _Stop(msgspec.Struct):
    at: float
    color: str


class _Color(msgspec.Struct):
    mode: str
    stops: list[_Stop] | None = None


class _Document(msgspec.Struct):
    nodes: list[_Node]
    links: list[_Link]
    outputs: list[str]
    color: _Color
    view: View | None = None


def _to_document(genome: Genome) -> dict[str, Any]:
    color: dict[str, Any] = {"mode": genome.mode}
    if genome.mode == "palette" or genome.palette != DEFAULT_PALETTE:
        color["stops"] = [{"at": at, "color": shade} for at, shade in genome.palette.stops]
    return {
        "format": FORMAT,
        "version": VERSION,
        "nodes": [{"id": node.id, "fn": node.fn, **dict(node.parameters)} for node in genome.nodes],
        "links": [
            {"from": source, "to": node.id, "weight": [w.real, w.imag] if w.imag else w.real}
            for node in genome.nodes
            for source, w in node.inputs
        ],
        "outputs": genome.outputs,
        "color": color,
        "view": {name: value + 0.0 for name, value in vars(genome.view).items()},
    }


def encode(genome: Genome) -> bytes:
    """One line of JSON."""
    return msgspec.json.encode(_to_document(genome))


def encode_readably(genome: Genome) -> bytes:
    """One node or link a line."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    entries = [
        f'  "{key}": [\n    ' + ",\n    ".join(map(line, value)) + "\n  ]"
        if isinstance(value, list) and value
        else f'  "{key}": {line(value)}'
        for key, value in _to_document(genome).items()
    ]
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def _parse(text: bytes) -> dict[str, Any]:
    if len(text) > MAX_TEXT_BYTES:
        raise FormatError(TOO_MUCH_TEXT)
    try:
        # Unlike msgspec, this reads a BOM and UTF-16, and lets NaN reach a check that names it.
        raw = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is damaged, or no genome: not valid JSON ({error})") from None
    if not isinstance(raw, dict) or str(raw.get("format")).lower() != FORMAT:
        raise FormatError(f'it is not a genome: it lacks "format": "{FORMAT}"')
    version = raw.get("version")
    if type(version) not in (int, float) or not version >= 1:  # type: ignore[operator]
        raise FormatError('its "version" must be a number, 1 or more')
    if version != VERSION:
        raise FormatError(f"its version, {version}, is newer than this CPPN Studio reads: upgrade")
    check_size(*(len(v) if isinstance(v := raw.get(k), list) else 0 for k in ("nodes", "links")))
    return raw


def decode(text: bytes) -> Genome:
    """Raises FormatError or GenomeError."""
    raw = _parse(text)
    try:
        document = msgspec.convert(raw, _Document)
        "".join(node.id for node in document.nodes).encode()
    except msgspec.ValidationError as error:
        raise FormatError(str(error)) from None
    except UnicodeError:
        raise FormatError("it holds text that is not valid Unicode") from None

    weights: defaultdict[str, dict[str, complex]] = defaultdict(dict)
    for link in document.links:
        weight = complex(*link.weight) if isinstance(link.weight, tuple) else link.weight
        weights[link.target][link.source] = weights[link.target].get(link.source, 0) + weight
    if strays := weights.keys() - {node.id for node in document.nodes}:
        kind = "the input" if min(strays) in INPUTS else "the unknown id"
        raise FormatError(f"a link leads to {kind} {quoted(min(strays))}")
    nodes = tuple(
        Node(node.id, node.fn.lower(), weights[node.id], **_parameters(entry))
        for node, entry in zip(document.nodes, raw["nodes"], strict=True)
    )
    stops = document.color.stops
    palette = (
        DEFAULT_PALETTE if stops is None else Palette(tuple(Stop(s.at, s.color) for s in stops))
    )
    mode = document.color.mode.lower()
    return Genome(nodes, tuple(document.outputs), mode, palette, document.view or View())


def _parameters(entry: dict[str, object]) -> dict[str, object]:
    named = ((key.lower(), value) for key, value in entry.items() if value is not None)
    return {key: value for key, value in named if key in _PARAMETERS}
