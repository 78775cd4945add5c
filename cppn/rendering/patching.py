"""Fills an erased part with the smoothest field that meets what lies around it.

That is the harmonic one, Re Σ cₙ·zⁿ, whose coefficients are the Fourier series of the rim. They
are found afresh for each genome, so a patch still fits when a child's pattern has moved.

A link in a chain along a streak has the streak at both its ends, so it reads only its banks, and
is filled straight across from one to the other.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Phasor, Value, ease, maximum, mix
from cppn.maths.graph import shared
from cppn.model.form import Patch
from cppn.model.symmetry import Plane

# These are part of the file format.
_RIM, _FEATHER_END = 1.2, 1.45  # times the patch, all of which is erased
_RIM_POINTS, _TERMS = 24, 4
_BANK_FROM = 0.6  # how far across a link its rim is a bank
_FEWEST_ON_A_BANK = 3

_CIRCLE = np.exp(1j * math.tau * np.arange(_RIM_POINTS) / _RIM_POINTS)

Series = list[list[complex]]
"""For each field, its coefficients."""


def _link_terms(along: Value, across: Value) -> list[Phasor]:
    return [Phasor(1.0, 0.0), Phasor(along, across), Phasor(along * along, along * across)]


def _harmonic_terms(point: Phasor) -> list[Phasor]:
    powers = [Phasor(1.0, 0.0), point]
    while len(powers) < _TERMS:
        powers.append(powers[-1] * point)
    return powers


def _harmonic_series(on_rim: NDArray[np.float64]) -> NDArray[np.complex128]:
    spectra = np.fft.rfft(on_rim) / _RIM_POINTS
    return np.asarray(spectra[:, :_TERMS] * [1, *[2] * (_TERMS - 1)])


def _link_series(
    on_rim: NDArray[np.float64], rim: Plane, later: Sequence[Patch]
) -> NDArray[np.complex128]:
    """Where the streak bends or forks, some of a bank lies on what later links are yet to erase."""
    is_bank = np.abs(_CIRCLE.imag) > _BANK_FROM
    is_clear = is_bank.copy()
    for each in later:
        if each.link:
            is_clear &= abs(each.within(rim)) > 1
    clear_on_each = (np.count_nonzero(is_clear & (side * _CIRCLE.imag > 0)) for side in (1, -1))
    read = is_clear if min(clear_on_each) >= _FEWEST_ON_A_BANK else is_bank
    along, across = _CIRCLE.real[read], _CIRCLE.imag[read]
    terms = np.array([np.ones_like(along), along, across, along * along, along * across])
    level, rise, tilt, bow, twist = np.linalg.pinv(terms.T) @ on_rim[:, read].T
    return np.array([level, rise - 1j * tilt, bow - 1j * twist]).T


def _filled(fields: Sequence[Value], plane: Plane, patch: Patch, series: Series) -> list[Value]:
    within = patch.within(plane)
    size = abs(within)
    share = patch.strength * ease((_FEATHER_END - size) / (_FEATHER_END - 1))
    point = within * (1 / maximum(size, _RIM))
    powers = _link_terms(point.real, point.imag) if patch.link else _harmonic_terms(point)
    return [
        mix(
            field,
            shared(sum(z.along(c.conjugate()) for z, c in zip(powers, terms, strict=True))),
            share,
        )
        for field, terms in zip(fields, series, strict=True)
    ]


def patched(
    fields: Sequence[Value],
    plane: Plane,
    patches: Sequence[Patch],
    still: Callable[[Plane], Sequence[Value]],
) -> Sequence[Value]:
    """`still` gives the same fields, unpatched and at rest, on any plane."""
    rims = Plane(*np.stack([patch.plane_at(_RIM * _CIRCLE) for patch in patches], axis=1))
    on_rims: Sequence[Value] = [np.broadcast_to(each, rims.x.shape) for each in still(rims)]
    for index, patch in enumerate(patches):
        on_rim = np.nan_to_num([each[index] for each in on_rims])
        if patch.link:
            rim = Plane(*(each[index] for each in rims))
            found = _link_series(on_rim, rim, patches[index + 1 :])
        else:
            found = _harmonic_series(on_rim)
        series = np.nan_to_num(found).tolist()
        fields = _filled(fields, plane, patch, series)
        on_rims = _filled(on_rims, rims, patch, series)
    return fields
