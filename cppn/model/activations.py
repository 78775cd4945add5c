"""The functions that a node can apply. Files, evolution, every back end and the window follow.

Every one can be called on arrays: `FUNCTIONS["mvn"](signal, k=6)`.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cppn.errors import GenomeError
from cppn.maths import (
    Phasor,
    Value,
    cos,
    ease,
    frac,
    from_whole,
    gaussian,
    phasors,
    sin,
    square_wave,
    tan,
    tanh,
)
from cppn.maths.graph import shared

Signal = NDArray[Any]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type[int] | type[float] | type[bool]
    usual: tuple[float, float]
    """The range that evolution draws from."""
    limits: tuple[float, float] = (-math.inf, math.inf)
    """Inclusive for whole numbers, exclusive for the others."""
    default: float | None = None
    required: bool = False

    def checked(self, value: object) -> float:
        low, high = self.limits
        if self.kind is bool:
            if isinstance(value, bool):
                return value
            raise GenomeError(f"{self.name} must be true or false")
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise GenomeError(f"{self.name} must be a number")
        if not abs(value) < 1e308:
            raise GenomeError(f"{self.name} is not a finite number")
        if self.kind is int and not (low <= value <= high and value == int(value)):
            raise GenomeError(
                f"{self.name} = {value} is out of range: use a whole number from {low} to {high}"
            )
        if self.kind is float and not low < value < high:
            raise GenomeError(f"{self.name} = {value} is out of range: it must be above {low}")
        return self.kind(value)


@dataclass(frozen=True)
class Activation:
    name: str
    summary: str
    definition: Callable[..., Value]
    """Written with `cppn.maths`. It takes t, or for a phasor s and the parameters."""
    phasor: bool = False
    parameters: tuple[Parameter, ...] = ()
    period: float | None = None
    spread: float = 1.0
    """The standard deviation of input at which the function does something worth seeing."""
    share: float = 1.0
    """How often evolution chooses it, relative to the others."""
    jumps: bool = False
    """Whether it can draw a hard edge."""
    winding: Callable[..., int] = lambda **_: 1
    """Given its parameters, how often a phasor's signal comes round while its sum does once."""
    example: tuple[tuple[str, float], ...] = ()
    """Parameters that show it at its most typical."""

    def __call__(self, total: ArrayLike, **parameters: float) -> Signal:
        signal = np.asarray(total)
        with np.errstate(all="ignore"):
            if self.phasor:
                s = Phasor(signal.real + 0.0, signal.imag + 0.0)
                value = self.definition(s, **(self.defaults | parameters))
                return np.asarray(value.real + 1j * value.imag)
            return np.asarray(self.definition(signal.real + 0.0))

    @cached_property
    def defaults(self) -> dict[str, float]:
        return {each.name: each.default for each in self.parameters if each.default is not None}

    def checked(self, given: Mapping[str, object]) -> dict[str, float]:
        """Validate parameters, leaving out those at their default."""
        values = {}
        for parameter in self.parameters:
            if parameter.name in given:
                value = parameter.checked(given[parameter.name])
                if value != parameter.default:
                    values[parameter.name] = value
            elif parameter.required:
                raise GenomeError(f"{self.name} needs the parameter {parameter.name}")
        if unknown := given.keys() - {parameter.name for parameter in self.parameters}:
            raise GenomeError(f"{self.name} has no parameter {min(unknown)}")
        return values


SPOT_REACH = 1.5


def _mvn(s: Phasor, centered: bool, k: int | None = None) -> Phasor:
    return phasors.unit(s) if k is None else phasors.sector(s, k, 0.5 * centered)


def _spot(s: Phasor) -> Phasor:
    return Phasor(ease((SPOT_REACH - abs(s)) / (SPOT_REACH - 1)), 0.0)


_ALL = (
    Activation("sin", "Waves and stripes", sin, period=math.tau, spread=2.0, share=3),
    Activation("cos", "Waves, even about zero", cos, period=math.tau, spread=2.0),
    Activation("tan", "Bands that flare into seams", tan, period=math.pi, spread=0.5, share=0.2),
    Activation("tanh", "A soft edge", tanh, spread=1.3, share=1.6),
    Activation("bipolar_sigmoid", "A gentler soft edge", lambda t: tanh(t / 2), spread=2.4),
    Activation("gaussian", "A ridge or a glow", gaussian, share=2),
    Activation(
        "ramp",
        "Terraces with hard edges",
        lambda t: 1 - 2 * frac(t),
        period=1,
        jumps=True,
        spread=0.45,
        share=0.25,
    ),
    Activation(
        "step",
        "Flat bands with hard edges",
        square_wave,
        period=2,
        spread=0.6,
        share=0.25,
        jumps=True,
    ),
    Activation(
        "spike",
        "Zigzag folds",
        lambda t: 1 - 4 * from_whole(t / 2),
        period=2,
        spread=0.6,
        share=0.6,
    ),
    Activation("inverse", "The negative", lambda t: shared(-t), share=0.15),
    Activation("identity", "A plain sum", shared, share=0.05),
    Activation("abs", "A crease or a mirror", abs, share=0.8),
    Activation("bipolar_gaussian", "Picbreeder's ridge", lambda t: 2 * gaussian(t) - 1, share=0.6),
    Activation(
        "mvn",
        "Keeps the phase alone, whole or in k sectors: rays and facets",
        _mvn,
        phasor=True,
        parameters=(
            Parameter("k", int, usual=(3, 9), limits=(2, 64)),
            Parameter("centered", bool, usual=(0, 1), default=False),
        ),
        share=0.45,
        jumps=True,
        example=(("k", 6),),
    ),
    Activation(
        "cdbp",
        "Keeps the phase and squeezes the size under r: dimples and pleats",
        lambda s, r, c: phasors.squeeze(s, r, c),
        phasor=True,
        parameters=(
            Parameter("r", float, usual=(0.8, 1.6), limits=(0, math.inf), default=1.0),
            Parameter("c", float, usual=(0.1, 0.8), limits=(0, math.inf), default=0.001),
        ),
        share=0.7,
        example=(("c", 0.3),),
    ),
    Activation(
        "harmonic",
        "Multiplies the phase by n: petals",
        phasors.harmonic,
        phasor=True,
        parameters=(Parameter("n", int, usual=(2, 4), limits=(1, 32), required=True),),
        share=0.45,
        winding=lambda n: n,
        example=(("n", 3),),
    ),
    Activation(
        "twist",
        "Turns the phase with the size: spirals",
        phasors.twist,
        phasor=True,
        parameters=(Parameter("rate", float, usual=(-2.5, 2.5), required=True),),
        share=0.8,
        example=(("rate", 1.2),),
    ),
    Activation(
        "product",
        "Multiplies the real part by the imaginary: one signal swells another",
        lambda s: Phasor(s.real * s.imag, 0.0),
        phasor=True,
        spread=1.3,
        share=0.4,
        winding=lambda: 2,
    ),
    Activation(
        "spot",
        "1 inside the unit circle, fading to 0: islands",
        _spot,
        phasor=True,
        spread=1.6,
        share=0.4,
    ),
    Activation(
        "bump",
        "A soft hill around 0: what a sketch is built from",
        lambda s: Phasor(gaussian(abs(s)), 0.0),
        phasor=True,
        spread=1.2,
        share=0.2,
    ),
)

FUNCTIONS: Mapping[str, Activation] = {function.name: function for function in _ALL}
