"""Brings a genome's JSON from any released version to the present one, a version at a time.

A step knows its own two versions and nothing of the model, so once released it never changes.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import msgspec

from cppn.errors import FormatError, quoted

Document = dict[str, Any]
Weights = dict[str, complex]
Fold = dict[str, tuple[Document, Weights]]
"""For each of a fold's nodes: its function with its parameters, and its weights."""

_ROLES_1 = {
    "palette": ("tone", "shade", "hue turn"),
    "rgb": ("red", "green", "blue"),
    "hsb": ("hue", "saturation", "brightness"),
    "gray": ("grey",),
}
_RAW = ("x", "y", "d")
_ROUNDING = 1e-9


class _Node1(msgspec.Struct):
    id: str
    fn: str


class _Link1(msgspec.Struct, rename={"source": "from", "target": "to"}):
    source: str
    target: str
    weight: float | tuple[float, float]


class _Color1(msgspec.Struct):
    mode: str
    stops: Any = None


class _Version1(msgspec.Struct):
    nodes: list[_Node1]
    links: list[_Link1]
    outputs: list[str]
    color: _Color1
    view: dict[str, Any] | None = None


def _tile(found: Fold) -> tuple[Document, Fold]:
    def rate(axis: str) -> float:
        waves = (found.get(f"fold.{fn}-{axis}", ({}, {}))[1] for fn in ("sin", "cos"))
        return max(abs(weights.get(axis, 0).real) for weights in waves) or math.pi

    aspect = min(max(0.125, rate("y") / rate("x")), 8)
    if math.isclose(simple := Fraction(aspect).limit_denominator(1000), aspect, rel_tol=1e-12):
        aspect = float(simple)
    rates = {"x": math.pi / max(aspect, 1), "y": math.pi * min(aspect, 1)}
    fold: Fold = {
        f"fold.{fn}-{axis}": ({"fn": fn}, {axis: rates[axis]})
        for fn in ("sin", "cos")
        for axis in "xy"
    }
    fold["fold.x"] = {"fn": "identity"}, {"fold.sin-x": 0.6, "fold.cos-y": 0.3}
    fold["fold.y"] = {"fn": "identity"}, {"fold.sin-y": 0.6, "fold.cos-x": -0.3}
    fold["fold.d"] = {"fn": "identity"}, {"bias": 0.7, "fold.cos-x": -0.3, "fold.cos-y": -0.3}
    return {"aspect": aspect, "symmetry": {"pattern": "tile"}}, fold


def _rosette(found: Fold) -> tuple[Document, Fold]:
    folds = found["fold.z"][0].get("n")
    rate = found["fold.twist"][0].get("rate", 0) if "fold.twist" in found else 0
    mirror = "fold.y" in found and found["fold.y"][0]["fn"] == "abs"
    upright: Weights = {"y": -1, "x": 1j}
    fold: Fold = {
        "fold.z": ({"fn": "harmonic", "n": folds}, {"fold.twist": 1} if rate else upright),
        "fold.x": ({"fn": "identity"}, {"fold.z": 1}),
        "fold.y": ({"fn": "abs" if mirror else "identity"}, {"fold.z": -1j}),
    }
    if rate:
        fold["fold.twist"] = {"fn": "twist", "rate": rate}, upright
    return {
        "symmetry": {"folds": folds, "mirror": mirror, "twist": rate}
    }, fold if folds != 1 else {}


def _claimed_fold(found: Fold) -> tuple[Document, Fold]:
    """The canvas that these nodes' ids stand for, and the nodes that release 0.1 built for it."""
    if any(name.startswith(("fold.sin-", "fold.cos-")) for name in found):
        return _tile(found)
    if "fold.z" in found:
        return _rosette(found)
    return {"symmetry": {"mirror": True}}, {"fold.x": ({"fn": "abs"}, {"x": 1})}


def _is_intact(found: Fold, fold: Fold) -> bool:
    return bool(found) and all(
        name in fold
        and function == fold[name][0]
        and weights.keys() == fold[name][1].keys()
        and all(abs(weights[source] - w) < _ROUNDING for source, w in fold[name][1].items())
        for name, (function, weights) in found.items()
    )


