"""The functions that phasor neurons apply to complex values."""

import math

from cppn.maths.ops import Op
from cppn.maths.pairs import Phasor
from cppn.maths.table import fused


def _apply(op: Op, s: Phasor, first: float = 0.0, second: float = 0.0) -> Phasor:
    return Phasor(*fused(op, (s.real, s.imag), (first, second))[:2])


def unit(s: Phasor) -> Phasor:
    """s/|s|, and 1 at 0."""
    return _apply(Op.UNIT, s)


def sector(s: Phasor, count: int, offset: float = 0.0) -> Phasor:
    """The unit point where the one of `count` sectors that holds s begins, plus `offset` of one."""
    return _apply(Op.SECTOR, s, count, offset)


def squeeze(s: Phasor, radius: float, softness: float) -> Phasor:
    """s/(softness + |s|/radius)."""
    return _apply(Op.SQUEEZE, s, softness, 1 / radius)


def harmonic(s: Phasor, n: int) -> Phasor:
    """|s|·e^(inθ)."""
    return _apply(Op.HARMONIC, s, n)


def twist(s: Phasor, rate: float) -> Phasor:
    """s·e^(i·rate·|s|)."""
    return _apply(Op.TWIST, s, rate / math.tau)
