"""The `.cppn` format: a genome as JSON."""

import hashlib
import json
from collections import defaultdict
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from cppn.errors import FormatError, quoted
from cppn.formats import migrations
from cppn.model.activations import FUNCTIONS
from cppn.model.color import DEFAULT_PALETTE, Palette, Stop
from cppn.model.form import Figure, Level, Patch, Pull
from cppn.model.genome import Genome
from cppn.model.motion import Motion, Movement
from cppn.model.network import INPUTS, Node, check_size
from cppn.model.outline import Lettering, Outline
from cppn.model.parts import Area, Part, check_tree
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.view import View
from cppn.styles import STYLES

FORMAT = "cppn-genome"
VERSION = len(migrations.STEPS) + 1
MAX_TEXT_BYTES = 32 * 2**20
TOO_MUCH_TEXT = "the genome text is too large: the limit is 32 MB"

_PARAMETERS = {each.name for function in FUNCTIONS.values() for each in function.parameters}


class _Node(msgspec.Struct):
    id: str
    fn: str
    held: bool = False


class _Link(msgspec.Struct, rename={"source": "from", "target": "to"}):
    source: str
    target: str
    weight: float | tuple[float, float]


class _Stop(msgspec.Struct):
    at: float
    color: str


class _Output(msgspec.Struct):
    node: str
    gain: float = 1.0
    offset: float = 0.0


class _Style(msgspec.Struct):
    name: str
    parameters: dict[str, float] = {}
    stops: list[_Stop] | None = None
    ground: str | None = None
    material: float = 0.0
    ink: int | None = None


class _Canvas(msgspec.Struct):
    aspect: float = 1.0
    view: View = View()
    symmetry: Symmetry = NONE


class _Outline(msgspec.Struct):
    loops: list[list[float]]
    lettering: Lettering | None = None


class _Document(msgspec.Struct):
    nodes: list[_Node]
    links: list[_Link]
    outputs: dict[str, str | _Output]
    style: _Style
    canvas: _Canvas = msgspec.field(default_factory=_Canvas)
    figure: dict[str, Any] | None = None
    pulls: tuple[Pull, ...] = ()
    patches: tuple[Patch, ...] = ()
    turbulence: float = 0.0
    motion: Motion | None = None
    parts: list["_Part"] = []
    areas: list["_Area"] = []


class _Part(msgspec.Struct):
    genome: dict[str, Any]
    arrangement: str = "one"
    parameters: dict[str, float] = {}
    x: float = 0.0
    y: float = 0.0
    size: float = 1.0
    turn: float = 0.0
    lies: str = "before"
    seed: int = 0
    held: bool = False
    hidden: bool = False
    clearing: float = 0.0
    halo: float = 0.0


class _Area(msgspec.Struct):
    genome: dict[str, Any]
    ellipse: Patch
    held: bool = False
    is_inset: bool = False


def _fields(record: Any, usual: Any = None) -> dict[str, Any]:
    """Those that differ from the usual ones."""
    found = vars(record).items()
    return {name: value for name, value in found if usual is None or value != getattr(usual, name)}


def _node(node: Node) -> dict[str, Any]:
    held = {"held": True} if node.held else {}
    return {"id": node.id, "fn": node.fn, **dict(node.parameters), **held}


def _style(genome: Genome, is_root: bool) -> dict[str, Any]:
    style: dict[str, Any] = {"name": genome.mode, "parameters": dict(genome.parameters)}
    if genome.material:
        style["material"] = genome.material
    if genome.ink is not None:
        style["ink"] = genome.ink
    if not is_root:
        return style
    if genome.style.uses_palette or genome.palette != DEFAULT_PALETTE:
        style["stops"] = [{"at": at, "color": shade} for at, shade in genome.palette.stops]
    return style | ({"ground": genome.palette.ground} if genome.palette.ground else {})