def _unfolded(raw: Document, old: _Version1, weights: dict[str, Weights]) -> Document | None:
    """Version 1 built symmetry from nodes named `fold.`. Where they are intact, it is stored."""
    found: Fold = {
        node["id"]: ({k: v for k, v in node.items() if k != "id"}, weights[node["id"]])
        for node in raw["nodes"]
        if node["id"].startswith("fold.")
    }
    canvas, fold = _claimed_fold(found)
    inputs = {f"fold.{name}": name for name in _RAW if f"fold.{name}" in fold}
    links = [link for link in raw["links"] if link["to"] not in found]
    read = {*old.outputs, *(link["from"] for link in links)}
    hidden = (fold.keys() - inputs.keys()) | set(inputs.values()) | (fold.keys() - found.keys())
    view = old.view or {}
    is_seamy = "aspect" in canvas and (view.get("zoom", 1), view.get("rotation", 0)) != (1, 0)
    complete = all(
        source in found or source in (*_RAW, "bias") for _, ws in found.values() for source in ws
    )
    if not (_is_intact(found, fold) and complete and read.isdisjoint(hidden)):
        return None
    if is_seamy:  # it must draw as it did, which a pattern no longer can
        return {"canvas": {"aspect": canvas["aspect"]}}
    return {
        "nodes": [node for node in raw["nodes"] if node["id"] not in found],
        "links": [link | {"from": inputs.get(link["from"], link["from"])} for link in links],
        "outputs": [inputs.get(name, name) for name in old.outputs],
        "canvas": canvas,
    }


def _mask_nodes(old: _Version1, weights: dict[str, Weights]) -> set[str]:
    """A kept part's mask, the nodes that shape it, and the gates that it opens."""
    kept = {node.id for node in old.nodes if node.id.startswith("keep.")}
    masks = (name for name in kept if not name.endswith(("+", "-")))
    return kept | {source for name in masks for source in weights[name]}


def _from_version_1(raw: Document, aspect: float) -> Document:
    old = msgspec.convert(raw, _Version1)
    mode = old.color.mode.lower()
    if mode not in _ROLES_1:
        raise FormatError(f"unknown colour mode {quoted(mode)}")
    if len(old.outputs) != (needed := len(_ROLES_1[mode])):
        raise FormatError(f"the colour mode {mode} needs {needed} outputs, not {len(old.outputs)}")
    weights: defaultdict[str, Weights] = defaultdict(dict)
    for link in old.links:
        weight = complex(*link.weight) if isinstance(link.weight, tuple) else link.weight
        weights[link.target][link.source] = weights[link.target].get(link.source, 0) + weight
    raw = raw | {"nodes": [node | {"fn": node["fn"].lower()} for node in raw["nodes"]]}
    is_distinct = len({node.id for node in old.nodes}) == len(old.nodes)
    new: Document = raw | {"canvas": {}} | ((is_distinct and _unfolded(raw, old, weights)) or {})
    held = _mask_nodes(old, weights)
    return {
        "nodes": [node | {"held": node["id"] in held} for node in new["nodes"]],
        "links": new["links"],
        "outputs": dict(zip(_ROLES_1[mode], new["outputs"], strict=True)),
        "style": {"name": mode, "stops": old.color.stops},
        "canvas": {"aspect": aspect, "view": old.view or {}} | new["canvas"],
    }


class _Movement2(msgspec.Struct):
    kind: str
    nodes: list[str] = []


class _Motion2(msgspec.Struct):
    movements: list[_Movement2] = []


class _Version2(msgspec.Struct):
    nodes: list[_Node1]
    links: list[_Link1]
    figure: dict[str, Any] | None = None
    motion: _Motion2 | None = None


def _winding(node: Document) -> object:
    """Version 2 turned a flowing node's sum once, however often that took its signal round."""
    node = {key.lower(): value for key, value in node.items()}
    return {"harmonic": node.get("n"), "product": 2}.get(node["fn"].lower(), 1)


def _from_version_2(raw: Document, _: float) -> Document:
    old, new = msgspec.convert(raw, _Version2), dict(raw)
    # The masks of kept areas stay in the network, as ordinary nodes.
    masks = {node.id for node in old.nodes if node.id.startswith("keep.")}
    masks |= {link.source for link in old.links if link.target in masks}
    new["nodes"] = [
        node | {"held": False} if node["id"] in masks else node for node in raw["nodes"]
    ]
    if old.figure:
        new["figure"] = old.figure | {"is_drawn": old.figure.get("freedom") == 1}
    if old.motion and old.motion.movements:
        windings = {node["id"]: _winding(node) for node in raw["nodes"]}
        movements = []
        for movement, stored in zip(old.motion.movements, raw["motion"]["movements"], strict=True):
            laps = [windings.get(name, 1) for name in movement.nodes]
            goes_round_more = movement.kind == "flow" and any(each != 1 for each in laps)
            movements.append(stored | {"laps": laps} if goes_round_more else stored)
        new["motion"] = raw["motion"] | {"movements": movements}
    return new


STEPS: list[Callable[[Document, float], Document]] = [_from_version_1, _from_version_2]
"""Entry n takes a document from version n + 1 to n + 2."""


def upgraded(raw: Document, aspect: float) -> Document:
    """`aspect` is the shape at which a picture that stores none was last shown."""
    for step in STEPS[int(raw["version"]) - 1 :]:
        raw = step(raw, aspect)
    return raw
