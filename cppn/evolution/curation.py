"""Chooses which few of many candidates deserve a tile."""

from collections.abc import Sequence

import numpy as np

from cppn.evolution.judging import BLANK, DUPLICATE, NOISY, Candidate, Floats, Looks, distances
from cppn.model.genome import Genome

_CLEARLY_APART = 0.15


class Shortlist:
    """A grid being filled from a pool. It never admits a blank, a noisy or a repeated picture."""

    def __init__(self, pool: Sequence[Candidate], shown: Sequence[Candidate] = ()) -> None:
        """`shown` are pictures that the user already has, which must not be repeated."""
        self.pool, self.looks = pool, Looks(pool)
        self.chosen: list[int] = []
        self.open = self.looks.contrast >= BLANK
        self.nearest = np.full(len(pool), np.inf, np.float32)
        if shown:
            self.nearest = distances(self.looks.flat, Looks(shown).flat).min(axis=1)

    def take(self, scores: Floats) -> int | None:
        """Admit the best candidate that is still worth a tile. A score of -inf rules one out."""
        scores = np.where(self.open & (self.nearest >= DUPLICATE), scores, -np.inf)
        for best in np.argsort(-scores, kind="stable").tolist():
            if scores[best] == -np.inf:
                break
            if self.pool[best].grain <= NOISY:
                self._admit(best)
                return int(best)
            self.open[best] = False
        return None

    def fill_up(self, count: int) -> None:
        """The last resort, when the options leave too little variety: the least wasted."""
        while len(self.chosen) < min(count, len(self.pool)):
            merit = np.minimum(self.nearest, 0.1) + np.minimum(self.looks.contrast, 0.1)
            merit[self.chosen] = -1
            self._admit(int(merit.argmax()))

    def _admit(self, index: int) -> None:
        self.chosen.append(index)
        self.open[index] = False
        difference = self.looks.flat - self.looks.flat[index]
        apart = np.sqrt(np.einsum("ij,ij->i", difference, difference) / difference.shape[1])
        self.nearest = np.minimum(self.nearest, apart)

    def take_varied(self, count: int, merit: Floats, variety: float = 1.0) -> None:
        """Admit up to `count`, each good and unlike the others in both form and colour."""
        looks = self.looks
        same_form = np.zeros(len(self.pool), np.float32)
        same_colors = same_form.copy()
        for _ in range(count):
            too_near = 8 * np.maximum(_CLEARLY_APART - self.nearest, 0)
            best = self.take(merit - too_near - variety * (same_form + same_colors))
            if best is None:
                return
            likeness = np.abs(np.einsum("ij,j->i", looks.form, looks.form[best]))
            same_form = np.maximum(same_form, likeness**2)
            apart = distances(looks.colors, looks.colors[best : best + 1])[:, 0]
            same_colors += 0.7 * np.exp(-((apart / 0.05) ** 2))

    @property
    def candidates(self) -> list[Candidate]:
        return [self.pool[index] for index in self.chosen]


def best_of(genomes: Sequence[Genome], count: int, aspect: float = 1.0) -> list[int]:
    """The places of a few handsome and different pictures, for breeding with no one watching."""
    shortlist = Shortlist([Candidate(genome, aspect) for genome in genomes])
    shortlist.take_varied(count, shortlist.looks.appeal)
    shortlist.fill_up(count)
    return shortlist.chosen
