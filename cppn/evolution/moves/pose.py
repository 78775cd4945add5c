"""Bends a drawing as a whole, by pulling the plane that it lies on, or lets its outline go."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from cppn.evolution.drafting.draft import Draft
from cppn.evolution.moves.figure import new_outline_node, redraw_outline
from cppn.model.form import DRAWING_SIZE, MOST_PULLS, Level, Pull
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.rendering.scene.layout import site_of
from cppn.rendering.scene.shapes import own_frame

_JOINTS = 4
_RADII = (0.55, 0.9)  # of the drawing's size
_SWAY = 0.075  # the deviation of a joint's step, of its radius
_FREE_SWAY = 0.22
_LONGEST_STEP = 0.75  # of its radius: any further, and the picture folds over
_MOST_LOOSE_JOINTS = 12
_JOINTS_TOGETHER = 2
_LOOSENING = 0.12  # the freedom that a child gains
_MOST_LOBES = 4  # every child adds one, and the old ones only fade


def _pose_pull(numbers: Sequence[float]) -> Pull:
    x, y, dx, dy, dd, radius = (round(each, 4) for each in numbers)
    return Pull(x, y, dx, dy, dd, max(radius, 1e-4), pose=True)


def _joint(genome: Genome, rng: random.Random, sway: float) -> Pull:
    figure = genome.figure
    x, y, width, height = (
        (figure.x, figure.y, DRAWING_SIZE * figure.width, DRAWING_SIZE * figure.height)
        if figure
        else (0, 0, 1, 1)
    )
    angle, radius = rng.uniform(0, math.tau), rng.uniform(*_RADII) * math.sqrt(width * height)
    across = x + 0.8 * width * math.cos(angle)
    step = complex(rng.gauss(0, sway), rng.gauss(0, sway))
    step *= radius * _LONGEST_STEP / max(abs(step), _LONGEST_STEP)
    numbers = (
        abs(across) if genome.symmetry.mirror else across,
        y + 0.8 * height * math.sin(angle),
        step.real,
        step.imag,
        0.0,
        radius,
    )
    return _pose_pull(numbers)


def posed(genome: Genome, rng: random.Random, looseness: float) -> Sequence[Pull]:
    """A looseness of 1 is as far as a lineage strays."""
    return [_joint(genome, rng, _SWAY * looseness) for _ in range(_JOINTS)]


def _new_joint(genome: Genome, rng: random.Random, amount: float, is_free: bool) -> Pull:
    return _joint(genome, rng, (_FREE_SWAY if is_free else _SWAY) * min(max(amount, 0.6), 1.3))


def _with_joint(pulls: Sequence[Pull], joint: Pull, is_free: bool) -> tuple[Pull, ...]:
    """It takes the oldest's place, so poses vary about the drawing and never wander.

    Once the outline is let go, many more of them add up.
    """
    own = [pull for pull in pulls if not pull.pose]
    joints = [pull for pull in pulls if pull.pose]
    room = min(_MOST_LOOSE_JOINTS if is_free else max(_JOINTS, len(joints)), MOST_PULLS - len(own))
    return (*own, *[joint, *joints][:room])


def repose(draft: Draft, amount: float) -> None:
    is_free = draft.options.outline == "free"
    joint = _new_joint(draft.base, draft.rng, amount, is_free)
    draft.pulls = _with_joint(draft.pulls, joint, is_free)


def _make_room_for_a_lobe(draft: Draft, name: str) -> None:
    """The outline's node gives up its faintest."""
    node = draft.nodes.get(name)
    if node is None or node.held or name in draft.outputs:
        return
    lobes = [(source, weight) for source, weight in node.inputs if source in draft.nodes]
    if len(lobes) >= _MOST_LOBES:
        source, weight = min(
            lobes, key=lambda lobe: abs(lobe[1]) * draft.spreads[lobe[0]].deviation
        )
        draft.feed(name, draft.centred(source, -weight))


def loosen(draft: Draft, amount: float) -> None:
    """The network gains more say in a drawn outline."""
    assert draft.figure is not None
    if not draft.figure.freedom:
        draft.figure = replace(draft.figure, node=new_outline_node(draft), level=Level())
    else:
        _make_room_for_a_lobe(draft, draft.figure.node)
        redraw_outline(draft, amount)
    freedom = min(draft.figure.freedom + _LOOSENING * min(amount, 1.5), 1)
    draft.figure = replace(draft.figure, freedom=round(freedom, 3))


def is_posable(part: Part) -> bool:
    """Lettering must stay legible."""
    is_single = part.arrangement == "one" and not (part.is_fixed or part.hidden)
    return is_single and bool(part.genome.outline) and not part.is_title


def with_joints(host: Genome, joints: Sequence[Pull], is_free: bool = False) -> Genome:
    """These lie on its plane. All of its drawn parts bend at them together, so no gap opens."""

    def bent(part: Part) -> Part:
        site, (centre, radius) = site_of(host, part), own_frame(part.genome)
        inward, pulls = -1j * radius / (site.up * site.size), part.genome.pulls
        for joint in joints:
            at = centre + (complex(joint.x, joint.y) - site.anchor) * inward
            step = complex(joint.dx, joint.dy) * inward
            numbers = at.real, at.imag, step.real, step.imag, 0.0, joint.radius * abs(inward)
            pulls = _with_joint(pulls, _pose_pull(numbers), is_free)
        return replace(part, genome=part.genome.but(pulls=pulls))

    return host.but(parts=tuple(bent(each) if is_posable(each) else each for each in host.parts))


def reposed_together(host: Genome, rng: random.Random, amount: float, is_free: bool) -> Genome:
    joints = [_new_joint(host, rng, amount, is_free) for _ in range(_JOINTS_TOGETHER)]
    return with_joints(host, joints, is_free)
