"""Measures a form on its fields, where a style's texture cannot confuse it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Phasor, Value
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.symmetry import Plane
from cppn.rendering import Raster
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.renderer import draw_values

Floats = NDArray[np.float32]

SIDE = 48

_FLAT_FIELD = 1e-3  # a field that ranges over less draws nothing
_TAIL = 0.05  # of the points at each end, which `tan` or a lone spike could send anywhere
_RANGE_IN_DEVIATIONS = 3.2  # between those tails
_VISIBLE = 2.2  # deviations: no style tells further values apart
_FEWEST_POINTS = 24  # a smaller figure says too little, so the whole frame is measured
_AROUND_FIGURE = 1.4  # times its ellipse: where the outline can be
_KINK = 0.3  # in deviations: a bend between three neighbours that reads as an edge or as noise
_SIGNIFICANT = 5


def _ranges(values: Floats) -> tuple[Floats, Floats]:
    """The middle and the deviation of each row, without its extremes."""
    ordered = np.sort(values[:, :: 1 + values.shape[1] // 400], axis=1)
    cut = int(_TAIL * ordered.shape[1])
    middle = ordered[:, cut : ordered.shape[1] - cut]
    return middle.mean(axis=1), (middle[:, -1] - middle[:, 0]) / np.float32(_RANGE_IN_DEVIATIONS)


def _level(middle: float, deviation: float, wanted: Level) -> Level:
    """`wanted` is the deviation and the middle that the field should have."""
    gain = wanted.gain / max(deviation, _FLAT_FIELD)
    gain = float(f"{gain:.{_SIGNIFICANT}g}")
    return Level(gain, round(wanted.offset - gain * middle, _SIGNIFICANT))


def _weights(genome: Genome) -> Floats:
    return np.asarray(np.array(genome.style.weights, np.float32) / sum(genome.style.weights))


def _detail(slopes: Floats, weights: Floats) -> float:
    return max(float(slopes @ weights), _FLAT_FIELD)


class Probe:
    def __init__(
        self, genome: Genome, *, level_figure: bool = True, like: "Probe | None" = None
    ) -> None:
        """With `level_figure`, a bred figure is measured as `levelled` will leave it.

        With `like`, the fields are centred and scaled as its are, and not by their own ranges.
        """
        self.genome, self.figure = genome, genome.figure
        across = round(SIDE * genome.aspect**0.5)
        raster = Raster(across, round(across / genome.aspect))
        self._per_cell = min(raster.width, raster.height) / 2

        def values(point: Phasor, *_: Value) -> list[Value]:
            plane = plane_at(genome, point)
            signals = evaluate(genome.live_nodes, plane)
            roots = [signals[name].real for name in genome.roots]
            if self.figure and genome.outline:
                return [*roots[:-1], self.figure.field(roots[-1], plane)]
            return [*roots, plane.x, plane.y] if self.figure else roots

        planes = draw_values(genome, values, raster)
        count = len(genome.outputs)
        self.mask: NDArray[np.bool_] | None = None
        if genome.outline:
            self.mask = planes[count] > 0
        elif self.figure:
            self._find_figure(self.figure, *planes[count:], level=level_figure)
        self._shown = (
            self.mask if self.mask is not None and self.mask.sum() >= _FEWEST_POINTS else None
        )
        raw = planes[:count]
        self.middles, self.deviations = _ranges(
            raw.reshape(count, -1) if self._shown is None else raw[:, self._shown]
        )
        scales = 1 / np.maximum((like or self).deviations, _FLAT_FIELD)
        standard = (raw - (like or self).middles[:, None, None]) * scales[:, None, None]
        self.fields: Floats = np.maximum(np.minimum(standard, _VISIBLE), -_VISIBLE)
        self.weights = _weights(genome)

    def _find_figure(
        self, figure: Figure, signal: Floats, x: Floats, y: Floats, *, level: bool
    ) -> None:
        with np.errstate(all="ignore"):
            plane = Plane(x, y, 0.0)
            self.reach = figure.reach(plane)
            around = signal[self.reach < _AROUND_FIGURE]
            if level and not figure.is_drawn and len(around) >= _FEWEST_POINTS:
                (middle,), (deviation,) = _ranges(around[None])
                figure = replace(figure, level=_level(float(middle), float(deviation), Level()))
            self.figure, self.mask = figure, figure.field(signal, plane) > 0

    def _mean(self, values: Floats, margin: int = 0) -> Floats:
        """For each field, over the part that shows."""
        if self._shown is None:
            return np.asarray(values.reshape(len(values), -1).mean(axis=1))
        weights = self._shown[
            margin : len(self._shown) - margin, margin : self._shown.shape[1] - margin
        ]
        return np.asarray(values[:, weights].sum(axis=1) / max(weights.sum(), 1))

    @property
    def ranges(self) -> list[Level]:
        """The deviation and the middle of each field, as the genome's levels leave it."""
        found = zip(
            self.genome.levels, self.middles.tolist(), self.deviations.tolist(), strict=True
        )
        return [
            Level(gain * deviation, gain * middle + offset)
            for (gain, offset), middle, deviation in found
        ]

    def levelled(self, ranges: Sequence[Level] = ()) -> Genome:
        """The genome with fields of these `ranges`, or else centred on 0 with a deviation of 1."""
        wanted = ranges or [Level()] * len(self.middles)
        levels = map(_level, self.middles.tolist(), self.deviations.tolist(), wanted)
        return self.genome.but(levels=tuple(levels), figure=self.figure)

    @cached_property
    def texture(self) -> tuple[Floats, Floats]:
        """For each field: its mean slope, and the share of it that is kinked."""
        f = self.fields
        centre = f[:, 1:-1, 1:-1]
        left, right = centre - f[:, 1:-1, :-2], f[:, 1:-1, 2:] - centre
        up, down = centre - f[:, :-2, 1:-1], f[:, 2:, 1:-1] - centre
        slope = self._mean(np.sqrt(right * right + down * down), 1) * self._per_cell
        kinks = self._mean((np.abs(right - left) + np.abs(down - up) > 2 * _KINK).astype("f"), 1)
        return slope, kinks

    @property
    def detail(self) -> float:
        """The fields' mean slope. One plain slope across a square picture has about 1.8."""
        return _detail(self.texture[0], self.weights)

    @property
    def roughness(self) -> float:
        """The share of the picture that is hard edges or noise."""
        return float(self.texture[1] @ self.weights)

    @property
    def is_flat(self) -> NDArray[np.bool_]:
        return self.deviations <= _FLAT_FIELD

    @property
    def is_blank(self) -> bool:
        return bool(self.is_flat[self.weights.argmax()])

    def change_from(self, other: "Probe") -> Floats:
        """A vector whose length is `distance`. Both must have the same aspect and outputs."""
        change = (self.fields - other.fields) * np.sqrt(self.weights)[:, None, None]
        if self.mask is None or other.mask is None:
            return np.asarray(change.ravel() / np.float32(math.sqrt(change[0].size)))
        # Ground that becomes figure counts for as much as two unrelated fields do.
        change = np.where(self.mask & other.mask, change, 0)
        change[0] += np.float32(math.sqrt(2)) * (self.mask.astype("f") - other.mask)
        return np.asarray(
            change.ravel() / np.float32(math.sqrt(max((self.mask | other.mask).sum(), 1)))
        )

    def distance(self, other: "Probe") -> float:
        """0 for the same form, and about 1.4 for unrelated ones."""
        return float(np.linalg.norm(self.change_from(other)))


@lru_cache(maxsize=256)
def _slopes(unpainted: Genome) -> Floats:
    return Probe(unpainted).texture[0]


def detail_of(genome: Genome) -> float:
    """As `Probe.detail`. A form that is tried in many styles is measured only once."""
    return _detail(_slopes(genome.unpainted), _weights(genome))
