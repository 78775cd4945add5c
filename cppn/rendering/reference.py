"""The maths in plain float64 NumPy: slow, easy to read, and what the kernel is checked against."""

from collections.abc import Sequence

import numpy as np

from cppn.model import color
from cppn.model.activations import Signal, frac
from cppn.model.genome import Genome


def evaluate(genome: Genome, points: Signal) -> dict[str, Signal]:
    """Every input's and live node's signal at the complex points x + iy."""
    signals = {"x": points.real.copy(), "y": points.imag.copy(), "d": np.abs(points)}
    signals["bias"] = np.ones_like(signals["x"])
    for node in genome.live_nodes:
        total = np.zeros_like(points if node.function.phasor else signals["x"])
        for source, weight in node.inputs:
            if node.function.phasor:
                total += weight * signals[source]
            elif genome.is_phasor(source):
                total += (weight * signals[source]).real
            else:
                total += weight.real * signals[source]
        signals[node.id] = node.function(total, **node.options)
    return signals


def _palette_color(palette: color.Palette, tone: Signal, shade: Signal, hue: Signal) -> Signal:
    light, a, b = np.moveaxis(palette.lab_at((tone + 1) / 2), -1, 0)
    shade, turn = np.clip(shade, -1, 1), color.HUE_TURN * np.clip(hue, -1, 1)
    gain = 1 + color.SHADE_LIFT * shade * (1 - light)
    gain -= color.SHADOW_DEPTH * np.minimum(shade, 0) ** 2
    a = a + color.SHADOW_WARMTH * np.maximum(1 - gain, 0) * np.maximum(b, 0)
    along = 1 - turn * turn / 2
    lab = np.stack([light, along * a - turn * b, along * b + turn * a], axis=-1)
    return color.to_srgb(color.lab_to_linear(gain[..., None] * lab))


def colorize(genome: Genome, values: Sequence[Signal]) -> Signal:
    """sRGB in [0, 1] from the outputs' values."""
    if genome.mode == "palette":
        return _palette_color(genome.palette, *values)
    if genome.mode == "rgb":
        return np.asarray(np.clip((np.stack(values, axis=-1) + 1) / 2, 0, 1))
    brightness = np.minimum(np.abs(values[-1]), 1)
    if genome.mode == "gray":
        return np.stack([brightness] * 3, axis=-1)
    sixths, chroma = 6 * frac(values[0]), brightness * np.clip(values[1], 0, 1)
    dips = (2 - np.abs(sixths - 3), np.abs(sixths - 2) - 1, np.abs(sixths - 4) - 1)
    return np.stack([brightness - chroma * np.clip(dip, 0, 1) for dip in dips], axis=-1)


def render_reference(
    genome: Genome, width: int, height: int, samples: int = 1, *, rows: slice = slice(None)
) -> Signal:
    """The picture, or some of its rows, as sRGB in [0, 1]."""
    span = samples * min(width, height)
    u = (2 * np.arange(samples * width) + 1 - samples * width) / span
    v = (2 * np.arange(samples * height) + 1 - samples * height) / span
    v = v.reshape(height, samples)[rows].reshape(-1, 1)
    with np.errstate(all="ignore"):
        signals = evaluate(genome, genome.view.centre + (u + 1j * v) * genome.view.axis)
        values = [signals[name].real for name in genome.outputs]
        lowest = -1 if genome.mode in ("palette", "rgb") else 0  # what an overflow counts as
        srgb = colorize(genome, [np.where(np.isnan(value), lowest, value) for value in values])
    if samples == 1:
        return srgb
    return color.to_srgb(color.to_linear(srgb).reshape(-1, samples, width, samples, 3).mean((1, 3)))
