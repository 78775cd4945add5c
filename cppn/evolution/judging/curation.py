"""Chooses which few of many candidates get a tile."""

from collections.abc import Iterable, Sequence

import numpy as np

from cppn.evolution.judging.probing import Floats
from cppn.evolution.judging.scoring import THUMBNAIL_SIDE, Candidate, contrast_of
from cppn.model.genome import Genome

# In thumbnails whose channels run from 0 to 1. Both are low, since pale line art is no waste.
BLANK = 0.042
DUPLICATE = 0.022
_MARKS_APART = 0.03  # their thumbnails keep more fine detail than the eye sees at that size

_CLEARLY_APART = 0.3
_STRONG_CONTRAST = 0.2
_ROW = 3 * THUMBNAIL_SIDE**2


def _rows_of(candidates: Sequence[Candidate]) -> Floats:
    return np.array([each.pixels for each in candidates], np.float32).reshape(-1, _ROW)


def _distances(rows: Floats, pixels: Floats) -> Floats:
    """As `Candidate.distance`, from each of many thumbnails."""
    differences = rows - pixels.ravel()
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", differences, differences) / _ROW))


class Shortlist:
    """A grid being filled. It never admits a blank or a repeated picture while it has a choice."""

    def __init__(self, count: int, shown: Sequence[Candidate] = (), *, rough: bool = False) -> None:
        """`shown` are pictures that the user already has, which must not be repeated.

        If `rough`, no marks are placed, even for those that win a tile.
        """
        self._rough = rough
        self.count = count
        self.chosen: list[Candidate] = []
        self._refused: list[Candidate] = []
        self._seen = np.empty((len(shown) + count, _ROW), np.float32)
        self._shown = list(shown)
        for row, candidate in zip(self._seen, shown, strict=False):
            row[:] = self._pixels(candidate).ravel()
        # The children of a faint picture may be as faint.
        contrasts = (contrast_of(self._pixels(each)) for each in shown)
        self._blank = min([BLANK, *(0.7 * each for each in contrasts if each > BLANK / 4)])

    @property
    def missing(self) -> int:
        return self.count - len(self.chosen)

    def _pixels(self, candidate: Candidate) -> Floats:
        return candidate.pixels if self._rough else candidate.true_pixels

    def nearest(self, candidate: Candidate) -> float:
        """Its distance from the most similar picture so far."""
        taken = len(self._shown) + len(self.chosen)
        return float(_distances(self._seen[:taken], self._pixels(candidate)).min(initial=np.inf))

    def admit(self, candidate: Candidate) -> None:
        self._seen[len(self._shown) + len(self.chosen)] = self._pixels(candidate).ravel()
        self.chosen.append(candidate)

    def offer(self, candidate: Candidate) -> bool:
        """Admit it if there is room, and if it is worth a tile."""
        if not self.missing:
            return False
        is_blank = contrast_of(self._pixels(candidate)) < self._blank
        least = _MARKS_APART if candidate.genome.style.has_marks else DUPLICATE
        if is_blank or self.nearest(candidate) < least:
            self._refused.append(candidate)
            return False
        self.admit(candidate)
        return True

    def take_best(self, candidates: Iterable[Candidate]) -> bool:
        """Admit one, if any is worth a tile: the best."""
        return any(map(self.offer, sorted(candidates, key=lambda each: -each.merit)))

    def take_varied(self, pool: Sequence[Candidate]) -> None:
        """Fill the grid with good pictures that are each far from all the others."""
        pixels, modes = _rows_of(pool), np.array([each.genome.mode for each in pool], str)
        merits = np.array([each.merit for each in pool], float)
        apart = np.full(len(pool), _CLEARLY_APART)
        for each in (*self._shown, *self.chosen):
            apart = np.minimum(apart, _distances(pixels, each.pixels))
        while self.missing and np.isfinite(merits).any():
            best = int(np.argmax(merits + 3 * apart / _CLEARLY_APART))
            merits[best] = -np.inf
            if self.offer(chosen := pool[best]):
                apart = np.minimum(apart, _distances(pixels, chosen.pixels))
                merits[modes == chosen.genome.mode] -= 1

    def fill_up(self, last_resort: Candidate | None = None) -> None:
        """When the options leave too little variety: the least wasted, and then this."""
        refused = self._refused if self.missing else []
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
