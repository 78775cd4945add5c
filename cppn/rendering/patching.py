"""Fills an erased part with the smoothest field that meets what lies around it.

That is the harmonic one, Re Σ cₙ·zⁿ, whose coefficients are the Fourier series of the rim. They
are found afresh for each genome, so a patch still fits when a child's pattern has moved.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from cppn.maths import Phasor, Value, ease, maximum, mix
from cppn.maths.graph import shared
from cppn.model.form import Patch
from cppn.model.symmetry import Plane

# These are part of the file format.
_RIM, _FEATHER_END = 1.2, 1.45  # times the patch, all of which is erased
_RIM_POINTS, _TERMS = 24, 4

Series = list[list[complex]]
"""For each field, its coefficients."""


def _filled(fields: Sequence[Value], plane: Plane, patch: Patch, series: Series) -> list[Value]:
    within = patch.within(plane)
    size = abs(within)
    share = patch.strength * ease((_FEATHER_END - size) / (_FEATHER_END - 1))
    powers = [Phasor(1.0, 0.0), within * (1 / maximum(size, _RIM))]
    while len(powers) < _TERMS:
        powers.append(powers[-1] * powers[1])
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
    circle = _RIM * np.exp(1j * math.tau * np.arange(_RIM_POINTS) / _RIM_POINTS)
    rims = Plane(*np.stack([patch.plane_at(circle) for patch in patches], axis=1))
    on_rims: Sequence[Value] = [np.broadcast_to(each, rims.x.shape) for each in still(rims)]
    for index, patch in enumerate(patches):
        spectra = np.fft.rfft(np.nan_to_num([each[index] for each in on_rims])) / _RIM_POINTS
        series = np.nan_to_num(spectra[:, :_TERMS] * [1, *[2] * (_TERMS - 1)]).tolist()
        fields = _filled(fields, plane, patch, series)
        on_rims = _filled(on_rims, rims, patch, series)
    return fields
