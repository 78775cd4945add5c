"""Names changes to a picture by what they are seen to do.

Each name is a guess at what happens from the first picture to the second, such as "Move left" or
"More orange at the top". It is checked on small drawings of both, so that it is true in any style.
Its score, from 0 to 1, is how much of the change it accounts for.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cppn.evolution.judging.probing import Floats, Probe
from cppn.inspection.color_names import color_names
from cppn.model.genome import Genome
from cppn.rendering import render

Scores = dict[str, float]
Names = NDArray[np.str_]
Mask = NDArray[np.bool_]

_PLAIN_NAME = "Reshape all over"
_TRUE_ENOUGH = 0.2  # the least that a name scores if it is plainly true. None below it is given
_LEAST_SHARE = 0.45  # of a change: a movement or a trend that accounts for less is not seen
_STEPS = (0.05, 0.1, 0.17, 0.27, 0.4)  # sizes of movement, in half-frames
_PLAINLY_FINER = 1.7  # times the detail
_PLAINLY_MORE = 0.12  # of a place, that a colour gains
_PLAINLY_LIGHTER = 30  # levels
_PLAINLY_MOVED = 0.1  # of a figure's area, that its outline sweeps
_COLOR_WORTH = 0.6
_PLACED_WORTH = 1.15  # for saying where as well
_RESHAPE_WORTH = 0.55  # that something changes says less than how
_LARGEST_PLACE = 0.7  # of what shows: a change within more than this is not in one place
_FINER = 3  # pixels across each of a probe's
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_THIRD = 1 / 3  # of the way from the middle to an edge
_CENTRE, _RIM = 0.55, 0.85  # distances from the middle
_TINY = 1e-9


def _coordinates(shown: Mask) -> tuple[Floats, Floats]:
    """Rightwards and downwards, from -1 to 1 across what shows: the figure, or else the frame."""
    axes = []
    for is_used in (shown.max(axis=0), shown.max(axis=1)):
        first, last = is_used.argmax(), len(is_used) - 1 - is_used[::-1].argmax()
        axes.append((2 * np.arange(len(is_used)) - first - last) / max(last - first, 1))
    x, y = np.meshgrid(*axes)
    return x.astype("f"), y.astype("f")


def _places(shown: Mask, folds: int) -> dict[str, Mask]:
    x, y = _coordinates(shown)
    places = {
        "in the centre": np.hypot(x, y) < _CENTRE,
        "round the edge": np.hypot(x, y) > _RIM,
    }
    if folds <= 2:  # a rosette changes alike all the way round
        places |= {
            "at the top": y < -_THIRD,
            "at the bottom": y > _THIRD,
            "on the left": x < -_THIRD,
            "on the right": x > _THIRD,
            "at the top left": (y < 0) & (x < 0),
            "at the top right": (y < 0) & (x > 0),
            "at the bottom left": (y > 0) & (x < 0),
            "at the bottom right": (y > 0) & (x > 0),
            "at the sides": np.abs(x) > _CENTRE,
            "down the middle": np.abs(x) < _THIRD,
        }
    within = {name: place & shown for name, place in places.items()}
    most = _LARGEST_PLACE * shown.sum()
    return {name: place for name, place in within.items() if 0 < place.sum() < most}


def _softened(pixels: Floats) -> Floats:
    """Without a style's dots and marks, which stay where they are as the shapes move."""
    padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), mode="edge")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray((rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9)


def _movement_scores(before: Floats, after: Floats) -> Scores:
    """By how much nearer to the second picture the first comes, when it is moved that way."""
    height, width, _ = before.shape
    unit, middle = min(height, width) / 2, complex(width - 1, height - 1) / 2
    at = np.arange(width) + 1j * np.arange(height)[:, None]
    point = (at - middle) / unit
    ways = {
        ("Move right", "Move left"): 1,
        ("Move down", "Move up"): 1j,
        ("Move down and right", "Move up and left"): 0.7 + 0.7j,
        ("Move up and right", "Move down and left"): 0.7 - 0.7j,
        ("Turn clockwise", "Turn anticlockwise"): 1j * point,
        ("Enlarge", "Shrink"): point,
        ("Make wider", "Make narrower"): point.real,
        ("Make taller", "Make shorter"): 1j * point.imag,
        ("Lean left", "Lean right"): point.imag,
    }
    before, after = _softened(before), _softened(after)
    whole, scores = np.square(after - before).sum() + _TINY, {}
    for names, way in ways.items():
        for name, sign in zip(names, (1, -1), strict=True):
            source = at - sign * unit * np.array(_STEPS)[:, None, None] * way
            rows = np.rint(source.imag).astype(int).clip(0, height - 1)
            columns = np.rint(source.real).astype(int).clip(0, width - 1)
            moved = before.reshape(-1, 3).take(rows * width + columns, axis=0)
            scores[name] = float(1 - np.square(after - moved).sum(axis=(1, 2, 3)).min() / whole)
    return scores


def _detail_gain(before: Floats, after: Floats, shown: Mask) -> float:
    """Edges must gain both outright and against contrast, or a bolder colour would count."""
    edges = [
        np.abs(np.gradient(each, axis=(0, 1))).sum((0, 3))[shown].mean() for each in (before, after)
    ]
    contrast = [each[shown].std(axis=0).sum() for each in (before, after)]
    outright = math.log((edges[1] + 1) / (edges[0] + 1), _PLAINLY_FINER)
    relative = outright - math.log((contrast[1] + 1) / (contrast[0] + 1), _PLAINLY_FINER)
    return min(outright, relative, key=abs) if outright * relative > 0 else 0.0


def _trend_scores(before: Floats, after: Floats, shown: Mask) -> Scores:
    finer = _detail_gain(before, after, shown)
    change = (after - before)[shown]
    lighter = float((change @ _LUMA).mean())
    evenly = lighter**2 / float(np.square(change).mean() + _TINY)
    return {
        "Add detail" if finer > 0 else "Simplify": min(abs(finer), 1.0),
        "Lighten" if lighter > 0 else "Darken": min(evenly, abs(lighter) / _PLAINLY_LIGHTER),
    }


def _color_scores(old: Names, new: Names, shown: Mask, places: Mapping[str, Mask]) -> Scores:
    """A colour that plainly gains scores by its share of all that changes colour."""
    changed, scores = (old != new).sum(), {}
    for color in np.unique(new):
        gains = (new == color).astype(int) - (old == color)
        for where, place in {"": shown, **places}.items():
            if (gain := gains[place].sum()) > _PLAINLY_MORE * place.sum():
                worth = _COLOR_WORTH * (_PLACED_WORTH if where else 1)
                scores[f"More {color} {where}".strip()] = _TRUE_ENOUGH + worth * gain / changed
    return scores


def _place_scores(amount: Floats, shown: Mask, places: Mapping[str, Mask]) -> Scores:
    """A place scores by how much more than its fair share of the change it holds."""
    scores = {}
    for name, place in places.items():
        share, fair_share = amount[place].sum() / (amount.sum() + _TINY), place.sum() / shown.sum()
        scores[name] = float((share - fair_share) / (1 - fair_share))
    return scores


def _outline_scores(before: Mask, after: Mask, places: Mapping[str, Mask], shown: Mask) -> Scores:
    change = after.astype("f") - before
    swept = float(np.abs(change).sum())
    if swept <= _PLAINLY_MOVED * shown.sum():
        return {}
    gain = float(change.sum()) / swept
    verb = "Swell" if gain > 0 else "Shrink"
    if gain**2 < _LEAST_SHARE:
        verb = "Reshape"
    score = max(gain**2, _RESHAPE_WORTH)
    return {f"{verb} the outline": score} | {
        f"{verb} the outline {where}": score * share * _PLACED_WORTH
        for where, share in _place_scores(np.abs(change), shown, places).items()
        if share >= _LEAST_SHARE
    }


def name_scores(ends: tuple[Genome, Genome], original: Probe) -> Scores:
    height, width = original.fields.shape[1:]
    masks = [Probe(genome, level_figure=False, like=original).mask for genome in ends]
    first, second = (np.ones((height, width), bool) if each is None else each for each in masks)
    if not (shown := first | second).any():
        return {}
    places = _places(shown, original.genome.symmetry.folds)
    # Drawn larger, so that fine lines and marks keep their own colours and are not mixed.
    large = [render(each, _FINER * width, _FINER * height, 1).astype("f") for each in ends]
    before, after = (each.reshape(height, _FINER, width, _FINER, 3).mean((1, 3)) for each in large)
    old, new = (color_names(each[1::_FINER, 1::_FINER]) for each in large)
    amount = np.square(_softened(after - before)).sum(axis=2)
    trends = _movement_scores(before, after)
    # Well inside both outlines, whose own moving is no change of detail or of tone.
    outside = (~(first & second)).astype("f")[..., None]
    if (inland := _softened(_softened(outside))[..., 0] == 0).any():
        trends |= _trend_scores(before, after, inland)
    return {
        **{name: score for name, score in trends.items() if score >= _LEAST_SHARE},
        **_color_scores(old, new, shown, places),
        **_outline_scores(first, second, places, shown),
        **{
            f"Reshape {where}": _RESHAPE_WORTH * share
            for where, share in _place_scores(amount, shown, places).items()
        },
    }


def distinct_names(scores: Sequence[Mapping[str, float]]) -> list[str]:
    """One for each change. A name goes to the change that it fits best."""
    claims = [
        (-score, index, name)
        for index, each in enumerate(scores)
        for name, score in each.items()
        if score >= _TRUE_ENOUGH
    ]
    names: dict[int, str] = {}
    for _, index, name in sorted(claims):
        if index not in names and name not in names.values():
            names[index] = name
    unnamed = [index for index in range(len(scores)) if index not in names]
    for number, index in enumerate(unnamed, 1):
        names[index] = _PLAIN_NAME if number == 1 else f"{_PLAIN_NAME} {number}"
    return [names[index] for index in range(len(scores))]