def _motion(motion: Motion) -> dict[str, Any]:
    movements = [
        {"kind": each.kind, "amount": each.amount} | _fields(each, Movement(each.kind))
        for each in motion.movements
    ]
    tempo = {"bpm": float(motion.bpm)} if motion.bpm else {}
    stagger = {"stagger": motion.stagger} if motion.stagger else {}
    return {"movements": movements, "seconds": motion.seconds, **tempo, **stagger}


def _figure(figure: Figure) -> dict[str, Any]:
    own = {name: value for name, value in vars(figure).items() if name != "outline"}
    if (outline := figure.outline) is None:
        return own
    typed = {"lettering": _fields(outline.lettering)} if outline.lettering else {}
    loops = [np.array(each).view(float).tolist() for each in outline.loops]
    return own | {"outline": typed | {"loops": loops}}


def _part(part: Part) -> dict[str, Any]:
    unused = ["genome", *(name for name in ("clearing", "halo") if not getattr(part, name))]
    own = {name: value for name, value in vars(part).items() if name not in unused}
    return own | {"parameters": dict(part.parameters), "genome": _body(part.genome)}


def _area(area: Area) -> dict[str, Any]:
    return vars(area) | {"ellipse": _fields(area.ellipse), "genome": _body(area.genome)}


def _body(genome: Genome, *, is_root: bool = False) -> dict[str, Any]:
    outputs = zip(genome.style.outputs, genome.outputs, genome.levels, strict=True)
    document = {
        "nodes": [*map(_node, genome.nodes)],
        "links": [
            {"from": source, "to": node.id, "weight": [w.real, w.imag] if w.imag else w.real}
            for node in genome.nodes
            for source, w in node.inputs
        ],
        "outputs": {
            role: name if level == Level() else {"node": name, **level._asdict()}
            for role, name, level in outputs
        },
        "figure": genome.figure and _figure(genome.figure),
        "pulls": [*map(_fields, genome.pulls)] or None,
        "patches": [*map(_fields, genome.patches)] or None,
        "turbulence": genome.turbulence or None,
        "style": _style(genome, is_root),
        "canvas": {
            "aspect": genome.aspect,
            "view": _fields(genome.view),
            "symmetry": _fields(genome.symmetry, NONE),
        },
        "motion": genome.motion and _motion(genome.motion),
        "parts": [*map(_part, genome.parts)] or None,
        "areas": [*map(_area, genome.areas)] or None,
    }
    return {key: value for key, value in document.items() if value is not None}


def _to_document(genome: Genome) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **_body(genome, is_root=True)}


def digest(genome: Genome) -> bytes:
    """The same for equal genomes. It leaves the format's version out."""
    return hashlib.sha256(msgspec.json.encode(_to_document(genome) | {"version": None})).digest()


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
    if version not in range(1, VERSION + 1):
        raise FormatError(f"its version, {version}, is newer than this CPPN Studio reads: upgrade")
    _check_limits(raw)
    return raw


def _listed(raw: object, key: str) -> list[Any]:
    found = raw.get(key) if isinstance(raw, dict) else None
    return found if isinstance(found, list) else []


def _check_limits(raw: dict[str, Any]) -> None:
    """By counting alone, before anything is built."""
    level: list[object] = [raw]
    parts = depth = nodes = links = 0
    while level:
        check_tree(parts, depth)
        nodes += sum(len(_listed(each, "nodes")) for each in level)
        links += sum(len(_listed(each, "links")) for each in level)
        check_size(nodes, links)
        within = [one for each in level for key in ("parts", "areas") for one in _listed(each, key)]
        level = [each.get("genome") for each in within if isinstance(each, dict)]
        parts, depth = parts + len(within), depth + 1


def decode(text: bytes, aspect: float = 1.0) -> Genome:
    """`aspect` is for a version that stores none. Raises FormatError or GenomeError."""
    raw = _parse(text)
    try:
        return _genome(migrations.upgraded(raw, aspect))
    except msgspec.ValidationError as error:
        raise FormatError(str(error)) from None
    except UnicodeError:
        raise FormatError("it holds text that is not valid Unicode") from None


