"""A photo's light and dark, and the colours that go with them."""

import numpy as np
from scipy import ndimage

from cppn.model.color import Palette, lab_to_hex, srgb_to_lab
from cppn.model.view import size_for
from cppn.sketching.reading.grids import OVERVIEW_SIDE, Field, resized, shrunk, spread

_RAMP_STOPS, _RAMP_LIGHTNESS, _RAMP_CHROMA = 5, (0.2, 0.98), 1.5


def _ramp(lab: Field, tone: Field) -> Palette:
    """The typical colour of each band of tone. Averaging dulls colours, which is made up for."""
    nearest = (
        np.argsort(np.abs(tone - at))[: len(tone) // 20 + 1]
        for at in np.linspace(0, 1, _RAMP_STOPS)
    )
    stops = np.array([np.median(lab[each], axis=0) for each in nearest])
    stops[:, 0] = (stops[:, 0] + np.linspace(*_RAMP_LIGHTNESS, _RAMP_STOPS)) / 2
    return Palette.even(lab_to_hex(stops * (1, _RAMP_CHROMA, _RAMP_CHROMA)))


def tones_of(pixels: Field, aspect: float, shown: Field | None) -> tuple[Field, Palette]:
    """Of a cut-out, only the pixels that are `shown` count."""
    size = size_for(aspect, OVERVIEW_SIDE)
    lab = srgb_to_lab(resized(pixels, size)[..., :3] / 255)
    core = np.ones(lab.shape[:2], bool)
    if shown is not None and (inside := shrunk(resized(shown, size) > 0.5, 2)).any():
        core, lab = inside, spread(lab, inside)
    light = lab[..., 0]
    # Half of the slow change in light is taken out, which leaves more of the palette for features.
    light = light - 0.5 * ndimage.gaussian_filter(light, OVERVIEW_SIDE / 10)
    low, high = np.percentile(light[core], (2, 98))
    tone = ((light - low) / max(high - low, 1e-3)).clip(0, 1)
    return tone, _ramp(lab[core], tone[core])
