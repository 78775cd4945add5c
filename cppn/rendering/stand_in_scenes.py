"""Composites with NumPy, for `stand_in`. It runs every copy that covers a point, hidden or not."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from cppn.maths import Value
from cppn.maths.graph import ALONG, PIXEL, TAG, TIME, X, Y
from cppn.rendering.abi import COPY_REALS, COPY_WHOLES, OPAQUE, Output
from cppn.rendering.composite import Composite
from cppn.rendering.raster import Pixels
from cppn.rendering.tape import Tape

_PAIRS_AT_ONCE = 2_000_000  # of a copy and a point
_LARGEST = 1e9


def _covered(scene: Composite, x: Pixels, y: Pixels) -> tuple[Pixels, Pixels]:
    """Each copy, in order, with each point in its box."""
    left, top, right, bottom = scene.boxes
    is_near = (left <= x.max()) & (right >= x.min()) & (top <= y.max()) & (bottom >= y.min())
    near, found = np.flatnonzero(is_near), []
    for some in np.array_split(near, 1 + len(near) * len(x) // _PAIRS_AT_ONCE):
        left, top, right, bottom = scene.boxes[:, some, None]
        copies, points = np.nonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom))
        found.append((some[copies], points))
    copies, points = map(np.concatenate, zip(*found, strict=True))
    return copies, points


def composited(
    scene: Composite, point: Pixels, pixel: float, run: Callable[[Tape, dict[int, Value]], Pixels]
) -> Pixels:
    x, y = point.real, point.imag
    if half := scene.half_repeat:
        x, y = (
            at - 2 * side * np.rint(at / (2 * side))
            for at, side in ((x, half.real), (y, half.imag))
        )
    copies, points = _covered(scene, x, y)
    own = dict(zip(COPY_REALS, scene.reals[copies].T, strict=True))
    inputs = {
        X: x[points] * own["xx"] + y[points] * own["xy"] + own["x0"],
        Y: x[points] * own["yx"] + y[points] * own["yy"] + own["y0"],
        PIXEL: pixel * own["scale"],
        **{TIME: own["time"], ALONG: own["along"], TAG: own["tag"]},
    }
    across = np.square((inputs[X] - own["centre_x"]) * own["per_width"])
    down = np.square((inputs[Y] - own["centre_y"]) * own["per_height"])
    reach = np.maximum(np.maximum(across, down), (across + down) * own["roundness"])
    weights = np.where(reach < 1, own["opacity"], 0)

    results, tapes = (
        np.zeros((5, len(copies)), "f"),
        scene.wholes[copies, COPY_WHOLES.index("tape")],
    )
    for number, tape in enumerate(scene.tapes):
        if len(chosen := np.flatnonzero((tapes == number) & (weights > 0))):
            results[:, chosen] = run(tape, {slot: each[chosen] for slot, each in inputs.items()})
    low, high = (-_LARGEST, _LARGEST) if scene.kind == Output.SIGNALS else (0, 1)
    results = np.nan_to_num(results).clip(low, high)

    total, clear = np.zeros((4, len(x)), "f"), np.ones(len(x), "f")
    masks: defaultdict[int, Pixels] = defaultdict(lambda: np.zeros(len(x), "f"))
    present, firsts, counts = np.unique(copies, return_index=True, return_counts=True)
    for copy, first, count in zip(present.tolist(), firsts.tolist(), counts.tolist(), strict=True):
        span, wholes = (
            slice(first, first + count),
            dict(zip(COPY_WHOLES, scene.wholes[copy], strict=True)),
        )
        at, cover = points[span], results[4, span]
        weight = weights[span] * masks[wholes["clip"]][at] if wholes["level"] else weights[span]
        if wholes["is_clip"]:
            masks[copy][at] = weight * cover
        else:
            total[:, at] += clear[at] * weight * results[:4, span]
            left = clear[at] * (1 - weight * cover)
            clear[at] = np.where(left < OPAQUE, 0, left)
    if scene.kind != Output.SIGNALS and scene.outputs == 3:
        total[:3] += np.outer(scene.paper, 1 - total[3])
    return total[: scene.outputs]
