"""Chooses which few of many candidates get a tile."""

from collections.abc import Iterable, Sequence

import numpy as np

from cppn.evolution.scoring import THUMBNAIL_SIDE, Candidate
from cppn.model.genome import Genome

# In thumbnails whose channels run from 0 to 1. Both are low, since pale line art is no waste.
BLANK = 0.042
DUPLICATE = 0.022

_DISTANCE_COST = 2.2  # for each factor of e between a child's distance and its tile's
_CROWDING_COST = 2.0  # for changing the parent in just the way that a sibling does
_CLEARLY_APART = 0.3
_STRONG_CONTRAST = 0.2


class Shortlist:
    """A grid being filled. It never admits a blank or a repeated picture while it has a choice."""

    def __init__(self, count: int, shown: Sequence[Candidate] = ()) -> None:
        """`shown` are pictures that the user already has, which must not be repeated."""
        self.count = count
        self.chosen: list[Candidate] = []
        self._refused: list[Candidate] = []
        self._seen = np.empty((len(shown) + count, 3 * THUMBNAIL_SIDE**2), np.float32)
        self._taken = len(shown)
        for row, candidate in zip(self._seen, shown, strict=False):
            row[:] = candidate.pixels.ravel()
        # The children of a faint picture may be as faint.
        self._blank = min(
            [BLANK, *(0.7 * each.contrast for each in shown if each.contrast > BLANK / 4)]
        )

    @property
    def missing(self) -> int:
        return self.count - len(self.chosen)

    def nearest(self, candidate: Candidate) -> float:
        """Its distance from the most similar picture so far."""
        differences = self._seen[: self._taken] - candidate.pixels.ravel()
        squares = np.einsum("ij,ij->i", differences, differences)
        return float(np.sqrt(squares.min(initial=np.inf) / differences.shape[1]))

    def admit(self, candidate: Candidate) -> None:
        self.chosen.append(candidate)
        self._seen[self._taken] = candidate.pixels.ravel()
        self._taken += 1

    def offer(self, candidate: Candidate) -> bool:
        """Admit it if there is room, and if it is worth a tile."""
        if not self.missing:
            return False
        if candidate.contrast < self._blank or self.nearest(candidate) < DUPLICATE:
            self._refused.append(candidate)
            return False
        self.admit(candidate)
        return True

    def take_best(self, candidates: Iterable[Candidate]) -> None:
        """Admit one: the best that is worth a tile."""
        any(map(self.offer, sorted(candidates, key=lambda each: -each.merit)))

    def take_at(self, distances: Sequence[float], mutants: Sequence[Candidate]) -> None:
        """For each distance, a good child of one parent that is about that far, in a new way."""
        if not mutants:
            return
        changes = np.array([each.change for each in mutants])
        lengths = np.linalg.norm(changes, axis=1) + 1e-6
        merits, crowding = np.array([each.merit for each in mutants]), np.zeros(len(mutants))
        for distance in distances:
            scores = merits - _DISTANCE_COST * np.abs(np.log(lengths / distance))
            for best in np.argsort(_CROWDING_COST * crowding - scores, kind="stable").tolist():
                if merits[best] == -np.inf:
                    break
                merits[best] = -np.inf
                if self.offer(mutants[best]):
                    alike = np.einsum("ij,j->i", changes, changes[best]) / (lengths * lengths[best])
                    crowding = np.maximum(crowding, np.maximum(alike, 0) ** 2)
                    break

    def take_varied(self, pool: Sequence[Candidate]) -> None:
        """Fill the grid with good pictures that are each far from all the others."""
        waiting = list(pool)
        apart = np.array([min(self.nearest(each), _CLEARLY_APART) for each in waiting])
        merits = np.array([each.merit for each in waiting], float)
        while self.missing and np.isfinite(merits).any():
            best = int(np.argmax(merits + 3 * apart / _CLEARLY_APART))
            merits[best] = -np.inf
            if self.offer(chosen := waiting[best]):
                apart = np.minimum(apart, [each.distance(chosen) for each in waiting])
                merits -= [each.genome.mode == chosen.genome.mode for each in waiting]

    def fill_up(self, last_resort: Candidate | None = None) -> None:
        """When the options leave too little variety: the least wasted, and then this."""
        refused = self._refused
        worths = np.array([min(each.contrast, self.nearest(each)) for each in refused])
        for _ in range(min(self.missing, len(refused))):
            self.admit(best := refused[int(worths.argmax())])
            worths = np.minimum(worths, [-1 if e is best else e.distance(best) for e in refused])
        while last_resort and self.missing:
            self.admit(last_resort)


def best_of(genomes: Sequence[Genome], count: int) -> list[int]:
    """The places of a few strong and different pictures, for breeding with no one watching."""
    pool = [Candidate(genome) for genome in genomes]
    for each in pool:
        each.merit = min(each.contrast / _STRONG_CONTRAST, 1)
    shortlist = Shortlist(min(count, len(pool)))
    shortlist.take_varied(pool)
    shortlist.fill_up()
    return list(dict.fromkeys(map(pool.index, shortlist.chosen)))
