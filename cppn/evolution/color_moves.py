"""Mutations of the colouring, which leave the forms where they are."""

import math

import numpy as np

from cppn.evolution.draft import Draft
from cppn.evolution.shape_moves import fade, outline
from cppn.model.color import Channels, Palette, Stop, lab_to_hex, srgb_to_hex
from cppn.model.mixes import scaled, summed
from cppn.palettes import random_palette

_NEUTRAL_DYES = ("#0a0a12", "#f8f8fa", "#fff6e0")
_WARM_DYES = ("#e01b24", "#ff7a1a", "#ffd22e", "#ff7fb0")
_COOL_DYES = ("#0b7a45", "#12c2b0", "#1450d8", "#141c66", "#8fd3ff")
_DYES = Palette.even(_NEUTRAL_DYES + _WARM_DYES + _COOL_DYES).srgb
_MOST_STOPS = 7
_MID_LIGHT, _LIGHT_RANGE = 0.56, 0.42


def _places(palette: Palette) -> Channels:
    return np.array([stop.at for stop in palette.stops])


def new_palette(draft: Draft, amount: float) -> None:
    """A whole new palette, since halfway between two is grey. The amount says how different."""
    options = [random_palette(draft.rng) for _ in range(4)]
    places, own = _places(draft.palette), draft.palette.srgb

    def miss(other: Palette) -> float:
        theirs = other.srgb[np.rint(places * (len(other.stops) - 1)).astype(int)]
        return abs(float(np.sqrt(np.mean((theirs - own) ** 2))) - 0.16 * amount)

    draft.palette = min(options, key=miss)


def paint(draft: Draft, amount: float) -> None:
    """A simple figure in a colour of its own: the old colours move over to make room."""
    rng, palette, side = draft.rng, draft.palette, draft.rng.choice((-1, 1))
    if draft.nodes[draft.tone].fn != "tanh" or not draft.options.changes_shape:
        dye(draft, amount)
        return
    figure = draft.add("tanh", scaled(outline(draft), rng.choice((-30, -12, 12, 30))))
    top = float(np.max(side * draft.total(draft.nodes[draft.tone].weights)))
    squeeze = 1.3 / max(top, 1.3)
    old = scaled(draft.nodes[draft.tone].weights, squeeze)
    draft.rewire(draft.tone, summed(old, {"bias": side * (4 - 0.6), figure: side * 4}))
    tones = np.arctanh(np.clip(2 * _places(palette) - 1, -0.9, 0.9))
    places = (np.tanh(squeeze * tones - side * 0.6) + 1) / 2
    places += 0.3 * (np.linspace(places[0], places[-1], len(places)) - places)  # never piled up
    stops = [Stop(at, stop.color) for at, stop in zip(places.round(3), palette.stops, strict=True)]
    if len(stops) >= _MOST_STOPS:
        del stops[1 + int(np.argmin(places[2:] - places[:-2]))]
    covered = (
        float(np.average(draft.signals[draft.tone], weights=draft.signals[figure] + 1.001)) + 1
    ) / 2
    under = palette.srgb[np.argmin(np.abs(_places(palette) - covered))]
    color = under + min(0.7 * amount, 1) * (_DYES[rng.randrange(len(_DYES))] - under)
    draft.palette = Palette((*stops, Stop((side + 1) / 2, srgb_to_hex(color[None])[0])))


def dye(draft: Draft, amount: float) -> None:
    """Draw the stops around one place towards a clean colour."""
    rng, palette = draft.rng, draft.palette
    tones = draft.signals[draft.tone].real
    used = (float(tones[rng.randrange(len(tones))]) + 1) / 2
    centre = min(max(used + 0.5 * (used - 0.5), 0), 1)
    nearness = np.exp(-(((_places(palette) - centre) / rng.uniform(0.25, 0.6)) ** 2))
    pull = np.minimum(0.6 * amount * nearness, 1)[:, None]
    towards = _DYES[rng.randrange(len(_DYES))]
    draft.palette = palette.recolored(srgb_to_hex(palette.srgb + pull * (towards - palette.srgb)))


def turn_hues(draft: Draft, amount: float) -> None:
    """Turn all hues, or the two ends of the palette opposite ways."""
    rng, palette = draft.rng, draft.palette
    ends = rng.gauss(0, 0.9), rng.gauss(0, 0.9)
    angles = min(amount, 2.5) * np.interp(_places(palette), (0, 1), ends)
    hues = (palette.lab[:, 1] + 1j * palette.lab[:, 2]) * np.exp(1j * angles)
    hues *= math.exp(min(amount, 1.5) * rng.gauss(0.1, 0.3))
    lab = np.stack([palette.lab[:, 0], hues.real, hues.imag], axis=1)
    draft.palette = palette.recolored(lab_to_hex(lab))


def regrade(draft: Draft, amount: float) -> None:
    """More or less contrast and chroma. The ends near black and white, but never reach them."""
    lab = draft.palette.lab
    gain = math.exp(min(amount, 2) * draft.rng.choice((0.6, 0.6, -0.4)))
    swing = np.arctanh(np.clip((lab[:, 0] - _MID_LIGHT) / _LIGHT_RANGE, -0.98, 0.98))
    light = _MID_LIGHT + _LIGHT_RANGE * np.tanh(swing.mean() + gain * (swing - swing.mean()))
    graded = np.column_stack([light, gain**0.6 * lab[:, 1:]])
    draft.palette = draft.palette.recolored(lab_to_hex(graded))


def slide_stops(draft: Draft, amount: float) -> None:
    power = math.exp(min(amount, 2) * draft.rng.choice((-0.6, 0.6)))
    places = _places(draft.palette) ** power
    # A little of the even spacing comes back each time, so stops never pile up at one end.
    places += 0.25 * min(amount, 1) * (np.linspace(0, 1, len(places)) - places)
    pairs = zip(places.round(3).tolist(), draft.palette.stops, strict=True)
    draft.palette = Palette(tuple(Stop(at, stop.color) for at, stop in pairs))


def accent(draft: Draft, amount: float) -> None:
    """One stop from another palette."""
    rng, palette = draft.rng, draft.palette
    index, other = rng.randrange(len(palette.stops)), random_palette(rng).lab
    lab = palette.lab.copy()
    lab[index] += min(1.5 * amount, 1) * (other[rng.randrange(len(other))] - lab[index])
    draft.palette = palette.recolored(lab_to_hex(lab))


def reverse(draft: Draft, amount: float) -> None:
    draft.palette = draft.palette.reversed()


def iridesce(draft: Draft, amount: float) -> None:
    """Let the hue drift across the picture in a new way."""
    hue = draft.outputs[2]
    if hue in draft.outputs[:2] or any(hue in node.weights for node in draft.nodes.values()):
        turn_hues(draft, amount)  # that node draws forms too
        return
    share = min(amount, 1)
    fade(draft, hue, 1 - share)
    source = draft.rng.choice(draft.sources_for(hue))
    draft.feed(hue, scaled(draft.unit(source), 0.8 * share))
