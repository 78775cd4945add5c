"""How different two pictures look: in layout, and also in colour and in texture."""

import numpy as np

from cppn.evolution.judging.probing import Floats
from cppn.evolution.judging.scoring import closer_look
from cppn.model.genome import Genome

_QUANTILES = slice(8, None, 16)  # of 256 cells
# Each is the weight of one way of differing.
_COLOR_IN_PLACE, _EDGES_IN_PLACE, _COLORS, _TEXTURE = 0.6, 1.3, 0.6, 0.4
_ANOTHER_STYLE = 0.15


def _pooled(planes: Floats, block: int) -> Floats:
    side = planes.shape[-1] // block
    rows = planes.reshape(-1, side, block, side * block).sum(axis=2)
    return np.asarray(rows.reshape(-1, side * side, block).sum(axis=2) / block**2)


class Appearance:
    def __init__(self, genome: Genome) -> None:
        planes = np.ascontiguousarray(np.moveaxis(closer_look(genome), 2, 0))
        own = planes[:, :-1, :-1]
        steps = np.abs([planes[:, :-1, 1:] - own, planes[:, 1:, :-1] - own]).max(axis=1)
        colors, edges = _pooled(own, 4), _pooled(np.sqrt(steps), 4)
        self._mode = genome.mode
        self._aspects = (
            colors,
            edges,
            np.sort(colors, axis=1)[:, _QUANTILES],
            np.sort(edges, axis=1)[:, _QUANTILES],
        )

    def difference(self, other: "Appearance") -> float:
        weights = (_COLOR_IN_PLACE, _EDGES_IN_PLACE, _COLORS, _TEXTURE)
        total = sum(
            weight * float(np.sqrt(np.square(ours - theirs).mean()))
            for weight, ours, theirs in zip(weights, self._aspects, other._aspects, strict=True)
        )
        return total if self._mode == other._mode else total + _ANOTHER_STYLE
