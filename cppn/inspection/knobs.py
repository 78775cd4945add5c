"""Finds the few weights that are worth a slider: those with clear and distinct visible effects."""

import cmath
import math
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.evolution.judging import Candidate, Looks, unit_rows
from cppn.model.editing import set_weight
from cppn.model.genome import Genome
from cppn.model.mixes import Spread
from cppn.model.symmetry import symmetry_of
from cppn.rendering import render_signals

_TRIAL_LINKS = 60_000  # trials × the genome's links: bounds the search on a large genome
_MOST_TRIALS = 160
_NUDGE = 0.2
_END_DISTANCE = 0.17


@dataclass(frozen=True)
class Knob:
    """A position from -1 to 1 sets one weight. At 0 the weight is `rest`."""

    source: str
    target: str
    rest: complex
    reach: complex | None
    """What position 1 adds to the weight. None for a dial, where it is half a turn of phase."""

    def weight(self, position: float) -> complex:
        if self.reach is None:
            return self.rest * cmath.rect(1, math.pi * position)
        return self.rest + self.reach * position

    def turned(self, genome: Genome, position: float) -> Genome:
        return set_weight(genome, self.source, self.target, self.weight(position))

    def position(self, genome: Genome) -> float | None:
        """Where the knob stands in a genome, or None if no position gives that weight."""
        node = genome.by_id.get(self.target)
        weight = node.weights.get(self.source) if node else None
        if weight is None:
            return None
        if self.reach is None:
            position = cmath.phase(weight / self.rest) / math.pi
        else:
            position = ((weight - self.rest) / self.reach).real
        return (
            position
            if abs(position) <= 1.0001
            and cmath.isclose(self.weight(position), weight, abs_tol=1e-9)
            else None
        )


def _every_knob(genome: Genome, aspect: float) -> list[Knob]:
    signals = render_signals(genome, 16, 16, aspect=aspect)
    fold = symmetry_of(genome).nodes
    knobs = []
    for node in genome.live_nodes:
        for source, weight in () if node.id in fold else node.inputs:
            if max(abs(weight.real), abs(weight.imag)) > 1e100:
                continue
            size = 1 if source == "bias" else max(Spread.of(signals[source]).deviation, 0.1)
            has_phase = weight and (node.function.phasor or genome.is_phasor(source))
            heading = weight / abs(weight) if has_phase else 1
            knobs.append(Knob(source, node.id, weight, heading * node.function.spread / size))
            if has_phase:
                knobs.append(Knob(source, node.id, weight, None))
    return knobs


def _calibrated(knob: Knob, original: Candidate) -> Knob:
    """Scale a slider so that its ends are clearly different, but still the same picture."""
    for _ in range(2):
        if knob.reach is not None:
            ends = (
                Candidate(knob.turned(original.genome, end), original.aspect) for end in (-1, 1)
            )
            distance = sum(map(original.distance, ends)) / 2
            factor = min(max(_END_DISTANCE / (distance + 1e-3), 0.2), 2)
            knob = replace(knob, reach=knob.reach * factor)
    return knob


def find_knobs(
    genome: Genome, count: int = 6, *, aspect: float = 1.0, cancel: Event | None = None
) -> list[Knob]:
    knobs = _every_knob(genome, aspect)
    trials = max(2 * count, min(_MOST_TRIALS, _TRIAL_LINKS // max(genome.link_count, 1)))
    if len(knobs) > trials:
        knobs = [knobs[i] for i in np.linspace(0, len(knobs) - 1, trials).astype(int)]
    nudged = [original := Candidate(genome, aspect)]
    for knob in knobs:
        stop_if_set(cancel)
        position = _NUDGE if knob.reach else _NUDGE / 2
        nudged.append(Candidate(knob.turned(genome, position), aspect))
    coarse = Looks(nudged).coarse
    effects = coarse[1:] - coarse[0]
    clarity = np.sqrt(np.minimum(np.sqrt((effects**2).mean(axis=1)), 0.03))
    unexplained = unit_rows(effects)
    chosen: list[Knob] = []
    while knobs and len(chosen) < count:
        scores = clarity * (unexplained**2).sum(axis=1)
        if scores[best := int(scores.argmax())] < 1e-3:
            break
        chosen.append(_calibrated(knobs[best], original))
        # Take the chosen effect out of the others, so the next knob does something new.
        heading = unit_rows(unexplained[best : best + 1])[0]
        unexplained = unexplained - np.outer((unexplained * heading).sum(axis=1), heading)
        link = knobs[best].source, knobs[best].target
        clarity[[(knob.source, knob.target) == link for knob in knobs]] = 0
    return chosen
