"""Chooses motions that suit a picture: ones that clearly show, and never race."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from cppn.errors import OptionError, quoted, require_range
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.motion import KINDS, Motion, Movement
from cppn.model.network import Node
from cppn.model.parts import Part
from cppn.motion.pacing import PLEASANT_SPEED, paced, shows, speeds_of, steadied, unevenness
from cppn.rendering.marks.carrying import CARRY_NOTHING
from cppn.rendering.scene.layout import is_cut
from cppn.rendering.scene.shapes import own_frame
from cppn.styles.kit import LIGHT

_MOST_TRIED = 10
_TRIED_LINKS = 4000  # nodes tried × the genome's links: bounds the search on a large genome
_MOST_FLOWING = 3
_UNEVENNESS_COST = 2.5
_EVEN_ENOUGH = 1.25
_FIRST_GUESS = 0.45  # of an amount
_FLOW_OF_MARKS = Movement("flow", 0.8)  # they ride the flow that placed them, and need no nodes
_FLOW_MERIT = 0.15
_WAVE_MERIT = 0.4  # travelling waves look like flow, where other nodes only wobble
_USUAL_AMOUNTS = {
    "spin": 1.0,
    "breathe": 0.6,
    "drift": 0.5,
    "zoom": 0.5,
    "cycle": 1.0,
    "light": 1.0,
    "travel": 0.5,
    "sway": 0.5,
}
_USUAL_STAGGER = 0.7
_FLOATING = 0.12
_UNMOVED = ("identity", "inverse", "bump", "spot")  # plain sums, and those that ignore a phase
_KNOB_REACH = 2.0  # of its node's spread


def _free_nodes(genome: Genome) -> list[Node]:
    free = (node for node in genome.live_nodes if not node.held)
    return [node for node in free if node.fn not in _UNMOVED]


@lru_cache(maxsize=64)
def _flowing_merits(genome: Genome) -> list[tuple[float, float, str]]:
    """For some nodes: how well each flows, how fast, and its id."""
    free = sorted(
        _free_nodes(genome), key=lambda node: not (node.function.period or node.function.phasor)
    )
    ranked = []
    for node in free[: min(_MOST_TRIED, 1 + _TRIED_LINKS // (genome.link_count + 1))]:
        speeds = speeds_of(genome, [Movement("flow", 1, nodes=(node.id,))])
        merit = min(math.log((speeds.mean() + 1e-5) / PLEASANT_SPEED), 0)
        if node.function.period or node.function.phasor:
            merit += _WAVE_MERIT
        merit -= _UNEVENNESS_COST * math.log(unevenness(speeds))
        ranked.append((merit, float(speeds.mean()), node.id))
    return ranked


def flow_for(genome: Genome, rng: random.Random | None = None) -> Movement:
    """A few nodes whose phases move it clearly and evenly. With `rng`, not always the best."""
    if genome.style.has_marks:
        return _FLOW_OF_MARKS
    ranked = sorted(
        _flowing_merits(genome), key=lambda each: -each[0] - (rng.gauss(0, 2) if rng else 0)
    )
    chosen: list[str] = []
    energy = 0.0
    for _, speed, name in ranked[:_MOST_FLOWING]:
        if energy < PLEASANT_SPEED**2:
            chosen.append(name)
            energy += speed**2
    return paced(genome, Movement("flow", 1, nodes=tuple(chosen)))


def _knob_for(genome: Genome, rng: random.Random | None) -> Movement:
    ranked = sorted(_flowing_merits(genome), key=lambda each: -each[1])
    if not ranked:
        return Movement("knob")
    node = genome.by_id[(rng.choice(ranked[:4]) if rng else ranked[0])[2]]
    source = rng.choice(["bias", *node.weights]) if rng else "bias"
    reach = _KNOB_REACH * node.function.spread
    return paced(
        genome, Movement("knob", nodes=(source, node.id), reach=(reach, 0)), PLEASANT_SPEED / 2
    )


def kinds_for(genome: Genome, *, is_part: bool = False) -> list[str]:
    """Those that can show in this genome's own picture."""
    style = genome.style
    has_nodes = bool(_free_nodes(genome)) and not genome.is_plain
    has_inks = style.blends or len(genome.ink_stops) > 2
    can = {
        "flow": has_nodes,
        "knob": has_nodes,
        "light": LIGHT in style.parameters,
        "cycle": style.uses_palette and has_inks,
        "sway": is_part,
    }
    if style.has_marks:  # they are carried along, and the network that placed them stays still
        can |= {"flow": True, "knob": False, "zoom": False}
    return [kind for kind in KINDS if can.get(kind, True)]


def _require_known(kind: str) -> None:
    if kind not in KINDS:
        raise OptionError(f"unknown motion {quoted(kind)}: use {', '.join(KINDS)}")


def movement_for(genome: Genome, kind: str, rng: random.Random | None = None) -> Movement:
    """Of this kind, at an amount that shows."""
    _require_known(kind)
    if kind in _USUAL_AMOUNTS:
        return Movement(kind, _USUAL_AMOUNTS[kind])
    return (flow_for if kind == "flow" else _knob_for)(genome, rng)


def _usual_kinds(genome: Genome) -> tuple[str, ...]:
    """A drawing keeps its shape, and only the pattern in it moves, if it has one."""
    if genome.outline:
        return "flow", "travel"
    return ("flow",) if genome.is_drawn and _free_nodes(genome) else ("flow", "breathe", "drift")


