"""The steps that a graph is made of. `table.py` says what each of them is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any

TAN_LIMIT = 10_000.0
MARK_COLORS = 9


class Op(IntEnum):
    """Only names: neither their order nor their numbers mean anything."""

    LOGISTIC = auto()
    BELL = auto()
    COSINE = auto()
    SUM = auto()
    ABS = auto()
    CLAMP = auto()
    EASE = auto()
    SAW = auto()
    SQUARE = auto()
    TRIANGLE = auto()
    FLOOR = auto()
    IS_NEGATIVE = auto()
    SQRT = auto()
    TANGENT = auto()
    DECODE = auto()
    MUL = auto()
    DIV = auto()
    MIN = auto()
    MAX = auto()
    LENGTH = auto()
    SOFT_ABS = auto()
    ANGLE = auto()
    SELECT = auto()
    MIX = auto()
    DOT = auto()
    GRADIENT = auto()
    HSB = auto()
    SHADE = auto()
    LAB = auto()
    BLEND = auto()
    LINE = auto()
    STRIPES = auto()
    CONTOURS = auto()
    NOISE = auto()
    LOGISTIC_AND_RATE = auto()
    BELL_AND_RATE = auto()
    COSINE_AND_RATE = auto()
    LENGTH_AND_RATES = auto()
    SOFT_ABS_AND_RATES = auto()
    PASS_BACK = auto()
    UNIT = auto()
    SECTOR = auto()
    SQUEEZE = auto()
    HARMONIC = auto()
    TWIST = auto()
    MARKS = auto()
    DISTANCE = auto()


class Family(Enum):
    """The last four are fused: one step in the kernel. A shader spells out formulas and phasors."""

    SHAPE = auto()
    COMBINATION = auto()
    FORMULA = auto()
    PHASOR = auto()
    MARKS = auto()
    """It looks a point up in a table, which no shader could hold."""
    DISTANCE = auto()
    """It looks a point up among an outline's arcs. A shader has a function for each outline."""


@dataclass(frozen=True, slots=True)
class Row:
    """All that is known of an op outside the kernel."""

    family: Family
    function: Callable[..., Any]
    """Of its operands, then its parameters. It gives a value, or a sequence if there are more."""
    glsl: str = ""
    """In GLSL ES 1.00, of `t` and the singles in braces. A fused op needs none."""
    rates: Callable[..., Sequence[Any]] | None = None
    """From its results and operands, how fast the first result changes with each operand.

    A phasor op changes only size and phase. From |s| and its parameters: how the result's log-size
    changes with s's, how its phase changes with s's, and how it changes with log-size.

    Without rates, a fused op has the slope of the steps that its function records.
    """
    with_rates: Op | None = None
    """An op that gives the same result and then those rates, for less than they cost apart."""
    sums: int = 1
    """Its first operands are weighted sums of any length."""
    singles: int = 0
    """The rest read one slot each."""
    results: int = 1
    parameters: int | None = 0
    """How many numbers it takes that are the same at every point. With None, each step says."""
    is_flat: bool = False
    """It changes only by jumps, so it has no slope."""
    is_scale_free: bool = False
    """Scaling its operands together changes nothing."""