def _read_figure(raw: dict[str, Any] | None) -> Figure | None:
    if raw is None:
        return None
    figure = msgspec.convert(raw | {"outline": None}, Figure)
    if (stored := msgspec.convert(raw.get("outline"), _Outline | None)) is None:
        return figure
    if any(len(each) % 2 for each in stored.loops):
        raise FormatError("an outline's loop needs an x and a y for each point")
    "".join(vars(stored.lettering).values() if stored.lettering else ()).encode()  # is it Unicode?
    loops = tuple(tuple(np.array(each, float).view(complex)) for each in stored.loops)
    return replace(figure, outline=Outline(loops, stored.lettering))


def _read_part(stored: _Part, palette: Palette) -> Part:
    given = msgspec.structs.asdict(stored)
    given |= {name: given[name].lower() for name in ("arrangement", "lies")}
    given |= {"genome": _genome(stored.genome, palette), "parameters": ()}
    part = Part(**given)
    return part.with_parameters(**{name.lower(): at for name, at in stored.parameters.items()})


def _genome(raw: dict[str, Any], palette: Palette = DEFAULT_PALETTE) -> Genome:
    document = msgspec.convert(raw, _Document)
    moved = (name for each in (document.motion or Motion()).movements for name in each.nodes)
    "".join([*(node.id for node in document.nodes), *moved]).encode()

    weights: defaultdict[str, dict[str, complex]] = defaultdict(dict)
    for link in document.links:
        weight = complex(*link.weight) if isinstance(link.weight, tuple) else link.weight
        weights[link.target][link.source] = weights[link.target].get(link.source, 0) + weight
    if strays := weights.keys() - {node.id for node in document.nodes}:
        kind = "the input" if min(strays) in INPUTS else "the unknown id"
        raise FormatError(f"a link leads to {kind} {quoted(min(strays))}")
    nodes = tuple(
        Node(node.id, node.fn.lower(), weights[node.id], held=node.held, **_parameters(entry))
        for node, entry in zip(document.nodes, raw["nodes"], strict=True)
    )
    mode, stops, canvas = document.style.name.lower(), document.style.stops, document.canvas
    if stops is not None:
        palette = Palette(tuple(Stop(s.at, s.color) for s in stops), document.style.ground)
    outputs = _outputs(mode, document.outputs)
    genome = Genome(
        nodes=nodes,
        outputs=tuple(output.node for output in outputs),
        levels=tuple(Level(output.gain, output.offset) for output in outputs),
        pulls=document.pulls,
        patches=document.patches,
        figure=_read_figure(document.figure),
        ink=document.style.ink,
        turbulence=document.turbulence,
        material=document.style.material,
        mode=mode,
        parameters=tuple(
            positions := {k.lower(): v for k, v in document.style.parameters.items()}.items()
        ),
        palette=palette,
        aspect=canvas.aspect,
        view=canvas.view,
        symmetry=canvas.symmetry,
        motion=document.motion,
        parts=tuple(_read_part(each, palette) for each in document.parts),
        areas=tuple(
            Area(_genome(a.genome, palette), a.ellipse, a.held, a.is_inset) for a in document.areas
        ),
    )
    if unknown := dict(positions).keys() - dict(genome.parameters).keys():
        raise FormatError(f"the style {mode} has no parameter {quoted(min(unknown))}")
    return genome


def _outputs(mode: str, given: dict[str, str | _Output]) -> list[_Output]:
    if mode not in STYLES:
        raise FormatError(f"unknown style {quoted(mode)}: it may be from a newer CPPN Studio")
    roles, by_role = STYLES[mode].outputs, {role.lower(): each for role, each in given.items()}
    if by_role.keys() != set(roles):
        raise FormatError(f"the style {mode} needs the outputs {', '.join(roles)}")
    return [_Output(each) if isinstance(each := by_role[role], str) else each for role in roles]


def _parameters(entry: dict[str, object]) -> dict[str, object]:
    named = ((key.lower(), value) for key, value in entry.items() if value is not None)
    return {key: value for key, value in named if key in _PARAMETERS}