@lru_cache(maxsize=256)
def _usual_motion(genome: Genome) -> Motion:
    """Flow, unless that shows too little or in fits and starts. Moving the plane always shows."""
    tried = []
    for rank, kind in enumerate(_usual_kinds(genome)):
        movement = (
            flow_for(genome) if kind == "flow" else paced(genome, Movement(kind, _FIRST_GUESS))
        )
        speed = float(speeds_of(genome, [movement]).mean())
        movement, seen = steadied(genome, movement)
        cost = max(math.log(PLEASANT_SPEED / 2 / (speed + 1e-6)), 0) if seen.any() else math.inf
        if genome.style.clarity:  # one that is made of cells changes in steps, whatever moves it
            cost += _UNEVENNESS_COST * max(math.log(unevenness(seen) / _EVEN_ENOUGH), 0)
        tried.append((cost + _FLOW_MERIT if rank else cost, movement))
        if tried[-1][0] <= _FLOW_MERIT:
            break
    return Motion((min(tried, key=lambda each: each[0])[1],))


def _with_nodes_found(genome: Genome, motion: Motion) -> Motion:
    """Whatever has lost all its nodes is given others. Marks need none."""
    if genome.style.has_marks:
        return motion
    lost = (
        each
        for each in motion.moving.values()
        if each.kind in ("flow", "knob") and genome.by_id.keys().isdisjoint(each.nodes)
    )
    return motion.including(replace(movement_for(genome, m.kind), cycles=m.cycles) for m in lost)


def _motion_of_marks(genome: Genome) -> Motion:
    """What shows is known without drawing it."""
    motion = genome.motion or Motion((_FLOW_OF_MARKS,))
    cycles = "cycle" in motion.moving and "cycle" in kinds_for(genome)
    if not motion.moving or cycles or any(kind not in CARRY_NOTHING for kind in motion.moving):
        return motion
    return replace(motion, movements=(_FLOW_OF_MARKS,))


def motion_of(genome: Genome) -> Motion:
    """For the genome taken alone: its own, or else one that suits it. A motion that has outlived
    all that it moved gives way to one that shows."""
    genome = genome.alone
    if genome.style.has_marks:
        return _motion_of_marks(genome)
    if genome.motion is None:
        return _usual_motion(genome)
    motion = _with_nodes_found(genome, genome.motion)
    if motion.moving and not shows(genome, motion):
        return replace(motion, movements=_usual_motion(genome).movements)
    return motion


def movement_of_part(part: Part, kind: str) -> Movement:
    movement = movement_for(part.genome.alone, kind)
    # Copies travel on their host's plane, and a cut picture on its own.
    return (
        replace(movement, heading=part.turn) if kind == "travel" and not is_cut(part) else movement
    )


def usual_motion_of_part(part: Part) -> Motion:
    kind = part.rule.motion
    if part.genome.is_plain and kind == "flow":
        return Motion()
    if kind not in kinds_for(part.genome, is_part=True):
        kind = "cycle" if part.genome.outline and kind == "flow" else "sway"
    return Motion((movement_of_part(part, kind),), stagger=_USUAL_STAGGER)


def _adrift(part: Part) -> Motion:
    """A drawing with no pattern floats as one: each shape goes as far, whatever its size."""
    amount = min(_FLOATING * own_frame(part.genome)[1] / part.size, 1)
    return Motion((Movement("drift", round(amount, 4)),))


def _with_parts_moving(genome: Genome, motion_for: Callable[[Part], Motion | None]) -> Genome:
    for path, _ in list(tree.free_parts(genome)):
        part = tree.part_at(genome, path)
        if (motion := motion_for(part)) != part.genome.motion:
            genome = tree.with_part_at(
                genome, path, replace(part, genome=part.genome.but(motion=motion))
            )
    return genome


def animated(genome: Genome) -> Genome:
    """As its loop plays it. Once anything in a picture has a motion, what has none stays still."""
    if not (genome.motion or any(part.genome.motion for _, part in tree.free_parts(genome))):
        is_plain = genome.is_bare and all(p.genome.is_plain for _, p in tree.free_parts(genome))
        of_part = _adrift if is_plain else usual_motion_of_part
        return _with_parts_moving(genome, of_part).but(motion=motion_of(genome))

    def mended(part: Part) -> Motion | None:
        return part.genome.motion and _with_nodes_found(part.genome.alone, part.genome.motion)

    own = motion_of(genome) if genome.motion else Motion()
    return _with_parts_moving(genome, mended).but(motion=own)


def with_motion(genome: Genome, kinds: Sequence[str] = (), amount: float | None = None) -> Genome:
    """Moving in just these ways, or with none, as it does. Each can be given another amount.

    Every part that is not held takes those of them that it can.
    """
    if amount is not None:
        require_range("amount", amount, 0, 1)
    of_parts = (kinds_for(part.genome, is_part=True) for _, part in tree.free_parts(genome))
    able = {kind for each in (kinds_for(genome), *of_parts) for kind in each}
    for kind in kinds:
        _require_known(kind)
        if kind not in able:
            others = ", ".join(each for each in KINDS if each in able)
            raise OptionError(f"{kind} would not show in this picture: use {others}")
    if genome.motion or not kinds:
        genome = animated(genome)

    def directed(motion: Motion, possible: list[str], new: Callable[[str], Movement]) -> Motion:
        chosen = [motion.get(kind) or new(kind) for kind in kinds if kind in possible]
        movements = chosen if kinds else list(motion.movements)
        if amount is not None:
            movements = [replace(each, amount=amount) for each in movements]
        return replace(motion, movements=tuple(movements))

    def of_part(part: Part) -> Motion:
        motion = part.genome.motion or Motion(stagger=_USUAL_STAGGER)
        return directed(
            motion, kinds_for(part.genome, is_part=True), partial(movement_of_part, part)
        )

    own = directed(
        genome.motion or Motion(), kinds_for(genome), partial(movement_for, genome.alone)
    )
    return _with_parts_moving(genome, of_part).but(motion=own)
