"""Finds the few weights that are worth a slider: those with clear and distinct visible effects."""

import cmath
import math
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.evolution.judging.probing import Floats, Probe
from cppn.evolution.judging.scoring import Candidate
from cppn.inspection.naming import distinct_names, name_scores
from cppn.model.editing import set_weight
from cppn.model.genome import Genome
from cppn.model.mixes import Spread
from cppn.rendering import render_signals

_TRIAL_LINKS = 60_000  # trials × the genome's links: bounds the search on a large genome
_MOST_TRIALS = 160
_NUDGE = 0.2
_END_DISTANCE = 0.6  # see `Probe.distance`
_CLEAR_ENOUGH = 0.1  # a nudge that moves the form further is no better a knob
_FAINTEST = 1e-3
_VISIBLE = 0.015  # between thumbnails
_TRIES_PER_KNOB = 4
_QUARTER_TURN = 0.5


@dataclass(frozen=True)
class Knob:
    """A position from -1 to 1 sets one weight. At 0 the weight is `rest`."""

    source: str
    target: str
    rest: complex
    reach: complex | None
    """What position 1 adds to the weight. None for a dial, where it is half a turn of phase."""
    name: str = ""
    """What raising it does to the picture. No two knobs that were found together share one."""

    def weight(self, position: float) -> complex:
        if self.reach is None:
            return self.rest * cmath.rect(1, math.pi * position)
        return self.rest + self.reach * position

    @property
    def end(self) -> float:
        """The position that shows best where it leads."""
        return _QUARTER_TURN if self.reach is None else 1.0

    def turned(self, genome: Genome, position: float) -> Genome:
        return set_weight(genome, self.source, self.target, self.weight(position))

    def ends(self, genome: Genome) -> tuple[Genome, Genome]:
        """A dial's first is its rest, since a quarter turn often looks the same either way."""
        start = 0 if self.reach is None else -self.end
        return self.turned(genome, start), self.turned(genome, self.end)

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


def _every_knob(genome: Genome) -> list[Knob]:
    signals = render_signals(genome, 16, 16, aspect=genome.aspect)
    knobs = []
    for node in genome.live_nodes:
        for source, weight in () if node.held else node.inputs:
            if max(abs(weight.real), abs(weight.imag)) > 1e100:
                continue
            size = 1 if source == "bias" else max(Spread.of(signals[source]).deviation, 0.1)
            has_phase = weight and (node.function.phasor or genome.is_phasor(source))
            heading = weight / abs(weight) if has_phase else 1
            knobs.append(Knob(source, node.id, weight, heading * node.function.spread / size))
            if has_phase:
                knobs.append(Knob(source, node.id, weight, None))
    return knobs


def _effect(knob: Knob, position: float, original: Probe) -> Floats:
    """A knob leaves the levels alone, so the change is measured against the original's."""
    turned = Probe(knob.turned(original.genome, position), level_figure=False, like=original)
    return turned.change_from(original)


def _calibrated(knob: Knob, original: Probe) -> Knob:
    """Scale a slider so that its ends are clearly different, but still the same picture."""
    for _ in range(2):
        if knob.reach is not None:
            distance = sum(np.linalg.norm(_effect(knob, end, original)) for end in (-1, 1)) / 2
            factor = min(max(_END_DISTANCE / (float(distance) + 1e-3), 0.2), 2)
            knob = replace(knob, reach=knob.reach * factor)
    return knob


def _unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))


def _named(knobs: list[Knob], original: Probe, cancel: Event | None) -> list[Knob]:
    scores = []
    for knob in knobs:
        stop_if_set(cancel)
        scores.append(name_scores(knob.ends(original.genome), original))
    names = distinct_names(scores)
    return [replace(knob, name=name) for knob, name in zip(knobs, names, strict=True)]


def find_knobs(genome: Genome, count: int = 6, *, cancel: Event | None = None) -> list[Knob]:
    knobs = _every_knob(genome)
    trials = max(2 * count, min(_MOST_TRIALS, _TRIAL_LINKS // max(genome.link_count, 1)))
    if len(knobs) > trials:
        knobs = [knobs[i] for i in np.linspace(0, len(knobs) - 1, trials).astype(int)]
    if not knobs:
        return []
    original, nudges = Probe(genome, level_figure=False), []
    for knob in knobs:
        stop_if_set(cancel)
        nudges.append(_effect(knob, _NUDGE if knob.reach else _NUDGE / 2, original))
    effects = np.array(nudges)
    clarity = np.sqrt(np.minimum(np.linalg.norm(effects, axis=1), _CLEAR_ENOUGH))
    unexplained = _unit_rows(effects)
    chosen: list[Knob] = []
    shown = Candidate(genome)
    for _ in range(_TRIES_PER_KNOB * count):
        scores = clarity * (unexplained**2).sum(axis=1)
        if scores[best := int(scores.argmax())] < _FAINTEST or len(chosen) == count:
            break
        knob, clarity[best] = _calibrated(knobs[best], original), 0
        if Candidate(knob.turned(genome, 0.5)).distance(shown) < _VISIBLE:
            continue  # it moves a field where the style shows nothing of it
        chosen.append(knob)
        # Take the chosen effect out of the others, so the next knob does something new.
        heading = _unit_rows(unexplained[best : best + 1])[0]
        unexplained = unexplained - np.outer((unexplained * heading).sum(axis=1), heading)
        link = knobs[best].source, knobs[best].target
        clarity[[(each.source, each.target) == link for each in knobs]] = 0
    return _named(chosen, original, cancel)
