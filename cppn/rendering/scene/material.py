"""What printing on real paper does: its tooth shows, ink lies unevenly, and plates slip.

All of it is fixed to the picture's plane, and taken from the symmetry's own screens.
"""

from dataclasses import dataclass

from cppn.maths import Phasor, Value, clamp, ease, floor, minimum, mix, sin
from cppn.maths.colors import Color
from cppn.model.screens import screens_for
from cppn.model.symmetry import Symmetry
from cppn.rendering.scene.samples import Controls, Inkset, Inputs, Sample
from cppn.styles.kit import Screens, noise

# These are part of the file format. Counts are to a unit, and the rest are at an amount of 1.
SLIP = 0.0042
_SLIP_TURNS = 0.17
_TOOTH, _FIBRES, _MOTTLE, _CLOUDS = 760.0, 290.0, 37.0, 3.1
_SHADE = 0.2
_THIN_INK, _DRY = 0.05, 0.27
_SPECK_EDGE = 6.0
_ONSET = 4.0  # specks fade in over the first quarter of the amount


def _smooth_noise(at: Phasor) -> Value:
    """From -½ to ½."""
    column, row = floor(at.real), floor(at.imag)
    across, down = ease(at.real - column), ease(at.imag - row)
    upper, lower = (
        mix(noise(column, each), noise(column + 1, each), across) for each in (row, row + 1)
    )
    return mix(upper, lower, down) - 0.5


def slip_at(screens: Screens) -> Phasor:
    """Which way the accents' plates have moved."""
    return screens.light(_SLIP_TURNS)


@dataclass(frozen=True)
class Paper:
    """It lies in front of everything."""

    inkset: Inkset
    amount: float
    symmetry: Symmetry
    aspect: float
    is_seen: bool = True
    """Whether the paper itself is in the picture, and not only its effect on the ink."""

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        point, pixel = inputs.point, inputs.pixel
        screens = screens_for(self.symmetry, point, self.aspect, scattered=False)

        def grain(count: float, skew: complex) -> Value:
            """Fainter where a sample spans many grains."""
            return _smooth_noise(screens.grid(count) * skew) * minimum(0.8 / (count * pixel), 1.0)

        tooth = 0.65 * grain(_TOOTH, 0.8 + 0.6j) + 0.35 * grain(_FIBRES, 0.28 - 0.96j)
        sweep = screens.grid(_CLOUDS)
        clouds = sin(1.3 * sweep.real + 1.9 * sin(1.1 * sweep.imag + 0.4 * sweep.real))
        dryness = clamp(0.42 + 0.33 * clouds + 0.35 * grain(_MOTTLE, 0.6 - 0.8j))
        # Where the ink is dry it misses the paper's hollows. From afar, that is a paler tone.
        depth = _DRY * self.amount * dryness
        specks = ease(_SPECK_EDGE * (depth - 0.42 - tooth) + 0.5)
        their_mean = 0.002 + depth * depth * (1.3 + 4.8 * depth)
        bare = mix(specks, their_mean, clamp(_TOOTH * pixel - 0.6)) * min(_ONSET * self.amount, 1)
        shade: Value = 0.0
        if self.is_seen:  # on a clear ground, ink is either there or not
            bare = bare + (1 - bare) * (_THIN_INK * self.amount * dryness * (1 - 2 * tooth))
            shade = clamp(_SHADE * self.amount * (0.2 - tooth))
        inks, hidden = self.inkset.inks(controls, 1.0), 1 - (1 - shade) * (1 - bare)
        return Sample(Color(0.0, 0.0, 0.0, shade), inks, self.inkset.numbers, body=hidden)
