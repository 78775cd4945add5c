"""The functions that a node can apply, each with its NumPy definition and its GLSL.

Every one can be called on arrays: `FUNCTIONS["mvn"](signal, k=6)`.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cppn.errors import GenomeError

Signal = NDArray[Any]
TAN_LIMIT = 10_000.0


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
    definition: Callable[..., Signal]
    glsl: str
    """An expression in `t`, or for a phasor in `s` and the parameters (as floats; 0 if absent)."""
    phasor: bool = False
    parameters: tuple[Parameter, ...] = ()
    period: float | None = None
    spread: float = 1.0
    """The standard deviation of input at which the function does something worth seeing."""
    share: float = 1.0
    """How often evolution chooses it, relative to the others."""

    def __call__(self, total: ArrayLike, **parameters: float) -> Signal:
        signal = np.asarray(total)
        with np.errstate(all="ignore"):
            if self.phasor:
                return self.definition(signal + 0j, **(self.defaults | parameters))
            return self.definition(signal.real + 0.0)

    @property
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


def frac(t: Signal) -> Signal:
    return np.asarray(t - np.floor(t))


def _tan(t: Signal) -> Signal:
    return np.asarray(np.nan_to_num(np.clip(np.tan(t), -TAN_LIMIT, TAN_LIMIT)))


def _step(t: Signal) -> Signal:
    return np.asarray(1 - 2 * np.floor(2 * frac(np.floor(t) / 2)))


def _phase(s: Signal) -> Signal:
    angle = np.angle(s)
    return np.where(s == 0, 0, np.where(angle < 0, angle + math.tau, angle))


def _mvn(s: Signal, centered: bool, k: int | None = None) -> Signal:
    if k is None:
        return np.where(s == 0, 1, s / np.abs(s))
    sector = np.minimum(np.floor(k * (_phase(s) / math.tau)), k - 1)
    return np.asarray(np.exp(1j * math.tau * (sector + 0.5 * centered) / k))


GLSL_HELPERS = """\
const float TAU = 6.283185307179586;
vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
vec2 turn(float angle) { return vec2(cos(angle), sin(angle)); }
vec2 unit(vec2 s) { return dot(s, s) > 0.0 ? s / length(s) : vec2(1.0, 0.0); }
vec2 power(vec2 s, float n) {
    vec2 result = s;
    for (int i = 1; i < int(n); i++) result = times(result, s);
    return result;
}
float turns(vec2 s) {  // the phase in [0, 1]; one Newton step repairs a driver's rough atan
    vec2 u = unit(s);
    if (u.y == 0.0) return u.x < 0.0 ? 0.5 : 0.0;
    float angle = atan(u.y, u.x);
    angle += times(u, turn(-angle)).y;
    return u.y < 0.0 ? 1.0 - abs(angle) / TAU : abs(angle) / TAU;
}
"""

_ALL = (
    Activation("sin", "Waves and stripes", np.sin, "sin(t)", period=math.tau, spread=2.2, share=3),
    Activation("cos", "Waves, even about zero", np.cos, "cos(t)", period=math.tau, spread=2.2),
    Activation(
        "tan",
        "Bands that flare into sharp seams",
        _tan,
        f"isnan(tan(t)) ? 0.0 : clamp(tan(t), -{TAN_LIMIT}, {TAN_LIMIT})",
        period=math.pi,
        spread=0.7,
        share=0.12,
    ),
    Activation("tanh", "A soft edge", np.tanh, "tanh(clamp(t, -15.0, 15.0))", spread=1.3, share=2),
    Activation(
        "bipolar_sigmoid",
        "A gentler soft edge",
        lambda t: np.tanh(t / 2),
        "tanh(clamp(0.5 * t, -15.0, 15.0))",
        spread=2.2,
    ),
    Activation("gaussian", "A ridge or a glow", lambda t: np.exp(-t * t), "exp(-t * t)", share=2),
    Activation(
        "ramp",
        "Terraces with hard edges",
        lambda t: 1 - 2 * frac(t),
        "1.0 - 2.0 * fract(t)",
        period=1,
        spread=0.6,
        share=0.25,
    ),
    Activation(
        "step",
        "Flat bands with hard edges",
        _step,
        "mod(floor(t), 2.0) < 0.5 ? 1.0 : -1.0",
        period=2,
        spread=0.7,
        share=0.2,
    ),
    Activation(
        "spike",
        "Zigzag folds",
        lambda t: _step(t) * (1 - 2 * frac(t)),
        "abs(4.0 * fract(0.5 * t) - 2.0) - 1.0",
        period=2,
        spread=0.7,
        share=0.5,
    ),
    Activation("inverse", "The negative", np.negative, "-t", share=0.1),
    Activation("identity", "A plain sum", np.positive, "t", share=0.1),
    Activation("abs", "A crease or a mirror", np.abs, "abs(t)", share=0.7),
    Activation(
        "bipolar_gaussian",
        "Picbreeder's ridge",
        lambda t: 2 * np.exp(-t * t) - 1,
        "2.0 * exp(-t * t) - 1.0",
        share=0.7,
    ),
    Activation(
        "mvn",
        "Keeps the phase alone, whole or in k sectors: rays and facets",
        _mvn,
        "k < 2.0 ? unit(s) : turn(TAU * (min(floor(k * turns(s)), k - 1.0) + 0.5 * centered) / k)",
        phasor=True,
        parameters=(
            Parameter("k", int, usual=(3, 9), limits=(2, 64)),
            Parameter("centered", bool, usual=(0, 1), default=False),
        ),
        share=0.5,
    ),
    Activation(
        "cdbp",
        "Keeps the phase and squeezes the size under r: dimples and pleats",
        lambda s, r, c: s / (c + np.abs(s) / r),
        "s / (c + length(s) / r)",
        phasor=True,
        parameters=(
            Parameter("r", float, usual=(0.8, 1.6), limits=(0, math.inf), default=1.0),
            Parameter("c", float, usual=(0.1, 0.8), limits=(0, math.inf), default=0.001),
        ),
        share=0.9,
    ),
    Activation(
        "harmonic",
        "Multiplies the phase by n: petals",
        lambda s, n: np.abs(s) * np.exp(1j * n * _phase(s)),
        "length(s) * power(unit(s), n)",
        phasor=True,
        parameters=(Parameter("n", int, usual=(2, 4), limits=(1, 32), required=True),),
        share=0.4,
    ),
    Activation(
        "twist",
        "Turns the phase with the size: spirals",
        lambda s, rate: s * np.exp(1j * rate * np.abs(s)),
        "times(s, turn(rate * length(s)))",
        phasor=True,
        parameters=(Parameter("rate", float, usual=(-2.5, 2.5), required=True),),
        share=0.9,
    ),
)

FUNCTIONS: Mapping[str, Activation] = {function.name: function for function in _ALL}
