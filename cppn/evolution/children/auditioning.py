"""Drafts many mutants of one parent, and finishes only those that promise to win a tile."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from cppn.errors import GenomeError
from cppn.evolution.children import proposing
from cppn.evolution.children.parents import Parent
from cppn.evolution.drafting.draft import Draft
from cppn.evolution.drafting.glancing import Glances
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate

DRAFTS_PER_TILE = 5
_TRIAL_SHARE = 0.25  # of the drafts, which show how touchy this parent is before the rest are made
_MOST_CORRECTION = 4.0
_FINISHED_PER_TILE = 3

_DISTANCE_COST = 2.2  # for each factor of e between a draft's distance and its tile's
_CROWDING_COST = 2.0  # for changing the parent in just the way that a sibling does
_COMPOSITION_MERIT = 1.0
_DETAIL_COST, _ROUGHNESS_COST, _SHRINKING_COST = 2.0, 7.0, 1.0


class _Entry(NamedTuple):
    draft: Draft
    detail: float
    """That is wanted of it."""


class Audition:
    def __init__(self, parent: Parent, distances: Sequence[float], drafts_each: int) -> None:
        self._parent, self._entries = parent, list[_Entry]()
        goals = list(islice(cycle(distances), drafts_each * len(distances)))
        parent.rng.shuffle(goals)
        trial = math.ceil(_TRIAL_SHARE * len(goals))
        first, misses = self._wave(goals[:trial], 1.0)
        correction = np.median(misses) ** -1.2 if misses else 1
        boldness = float(np.clip(correction, 1 / _MOST_CORRECTION, _MOST_CORRECTION))
        waves = [each for each in (first, self._wave(goals[trial:], boldness)[0]) if each]
        if not waves:
            return
        self._changes = np.concatenate([each.changes for each in waves])
        self._distances = np.concatenate([each.distances for each in waves])
        wanted = np.log([each.detail / parent.probe.detail for each in self._entries])
        detail = np.concatenate([each.detail_gained for each in waves])
        self._merits = np.concatenate([self._merit(each) for each in waves])
        self._merits -= _DETAIL_COST * np.abs(detail - wanted)
        self._crowding = np.zeros(len(self._entries))

    def _wave(self, goals: Sequence[float], boldness: float) -> tuple[Glances | None, list[float]]:
        """And how many times too far each draft went."""
        parent, made = self._parent, []
        for goal in goals:
            with suppress(GenomeError):  # it outgrew a limit
                made.append((goal, _Entry(*proposing.drafted(parent, goal, boldness))))
        if not made:
            return None, []
        self._entries += [entry for _, entry in made]
        glances = Glances(parent.draft, [entry.draft for _, entry in made])
        return glances, (glances.distances / [goal for goal, _ in made]).tolist()

    @staticmethod
    def _merit(glances: Glances) -> np.ndarray:
        flaws = _ROUGHNESS_COST * np.maximum(glances.roughness_gained, 0)
        flaws += _SHRINKING_COST * np.maximum(-glances.area_gained, 0)
        return np.asarray(_COMPOSITION_MERIT * glances.likeness - flaws, float)

    def at(self, distance: float) -> Iterator[Candidate]:
        """Good children that are about this far, in a new way, and the most promising first."""
        for _ in range(_FINISHED_PER_TILE if self._entries else 0):
            scores = self._merits - _DISTANCE_COST * np.abs(np.log(self._distances / distance))
            best = int(np.argmax(scores - _CROWDING_COST * self._crowding))
            if self._merits[best] == -np.inf:
                return
            self._merits[best] = -np.inf
            alike = np.einsum("ij,j->i", self._changes, self._changes[best])
            alike /= self._distances * self._distances[best]
            self._crowding = np.maximum(self._crowding, np.maximum(alike, 0) ** 2)
            draft, detail = self._entries[best]
            with suppress(GenomeError):
                probe = Probe(draft.finish())
                if child := proposing.finished(self._parent, draft, probe, detail, distance):
                    yield child
