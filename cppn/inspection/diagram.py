"""What a drawing of a network needs: a place for each node, and the picture that it computes."""

from collections import defaultdict

import numpy as np

from cppn.maths.colors import to_srgb
from cppn.model.activations import Signal
from cppn.model.color import lab_to_linear
from cppn.model.genome import Genome
from cppn.rendering import Pixels, render_signals

_SWEEPS = 4
_MOST_PIXELS = 3_000_000
_PHASES, _SIZES = 96, 32


def layout(genome: Genome) -> dict[str, tuple[int, float]]:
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
