"""One ordinary genome that lies between two others."""

import cmath
import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np

from cppn.errors import GenomeError, require_range
from cppn.evolution.children.parents import MOST_BRED_NODES
from cppn.evolution.drafting.draft import Draft
from cppn.evolution.drafting.pruning import shrink
from cppn.evolution.growth.drawn import is_placed_by_hand
from cppn.evolution.judging.probing import Probe
from cppn.evolution.options import DEFAULTS
from cppn.evolution.styling import with_style
from cppn.maths import mix
from cppn.model.color import Palette, lab_to_hex
from cppn.model.editing import new_id
from cppn.model.form import MOST_PATCHES, MOST_PULLS, Figure, Level, Patch, Pull
from cppn.model.genome import Genome
from cppn.model.joining import Joining, view_between
from cppn.model.mixes import summed
from cppn.model.network import Node
from cppn.model.parts import Part, size_in_range
from cppn.rendering.scene.layout import is_cut

Touch = TypeVar("Touch", Pull, Patch)

_BEYOND_THE_FRAME = 4.0  # the size of the figure that a full picture is taken to have
_WELL_INSIDE = Level(0, 1)


def _palette(near: Genome, far: Genome, share: float) -> Palette:
    """Each colour turns towards the one with its role. Going round the hues keeps clear of grey."""
    if near.palette == far.palette or not near.style.uses_palette:
        return near.palette
    own = near.palette.lab
    theirs = far.palette.lab_at(np.array([stop.at for stop in near.palette.stops]))
    if not near.style.blends:
        for role, stop in enumerate(near.ink_stops):
            theirs[stop] = far.palette.lab[far.ink_stops[role % len(far.ink_stops)]]
    mixed = []
    for ours, other in zip(own.tolist(), theirs.tolist(), strict=True):
        first, second = complex(*ours[1:]), complex(*other[1:])
        hue = cmath.phase(first + share * (second - first))
        color = cmath.rect(mix(abs(first), abs(second), share), hue)
        mixed.append((mix(ours[0], other[0], share), color.real, color.imag))
    return near.palette.recolored(lab_to_hex(mixed))


def _mixing_node(name: str, parts: Sequence[tuple[str, Level]], share: float) -> Node:
    weighted = zip(parts, (1 - share, share), strict=True)
    mixes = (
        summed({node: w * gain}, {"bias": w * offset}) for (node, (gain, offset)), w in weighted
    )
    return Node(name, "identity", summed(*mixes))


def _figure(near: Genome, far: Genome, share: float, name: str) -> tuple[Figure | None, list[Node]]:
    if not (known := near.figure or far.figure):
        return None, []
    if near.outline or far.outline:  # curves cannot be mixed, so the nearer one's shape stays
        if near.figure is None:
            return None, []
        return replace(near.figure, node=name), [Node(name, "identity", {near.figure.node: 1})]
    size: dict[str, Any] = dict.fromkeys(("width", "height"), _BEYOND_THE_FRAME)
    everywhere = replace(known, node="bias", level=_WELL_INSIDE, follow=0, **size)
    ours, theirs = near.figure or everywhere, far.figure or everywhere
    numbers: dict[str, Any] = {
        each.name: mix(getattr(ours, each.name), getattr(theirs, each.name), share)
        for each in fields(Figure)
        if each.type is float
    }
    # Sizes are mixed as their reciprocals, as the fields that they give would be.
    numbers |= {
        side: 1 / mix(1 / getattr(ours, side), 1 / getattr(theirs, side), share) for side in size
    }
    node = _mixing_node(name, [(each.node, each.level) for each in (ours, theirs)], share)
    return Figure(name, Level(), is_drawn=ours.is_drawn and theirs.is_drawn, **numbers), [node]


def _touches(ours: Sequence[Touch], theirs: Sequence[Touch], share: float) -> tuple[Touch, ...]:
    kept: list[Touch] = [each if each in theirs else each.faded(1 - share) for each in ours]
    kept.extend(each.faded(share) for each in theirs if each not in ours)
    return tuple(kept)


def _with_plain_ids(genome: Genome, rng: random.Random) -> Genome:
    """Nodes get their parents' ids back, so that the blend is still their kin."""
    names: dict[str, str] = {}
    for node in sorted(genome.live_nodes, key=lambda node: node.id):
        plain = node.id.partition(":")[2] or node.id
        names[node.id] = new_id(rng) if plain in names.values() else plain
    return genome.but(nodes=tuple(node.renamed(names) for node in genome.live_nodes))


