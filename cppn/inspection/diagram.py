"""What a drawing of a network needs: a place for each node, and the picture that it computes."""

import itertools
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from cppn.maths.colors import to_srgb
from cppn.model.activations import Signal
from cppn.model.color import lab_to_linear
from cppn.model.genome import Genome
from cppn.rendering import Pixels, render_signals

_SWEEPS = 4
_MOST_PIXELS = 3_000_000
_PHASES, _SIZES = 96, 32
_ROW_STEP = 0.25  # between the places tried for a new node
_CLEAR_ROWS = 0.75  # above and below a node: room for it and its labels

Place = tuple[float, float]
"""A column and a row."""


def layout(genome: Genome) -> dict[str, Place]:
    """A column and a row for x, y, d and each node. Links run left to right, and cross little."""
    column = dict.fromkeys(("x", "y", "d"), 0)
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for node in genome.nodes:
        sources = [source for source, _ in node.inputs if source != "bias"]
        column[node.id] = 1 + max(map(column.__getitem__, sources), default=0)
        for source in sources:
            if column[source]:  # nearly everything reads the inputs, so they say nothing of order
                neighbours[source].append(node.id)
                neighbours[node.id].append(source)
    last = max(column.values())
    for name in set(genome.roots) & genome.by_id.keys():
        if all(column[other] < column[name] for other in neighbours[name]):
            column[name] = last
    layers: defaultdict[int, list[str]] = defaultdict(list)
    for name, index in column.items():
        layers[index].append(name)
    row = dict.fromkeys(column, 0.0)

    def pull(name: str) -> float:
        return sum(row[other] for other in neighbours[name]) / max(len(neighbours[name]), 1)

    for sweep in range(_SWEEPS):
        for index in sorted(layers, reverse=sweep % 2 == 1):
            layer = sorted(layers[index], key=pull)
            # Staggered columns keep a long link from running behind every node on its way.
            top = -(len(layer) - 1) / 2 + (index % 3 - 1) * 0.4 * (0 < index < last)
            row.update({name: top + place for place, name in enumerate(layer)})
    return {name: (column[name], row[name]) for name in column}


def _free_place(wanted: Place, taken: Mapping[str, Place]) -> Place:
    """The nearest in the same column that is clear of every other."""
    column, row = wanted
    rows = np.array([other for across, other in taken.values() if abs(across - column) < 1])
    tried = (row + way * count * _ROW_STEP for count in itertools.count() for way in (1, -1))
    return column, next(each for each in tried if np.all(np.abs(rows - each) >= _CLEAR_ROWS))


def _between(sources: list[Place], targets: list[Place]) -> Place:
    """Right of a node's sources, and if there is any room, left of its targets."""
    left = max((column for column, _ in sources), default=0)
    right = min((column for column, _ in targets), default=left)
    rows = [row for _, row in sources + targets]
    column = min(left + 1, (left + right) / 2) if right > left else left + 1
    return column, sum(rows) / max(len(rows), 1)


def extended_layout(genome: Genome, earlier: Mapping[str, Place]) -> dict[str, Place]:
    """The earlier places as they were, and one among its neighbours for each new node.

    A node that is gone keeps its place, to which Undo can bring it back.
    """
    if earlier.keys().isdisjoint(genome.by_id):
        return layout(genome)
    places = dict(earlier)
    for node in genome.nodes:
        if node.id not in places:
            sources = [places[source] for source in node.weights if source != "bias"]
            readers = (other.id for other in genome.nodes if node.id in other.weights)
            targets = [places[reader] for reader in readers if reader in places]
            places[node.id] = _free_place(_between(sources, targets), places)
    return places


def phase_colors(phase: Signal, size: Signal) -> Pixels:
    """Phase as hue, and a size from 0 to 1 as lightness."""
    hue = (0.03 + 0.11 * size) * np.exp(1j * (phase + 0.5))
    lab = np.stack(np.broadcast_arrays(0.2 + 0.58 * size, hue.real, hue.imag), axis=-1)
    return np.asarray(255 * to_srgb(lab_to_linear(lab)) + 0.5, np.uint8)


def node_pictures(genome: Genome, side: int = 96) -> dict[str, Pixels]:
    """From one pass of the renderer. A real node is grey, from its lowest value to its highest."""
    side = min(side, int((_MOST_PIXELS / (len(genome.nodes) + 4)) ** 0.5))
    wheel = phase_colors(
        np.arange(_PHASES)[:, None] * (2 * np.pi / _PHASES), np.linspace(0, 1, _SIZES)
    )
    pictures = {}
    for name, signal in render_signals(genome, side, side, aspect=genome.aspect).items():
        if signal.dtype.kind == "c":
            size = np.abs(signal)
            phases = np.rint(np.angle(signal) * (_PHASES / 2 / np.pi)).astype(int) % _PHASES
            pictures[name] = wheel[
                phases, (size * ((_SIZES - 1) / (size.max() + 1e-9))).astype(int)
            ]
        else:
            low, high = np.sort(signal[::3, ::3], axis=None)[[side // 24, -1 - side // 24]]
            level = (signal - low + 1e-6) / (high - low + 2e-6)
            pictures[name] = np.repeat((255 * level.clip(0, 1)).astype(np.uint8)[..., None], 3, 2)
    return pictures
