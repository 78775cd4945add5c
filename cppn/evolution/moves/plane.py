"""Moves that change the plane that the whole network sees."""

import cmath
from dataclasses import replace

from cppn.evolution.drafting.draft import PLANE, PLANE_INPUTS, Draft
from cppn.evolution.drafting.seeding import WAVES
from cppn.model.mixes import scaled, summed
from cppn.model.network import Node
from cppn.model.symmetry import MOST_FOLDS

_SHIFT = 0.22
_TURN = 0.4  # in radians
_RIPPLE = 0.22
_RIPPLE_GAINS = (0.8, 1.8)
_TWIST_STEP, _MOST_TWIST = 0.8, 2.5
_USUAL_FOLDS = 5


def zoom(draft: Draft, factor: float, among: list[Node] | None = None) -> None:
    """Above 1, more of the pattern comes into view."""
    draft.substitute(
        {name: {name: factor} for name in PLANE_INPUTS}, draft.free if among is None else among
    )


def shift(draft: Draft, amount: float) -> None:
    step = _SHIFT * min(amount, 2.5) * draft.direction()
    draft.substitute(
        {"x": {"x": 1, "bias": step.real}, "y": {"y": 1, "bias": step.imag}}, draft.free
    )


def turn(draft: Draft, amount: float) -> None:
    heading = cmath.rect(1, _TURN * min(amount, 2.5) * draft.sign())
    cos, sin = heading.real, heading.imag
    draft.substitute({"x": {"x": cos, "y": -sin}, "y": {"x": sin, "y": cos}}, draft.free)


def push(draft: Draft, signal: str, step: complex, readers: list[Node]) -> None:
    """Displace what these nodes see of the plane by `step` × the signal's real part."""
    pushes = {"x": step.real, "y": step.imag}
    draft.substitute(
        {name: summed({name: 1}, draft.centred(signal, by)) for name, by in pushes.items()}, readers
    )


def ripple(draft: Draft, amount: float) -> None:
    """Bend the whole picture with a new wave."""
    readers, across, gain = draft.free, draft.direction(), draft.rng.uniform(*_RIPPLE_GAINS)
    wave = draft.grow(draft.function(WAVES), scaled(PLANE, 1 / across), gain)
    push(draft, wave, 1j * _RIPPLE * across * min(amount, 2) / gain, readers)


def refold(draft: Draft, amount: float) -> None:
    """A rosette gains or loses a fold, or twists."""
    symmetry = draft.symmetry
    if draft.options.symmetry == "any" and (symmetry.mirror or draft.rng.random() < 0.5):
        more = draft.rng.random() < _USUAL_FOLDS**2 / (_USUAL_FOLDS**2 + symmetry.folds**2)
        folds = min(max(symmetry.folds + (1 if more else -1), 2), MOST_FOLDS)
        draft.symmetry = replace(symmetry, folds=folds)
    elif not symmetry.mirror:
        twist = symmetry.twist + _TWIST_STEP * amount * draft.sign()
        draft.symmetry = replace(
            symmetry, twist=round(min(max(twist, -_MOST_TWIST), _MOST_TWIST), 3)
        )
    else:
        turn(draft, amount)