def blended(first: Genome, second: Genome, share: float) -> Genome:
    """`share` of the way from the first to the second. Style and symmetry are the nearer one's."""
    require_range("share", share, 0, 1)
    near, far, share = (first, second, share) if share <= 0.5 else (second, first, 1 - share)
    if not share:
        return near
    genome = _blended_alone(near.alone, far.alone, share)
    if near.is_bare and near.has_drawing:  # on a figure, its shapes would lie elsewhere
        genome = genome.but(figure=near.figure)
    parts = _parts(near.parts, far.parts, share)
    for kept in range(len(parts), -1, -1):
        with suppress(GenomeError):  # together they pass a limit, and the far one's go first
            return genome.but(parts=parts[:kept], areas=near.areas)
    return genome


def _kind(part: Part) -> object:
    return part.arrangement, part.genome.outline


def _can_dwindle(part: Part) -> bool:
    """A veil has no size, and a drawing's shapes would come apart."""
    return not (is_cut(part) or is_placed_by_hand(part))


def _dwindled(part: Part, share: float) -> Part:
    return replace(part, size=size_in_range(part.size * share))


def _part_between(near: Part, far: Part, share: float) -> Part:
    pairs = zip(near.parameters, far.parameters, strict=True)
    return replace(
        near.at(near.place + share * (far.place - near.place)),
        genome=near.genome
        if near.genome == far.genome
        else blended(near.genome, far.genome, share),
        parameters=tuple((name, round(mix(a, b, share), 4)) for (name, a), (_, b) in pairs),
        size=round(mix(near.size, far.size, share), 4),
        turn=round(near.turn + share * ((far.turn - near.turn + 180) % 360 - 180), 2),
    )


def _parts(ours: Sequence[Part], theirs: Sequence[Part], share: float) -> tuple[Part, ...]:
    """Parts of one kind blend. The rest dwindle, or if they cannot, are the nearer picture's."""
    parts, waiting = [], [part for part in theirs if not part.hidden]
    for own in ours:
        twin = next((each for each in waiting if _kind(each) == _kind(own)), None)
        if twin and not own.hidden:
            waiting.remove(twin)
            parts.append(_part_between(own, twin, share))
        else:
            parts.append(_dwindled(own, math.sqrt(1 - share)) if _can_dwindle(own) else own)
    return (*parts, *(_dwindled(each, math.sqrt(share)) for each in waiting if _can_dwindle(each)))


def _blended_alone(near: Genome, far: Genome, share: float) -> Genome:
    parameters = dict(near.parameters)
    if far.mode == near.mode:
        steady = {each.name for each in near.style.parameters if each.odds}
        parameters |= {
            name: round(mix(parameters[name], theirs, share), 4)
            for name, theirs in far.parameters
            if name not in steady
        }
    elif near.style.direct or far.style.direct:
        far = with_style(far, near.mode)
    joining, rng = Joining(near, far), random.Random(repr((near.nodes, far.nodes)))
    if not joining.is_joined:
        raise GenomeError("these two are too large to be joined")
    ours, theirs = joining.sides(share)
    parts = zip(
        zip(ours.outputs, ours.levels, strict=True),
        zip(theirs.outputs, theirs.levels, strict=True),
        strict=True,
    )
    outputs = [_mixing_node(new_id(rng), pair, share) for pair in parts]
    figure, outline = _figure(ours, theirs, share, new_id(rng))
    folds_alike = near.symmetry.name == far.symmetry.name
    genome = near.but(
        nodes=(*ours.nodes, *outputs, *outline),
        outputs=tuple(node.id for node in outputs),
        levels=(),
        figure=figure,
        pulls=_touches(near.pulls, far.pulls if folds_alike else (), share)[:MOST_PULLS],
        patches=_touches(near.patches, far.patches if folds_alike else (), share)[:MOST_PATCHES],
        turbulence=mix(near.turbulence, far.turbulence, share),
        material=mix(near.material, far.material, share),
        parameters=tuple(parameters.items()),
        palette=_palette(near, far, share),
        view=view_between(near.view, far.view, share),
    )
    genome = _with_plain_ids(genome, rng)
    held = sum(node.held for node in genome.nodes)
    limit = max(MOST_BRED_NODES + held, near.live_count, far.live_count)
    if len(genome.nodes) > limit:
        shrink(draft := Draft(genome, DEFAULTS, rng), limit)
        genome = draft.finish()
    # Two unrelated fields partly cancel, so the mix is given their ranges back.
    ranges = zip(*(Probe(each, level_figure=False).ranges for each in (near, far)), strict=True)
    wanted = [
        Level(mix(abs(a.gain), abs(b.gain), share), mix(a.offset, b.offset, share))
        for a, b in ranges
    ]
    return Probe(genome, level_figure=False).levelled(wanted)
