"""Builds a field from elliptical hills, by Levenberg–Marquardt.

Hills are added where the fit is worst, and then all of them are moved together. Each is one `bump`
node. A hill fades to nothing, so the field has no surprises beyond the fitted points.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.model.network import Node

Floats = NDArray[Any]

_NUMBERS = 6  # for a hill: its height, its centre, and a, b and c in u = a·dx + b·dy, v = c·dy
_STEPS_A_ROUND = 7
_TRIES_A_STEP = 4
_FIRST_DAMPING, _LEAST_DAMPING = 0.03, 1e-4
_HEIGHT_COST = 2e-7  # without it, tall hills of opposite signs cancel, and ripple
_SHARPEST = 60.0
_STRAYS = 6  # points that do not yet end a patch of error
_SMALLEST_HILL, _LARGEST_HILL = 0.03, 0.5
_FEWEST_POINTS, _POINTS_BY_HILLS = 1200, 220  # the second is times the root of their number
_BATCH = 512  # points whose arrays stay in the cache
_MISS_ODDS = 0.3
_PATCH_EDGE, _FIRST_HEIGHT = 0.4, 0.7  # of the worst error
_FAR = 30.0  # u² + v², beyond which a hill is nothing, and would only make slow denormal numbers


def _batches(count: int) -> list[slice]:
    return [slice(start, start + _BATCH) for start in range(0, max(count, 1), _BATCH)]


class Points(NamedTuple):
    x: Floats
    y: Floats
    value: Floats
    weight: Floats


class Hills(NamedTuple):
    base: float
    numbers: Floats
    """A column for each hill."""

    def _parts(self, x: Floats, y: Floats) -> tuple[Floats, ...]:
        _, centre_x, centre_y, a, b, c = self.numbers[:, :, None]
        dx, dy = x - centre_x, y - centre_y
        u, v = a * dx + b * dy, c * dy
        squares = u * u + v * v
        return dx, dy, u, v, np.exp(-np.minimum(squares, _FAR)) * (squares < _FAR / 2)

    def at(self, x: Floats, y: Floats) -> Floats:
        sums = [self.numbers[0] @ self._parts(x[few], y[few])[-1] for few in _batches(len(x))]
        return np.asarray(self.base + np.concatenate(sums))

    def errors(self, points: Points) -> Floats:
        return np.asarray(self.at(points.x, points.y) - points.value)

    def rates(self, x: Floats, y: Floats) -> Floats:
        """How the field changes with each number: a row for each, and a column for each point."""
        dx, dy, u, v, hill = self._parts(x, y)
        height, _, _, a, b, c = self.numbers[:, :, None]
        falling = 2 * height * hill
        along, across = falling * u, falling * v
        return np.concatenate(
            [hill, along * a, along * b + across * c, -along * dx, -along * dy, -across * dy]
        )

    def nodes(self, name: str) -> list[Node]:
        """The last, which has this name, is their sum."""
        hills = []
        heights = {"bias": round(self.base, 4)}
        for index, (height, x, y, a, b, c) in enumerate(
            self.numbers.T.astype(float).round(4).tolist()
        ):
            start = complex(round(-a * x - b * y, 4), round(-c * y, 4))
            weights = {"x": a, "y": complex(b, c), "bias": start}
            hills.append(Node(f"{name}.{index}", "bump", weights, held=True))
            heights[hills[-1].id] = height
        return [*hills, Node(name, "identity", heights, held=True)]


def _with_more(hills: Hills, points: Points, count: int) -> Hills:
    """Each new hill takes the size of the patch of error that it is put on."""
    errors, added = hills.errors(points), []
    for _ in range(count):
        worst = int(np.abs(errors * points.weight).argmax())
        x, y, height = points.x[worst], points.y[worst], -errors[worst]
        apart = np.hypot(points.x - x, points.y - y)
        beyond = apart[-errors * np.sign(height) < _PATCH_EDGE * abs(height)]
        rank = min(_STRAYS, len(beyond) - 1)
        size = np.partition(beyond, rank)[rank] if len(beyond) else _LARGEST_HILL
        size = min(max(size, _SMALLEST_HILL), _LARGEST_HILL)
        errors = errors + height * np.exp(-np.minimum((apart / size) ** 2, _FAR))
        added.append((_FIRST_HEIGHT * height, x, y, 1 / size, 0, 1 / size))
    return hills._replace(numbers=np.hstack([hills.numbers, np.array(added, np.float32).T]))


def _cost(hills: Hills, errors: Floats, points: Points) -> float:
    return float(
        np.mean((errors * points.weight) ** 2) + _HEIGHT_COST * np.sum(hills.numbers[0] ** 2)
    )


def _improved(hills: Hills, points: Points) -> Hills:
    count, damping, errors = hills.numbers.shape[1], _FIRST_DAMPING, hills.errors(points)
    stiffness = _HEIGHT_COST * len(errors)
    rates = np.empty((_NUMBERS * count, len(errors)), np.float32)
    for _ in range(_STEPS_A_ROUND):
        for few in _batches(len(errors)):
            own = hills.rates(points.x[few], points.y[few])
            np.multiply(own, points.weight[few], out=rates[:, few])
        curvature, downhill = rates @ rates.T, -(rates @ (errors * points.weight))
        curvature[range(count), range(count)] += stiffness
        downhill[:count] -= stiffness * hills.numbers[0]
        diagonal = curvature.diagonal().copy()
        for _ in range(_TRIES_A_STEP):
            np.fill_diagonal(curvature, diagonal + damping * (diagonal + 1e-3))
            step = np.linalg.solve(curvature, downhill)
            numbers = hills.numbers + step.reshape(_NUMBERS, count)
            tried = hills._replace(numbers=numbers.clip(-_SHARPEST, _SHARPEST))
            new_errors = tried.errors(points)
            if _cost(tried, new_errors, points) < _cost(hills, errors, points):
                hills, errors, damping = tried, new_errors, max(damping / 3, _LEAST_DAMPING)
                break
            damping *= 5
    return hills


def _sample(points: Points, odds: Floats, count: int, rng: np.random.Generator) -> Points:
    chosen = rng.choice(len(odds), min(count, len(odds)), replace=False, p=odds / odds.sum())
    return Points(*(each[chosen] for each in points))


def fits(
    points: Points, odds: Floats, base: float, counts: tuple[int, ...], rng: np.random.Generator
) -> Iterator[tuple[Hills, Floats]]:
    """Ever closer fits with these numbers of hills, each with its errors at all the points.

    Each round looks at a fresh sample, drawn by the `odds` and by where the last round went wrong.
    """
    hills, odds = Hills(base, np.zeros((_NUMBERS, 0), np.float32)), odds.astype(float) / odds.sum()
    misses = odds
    for count in counts:
        sample = _sample(
            points,
            odds + _MISS_ODDS * misses,
            round(_FEWEST_POINTS + _POINTS_BY_HILLS * math.sqrt(count)),
            rng,
        )
        if more := count - hills.numbers.shape[1]:
            hills = _with_more(hills, sample, more)
        hills = _improved(hills, sample)
        errors = hills.errors(points)
        misses = (errors.astype(float) ** 2 + 1e-12) / np.sum(errors.astype(float) ** 2 + 1e-12)
        yield hills, errors
