"""Names changes to a picture by what they are seen to do.

Each name is a guess at the change, such as "everything moved sideways" or "it is all in the top
left". Its score, from 0 to 1, is how much of the measured change that guess accounts for.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cppn.evolution.judging.probing import Floats, Probe
from cppn.model.genome import Genome
from cppn.model.symmetry import Symmetry
from cppn.rendering import render

Scores = dict[str, float]

_PLAIN_NAME = "Reshape"
_LEAST_SCORE = 0.15  # a name that accounts for less would mislead
_PLACE_WORTH = 0.75  # where a change is says less than what it is
_LARGEST_PLACE = 0.7  # of what shows: a change within more than this is not in one place
_OUTLINE_WORTHS = {"Outline": 1.0, "Outline 2": 0.5, "Outline 3": 0.45}  # often several move it
_PLAINLY_FINER = 1.8  # times the detail
_COLOR_WORTH = 0.6  # in most styles, any change of shape also changes some colours
_LEVEL_WORTH = 0.8  # a field's level and range show less directly than a movement does
_SCALE_WORTH = 0.3  # every change has some scale
_BROAD_WAVES = 4  # across the picture: a change with more is one of detail
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_THIRD = 1 / 3  # of the way from the middle to an edge
_CENTRE, _RIM, _CORNER = 0.5, 0.9, 1.1  # distances from the middle
_TINY = 1e-9


class Change(NamedTuple):
    """Each pair lies to either side of the picture."""

    near: tuple[Genome, Genome]
    """So close that a shape can be followed from one to the other."""
    far: tuple[Genome, Genome]


def _coordinates(shown: Floats) -> tuple[Floats, Floats]:
    """Rightwards and downwards, from -1 to 1 across what shows: the figure, or else the frame."""
    axes = []
    for is_used in (shown.max(axis=0), shown.max(axis=1)):
        first, last = is_used.argmax(), len(is_used) - 1 - is_used[::-1].argmax()
        axes.append((2 * np.arange(len(is_used)) - first - last) / max(last - first, 1))
    x, y = np.meshgrid(*axes)
    return x.astype("f"), y.astype("f")


def _shown(*probes: Probe) -> Floats:
    """1 where any of them has its figure, and 0 on their common ground."""
    everywhere = np.ones(probes[0].fields.shape[1:], bool)
    masks = [everywhere if probe.mask is None else probe.mask for probe in probes]
    return np.asarray(np.any(masks, axis=0), np.float32)


def _explained(change: Floats, *guesses: Floats) -> float:
    """The share of the change that the best mixture of these guesses accounts for."""
    basis = np.stack([guess.ravel() for guess in guesses], axis=1)
    fitted = basis @ np.linalg.lstsq(basis, change.ravel())[0]
    return float(fitted @ fitted / (np.square(change).sum() + _TINY))


def _movement_scores(original: Probe, before: Probe, after: Probe) -> Scores:
    """Moving a field a little changes it by its slope along the movement."""
    weights = np.sqrt(original.weights)[:, None, None] * _shown(original)
    fields, change = original.fields, (after.fields - before.fields) * weights
    # A field that stays as it is says nothing of how the others move.
    sizes = np.sqrt(np.square(change).sum(axis=(1, 2), keepdims=True))
    involved = weights * sizes / (sizes.max() + _TINY)
    down, across = (slope * involved for slope in np.gradient(fields, axis=(1, 2)))
    x, y = _coordinates(np.ones_like(fields[0]))
    x = x * np.float32(original.genome.aspect)
    each_field = np.eye(len(fields), dtype="f")[:, :, None, None] * weights
    scores = {
        "Slide left and right": _explained(change, across),
        "Slide up and down": _explained(change, down),
        "Slide diagonally": max(_explained(change, across + way * down) for way in (-1, 1)),
        "Turn": _explained(change, x * down - y * across),
        "Grow or shrink": _explained(change, x * across + y * down),
        "Wider or narrower": _explained(change, x * across),
        "Taller or shorter": _explained(change, y * down),
        "Lean": max(_explained(change, y * across), _explained(change, x * down)),
        "Balance": _LEVEL_WORTH * _explained(change, *each_field),
        "Contrast": _LEVEL_WORTH * _explained(change, *(each_field * fields)),
    }
    if original.genome.symmetry.folds > 1:  # each fold moves its own way, or in and out together
        outwards = (x * across + y * down) / (np.hypot(x, y) + _TINY)
        scores["Inwards or outwards"] = _explained(change, outwards)
    return scores


def _outline_share(before: Probe, after: Probe) -> float:
    if before.mask is None or after.mask is None:
        return 0.0
    moved = (before.mask != after.mask).sum() / max((before.mask | after.mask).sum(), 1)
    return min(float(2 * moved / (after.distance(before) ** 2 + _TINY)), 1.0)  # see `change_from`


def _fineness(before: Genome, after: Genome) -> float:
    """Each is measured in its own range, so that more contrast is not taken for more detail."""
    first, second = (Probe(genome, level_figure=False).detail for genome in (before, after))
    return min(abs(math.log(first / second, _PLAINLY_FINER)), 1.0) ** 2


def _color_scores(change: Floats, shown: Floats) -> Scores:
    lightness = change @ _LUMA
    whole = float(np.square(change).sum()) / 3 + _TINY
    tint = float(np.square(change - lightness[..., None]).sum()) / 3
    return {
        "Lighter or darker": _explained(lightness, shown)
        * min(np.square(lightness).sum() / whole, 1),
        "Colours": _COLOR_WORTH * min(tint / whole, 1.0) ** 2,
    }


def _scale_scores(change: Floats) -> Scores:
    """For a change that nothing more exact fits."""
    spectrum = np.square(np.abs(np.fft.fft2(change, axes=(0, 1)))).sum(axis=2)
    down, across = (np.fft.fftfreq(side, 1 / side) for side in spectrum.shape)
    is_broad = np.hypot(down[:, None], across) <= _BROAD_WAVES
    broad = float(spectrum[is_broad].sum() / (spectrum.sum() + _TINY))
    return {"Large shapes": _SCALE_WORTH * broad, "Small details": _SCALE_WORTH * (1 - broad)}


def _rings(x: Floats, y: Floats) -> dict[str, np.ndarray]:
    radius = np.hypot(x, y)
    return {
        "Centre": radius < _CENTRE,
        "Around the centre": (radius >= _CENTRE) & (radius < _RIM),
        "Edges": radius >= _RIM,
        "Corners": radius >= _CORNER,
    }


def _sides(x: Floats, y: Floats) -> dict[str, np.ndarray]:
    return {
        "Top left": (y < 0) & (x < 0),
        "Top right": (y < 0) & (x > 0),
        "Bottom left": (y > 0) & (x < 0),
        "Bottom right": (y > 0) & (x > 0),
        "Top": y < -_THIRD,
        "Bottom": y > _THIRD,
        "Left side": x < -_THIRD,
        "Right side": x > _THIRD,
        "Top and bottom": np.abs(y) > _CENTRE,
        "Both sides": np.abs(x) > _CENTRE,
        "Down the middle": np.abs(x) < _THIRD,
        "Across the middle": np.abs(y) < _THIRD,
    }


def _place_scores(change: Floats, shown: Floats, symmetry: Symmetry) -> Scores:
    """A place scores by how much more than its fair share of the change it holds."""
    amount, scores = np.square(change).sum(axis=2), {}
    x, y = _coordinates(shown)
    has_sides = symmetry.folds <= 2  # a rosette changes alike all the way round
    for name, place in (_rings(x, y) | (_sides(x, y) if has_sides else {})).items():
        fair_share = shown[place].sum() / (shown.sum() + _TINY)
        if fair_share < _LARGEST_PLACE:
            share = amount[place].sum() / (amount.sum() + _TINY)
            scores[name] = float(_PLACE_WORTH * (share - fair_share) / (1 - fair_share))
    return scores


def name_scores(change: Change, original: Probe) -> Scores:
    near = [Probe(genome, level_figure=False, like=original) for genome in change.near]
    far = [Probe(genome, level_figure=False, like=original) for genome in change.far]
    outline, shown = _outline_share(*far), _shown(original, *far)
    height, width = shown.shape
    before, after = (render(genome, width, height, 2).astype("f") for genome in change.far)
    inner = _movement_scores(original, *near) | {"Finer or broader": _fineness(*change.far)}
    return {
        **{name: worth * outline for name, worth in _OUTLINE_WORTHS.items()},
        **{name: score * (1 - outline) for name, score in inner.items()},
        **_color_scores(after - before, shown),
        **_scale_scores(after - before),
        **_place_scores(after - before, shown, original.genome.symmetry),
    }


def distinct_names(scores: Sequence[Mapping[str, float]]) -> list[str]:
    """One for each change. A name goes to the change that it fits best."""
    claims = [
        (-score, index, name)
        for index, each in enumerate(scores)
        for name, score in each.items()
        if score >= _LEAST_SCORE
    ]
    names: dict[int, str] = {}
    for _, index, name in sorted(claims):
        if index not in names and name not in names.values():
            names[index] = name
    unnamed = [index for index in range(len(scores)) if index not in names]
    for number, index in enumerate(unnamed, 1):
        names[index] = _PLAIN_NAME if number == 1 else f"{_PLAIN_NAME} {number}"
    return [names[index] for index in range(len(scores))]
