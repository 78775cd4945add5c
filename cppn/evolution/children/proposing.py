"""Makes candidates: new pictures, and the children of one parent. It chooses none of them."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.children.parents import Parent, relevelled, with_figure, without_figure
from cppn.evolution.drafting import seeding
from cppn.evolution.drafting.draft import Draft
from cppn.evolution.judging import scoring
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.moves import Move, figure, look, motion, network, plane, pose
from cppn.evolution.odds import rounded
from cppn.evolution.options import Options
from cppn.model.color import Palette
from cppn.model.editing import with_symmetry
from cppn.model.genome import Genome
from cppn.model.symmetry import Symmetry
from cppn.model.tree import throughout
from cppn.styles.kit import Style

# Detail, as logarithms where they are steps.
_NEW_DETAIL_DEVIATION = 0.3
_CHILD_DETAIL_DEVIATION = 0.1  # enough for picks to steer by, and too little to wander off on
_DETAIL_STEPS = {"simpler": -0.3, "same": 0.0, "busier": 0.3}
_DETAIL_LIMITS = (0.4, 2.6)  # times the style's usual
_DETAIL_TOLERANCE = 0.13
_ZOOM_LIMITS = (0.7, 1.4)  # a child that needs more has lost its composition anyway
_NEW_ZOOM_LIMITS = (0.5, 2.0)

_DISTANCE_OF_ONE_MOVE = 0.42  # at an amount of 1
_DISTANCE_TOLERANCE = 1.45  # a child further than this factor from its goal is bred again
_MOST_CORRECTION = 2.5
_MOVES_PER_DISTANCE = 3.4  # several small moves keep a composition better than one large one
_USUAL_NODES = 13  # with more, a new one is less likely
# How often a child loses a node that hardly shows. It is never certain, so picks can outrun it.
_PRUNING_BY_NODES = ((9, 14, 22, 40), (0.0, 0.25, 0.5, 0.6))
_SIMPLER_PRUNING = 0.4
_RETUNING = 0.55  # how far parameters move, at a distance of 1
_AREA_BRED_ODDS, _AREA_LOST_ODDS = 0.6, 0.15  # for each child, and the second at a distance of 1

_RESHAPING: dict[Move, float] = {
    network.reweigh: 3.0,
    network.slide: 2.4,
    network.rescale: 1.0,
    network.add_link: 0.9,
    network.cut_link: 0.9,
    network.swap_function: 1.3,
    network.retune: 0.5,
    plane.shift: 0.5,
    plane.turn: 0.3,
}
_GROWING: dict[Move, float] = {network.add_node: 1.8, network.add_spot: 1.0, plane.ripple: 0.4}
_REFOLDING = 0.7
_REPOSED_ODDS = {"hold": 0.0, "vary": 0.6, "free": 1.0}
_OUTLINING: dict[Move, float] = {
    figure.redraw_outline: 2.5,
    figure.move_figure: 0.9,
    figure.stretch: 0.9,
}


def _steadied(draft: Draft, probe: Probe, detail: float, limits: tuple[float, float]) -> Probe:
    """Zoom the pattern until it has about this detail. Waves of waves only ever get finer."""
    if abs(math.log(detail / probe.detail)) < _DETAIL_TOLERANCE:
        return probe
    plane.zoom(draft, min(max(detail / probe.detail, limits[0]), limits[1]))
    return Probe(draft.finish())


def new_picture(
    rng: random.Random,
    options: Options,
    style: Style,
    palette: Palette,
    symmetry: Symmetry,
    *,
    with_a_figure: bool,
    finer: bool = False,
) -> Candidate:
    """`finer` is for a pattern that will be put into a figure later."""
    painter = styling.OFFERED[0] if style.direct else style
    draft = seeding.new_form(
        rng, options, symmetry, scattered=with_a_figure and bool(symmetry.group)
    )
    draft.base = draft.base.but(mode=painter.name, palette=palette)
    if with_a_figure:
        figure.give_figure(draft)
    step = rng.gauss(2 * _DETAIL_STEPS[options.detail], _NEW_DETAIL_DEVIATION)
    detail = styling.usual_detail(style, figure=with_a_figure or finer) * math.exp(step)
    probe = _steadied(draft, Probe(draft.finish()), detail, _NEW_ZOOM_LIMITS)
    genome = styling.suited(probe.levelled(), probe.detail, rng)
    genome = styling.restyled(genome, style) if style.direct else genome
    if options.palette:
        genome = styling.locked_to(genome, options.palette)
    return Candidate(genome, merit=-scoring.flaws(probe, detail))


def _move_odds(draft: Draft) -> dict[Move, float]:
    surplus = len(draft.free) / _USUAL_NODES
    busier = math.exp(3 * _DETAIL_STEPS[draft.options.detail])
    odds = _RESHAPING | {
        move: each * busier / math.sqrt(max(surplus, 1)) for move, each in _GROWING.items()
    }
    if draft.symmetry.folds > 1 and not (draft.base.areas or draft.options.region):
        odds[plane.refold] = _REFOLDING
    return odds | _OUTLINING if draft.figure and not draft.figure.is_drawn else odds


def _moves(draft: Draft, rng: random.Random, distance: float) -> list[Move]:
    odds = _move_odds(draft)
    moves = rng.choices(
        list(odds),
        list(odds.values()),
        k=max(1, rounded(_MOVES_PER_DISTANCE * distance, rng)),
    )
    pruning = float(np.interp(len(draft.free), *_PRUNING_BY_NODES))
    if rng.random() < pruning + (_SIMPLER_PRUNING if draft.options.detail == "simpler" else 0):
        moves.insert(0, network.remove_node)
    if draft.base.is_drawn and rng.random() < _REPOSED_ODDS[draft.options.outline]:
        moves.append(pose.repose)
    if draft.options.outline == "free" and draft.base.outline:
        moves.append(pose.loosen)
    return moves


def _moved(start: Draft, moves: Sequence[Move], amount: float, rng: random.Random) -> Draft:
    draft = start.copy(rng)
    for move in moves:
        draft.leave_room_to_move()
        move(draft, amount)
    return draft


def _amount(moves: Sequence[Move], distance: float) -> float:
    return distance / _DISTANCE_OF_ONE_MOVE / math.sqrt(len(moves))


def drafted(parent: Parent, distance: float, boldness: float) -> tuple[Draft, float]:
    """One try at this distance, and the detail that is wanted of it."""
    moves = _moves(parent.draft, parent.rng, distance)
    draft = _moved(parent.draft, moves, boldness * _amount(moves, distance), parent.rng)
    return draft, wanted_detail(parent)


def _bred(
    parent: Parent, start: Draft, moves: Sequence[Move], distance: float, tries: int
) -> tuple[Draft, Probe]:
    """A form at about this distance. A miss is bred again, with a corrected amount."""
    amount, dice = _amount(moves, distance), parent.rng.getrandbits(64)
    for _ in range(tries):
        draft = _moved(start, moves, amount, random.Random(dice))
        probe = Probe(draft.finish())
        miss = max(probe.distance(parent.probe) / distance, 1e-3)
        if 1 / _DISTANCE_TOLERANCE < miss < _DISTANCE_TOLERANCE:
            break
        amount *= min(max(miss**-1.2, 1 / _MOST_CORRECTION), _MOST_CORRECTION)
    return draft, probe


def wanted_detail(parent: Parent) -> float:
    """The parent's, give or take. Only a parent that is beyond the limits has children that are."""
    own = parent.probe.detail
    spread = 2 * _CHILD_DETAIL_DEVIATION * parent.options.strength
    step = _DETAIL_STEPS[parent.options.detail] + parent.lean.detail
    wanted = own * math.exp(parent.rng.gauss(step, spread))
    usual = styling.usual_detail(parent.genome.style, figure=bool(parent.genome.figure))
    return min(
        max(wanted, min(own, usual * _DETAIL_LIMITS[0])), max(own, usual * _DETAIL_LIMITS[1])
    )


def _with_bred_areas(genome: Genome, parent: Parent, distance: float) -> Genome:
    """An area that is no longer kept varies as the rest does, and in time fades from the line."""
    rng, areas = parent.rng, []
    for area in genome.areas:
        if rng.random() < _AREA_LOST_ODDS * distance:
            continue
        if rng.random() < _AREA_BRED_ODDS:
            child = mutant(Parent(area.genome, 0, Options(change="shape"), rng), distance, tries=1)
            area = replace(area, genome=child.genome) if child else area
        areas.append(area)
    return genome.but(areas=tuple(areas)) if genome.areas else genome


def mutant(parent: Parent, distance: float, tries: int = 2) -> Candidate | None:
    """A child with another form. None if it outgrew a limit."""
    moves = _moves(parent.draft, parent.rng, distance)
    with suppress(GenomeError):
        draft, probe = _bred(parent, parent.draft, moves, distance, tries)
        return finished(parent, draft, probe, wanted_detail(parent), distance)
    return None


def finished(
    parent: Parent, draft: Draft, probe: Probe, detail: float, distance: float
) -> Candidate | None:
    """The draft as a child: of this detail, and with fields that range as the parent's do."""
    options, rng = parent.options, parent.rng
    probe = _steadied(draft, probe, detail, _ZOOM_LIMITS)
    genome = probe.levelled(parent.probe.ranges)
    if len(genome.nodes) > parent.node_limit:
        return None
    if not options.region:
        genome = _with_bred_areas(genome, parent, distance)
    if options.change == "both":
        genome = look.retuned(genome, rng, min(_RETUNING * distance, 1))
        if genome.motion:
            genome = replace(genome, motion=motion.nudged(genome.motion, rng, distance / 2))
    if options.detail != "same":
        genome = look.with_more_contours(genome, math.exp(_DETAIL_STEPS[options.detail] / 2))
    roughness = parent.probe.roughness if options.detail == "same" else 0
    return Candidate(genome, (parent.place,), -scoring.flaws(probe, detail, roughness))


def in_another_style(parent: Parent, style: Style, *, parts_too: bool = False) -> Candidate:
    genome = styling.restyled(parent.genome, style, parent.probe.detail, parent.rng)
    if parts_too:
        genome = throughout(
            genome, lambda one: styling.with_style(one, style.name), spare_held=True
        )
    genome = styling.on_one_ground(genome, parent.genome)
    if parent.options.palette:
        genome = styling.locked_to(genome, parent.options.palette)
    return Candidate(genome, (parent.place,))


def in_other_colors(genome: Genome, parent: Parent, *, subtly: bool = False) -> Candidate:
    options, rng = parent.options, parent.rng
    if options.palette or (subtly and rng.random() < 0.3):
        genome = styling.on_one_ground(look.rearranged(genome, rng, options), genome)
    elif subtly:
        genome = look.with_turned_hues(genome, rng, 0.4 + options.strength)
    else:
        genome = look.with_new_palette(genome, rng, options)
    return Candidate(genome, (parent.place,))


def recomposed(parent: Parent, *, with_a_figure: bool) -> Candidate | None:
    """The same network with a figure or without, or else under another symmetry."""
    with suppress(GenomeError):  # its parts would have too many twins
        return _recomposed(parent, with_a_figure)
    return None


def _recomposed(parent: Parent, with_a_figure: bool) -> Candidate | None:
    genome, options, rng = parent.genome, parent.options, parent.rng
    if genome.symmetry.pattern or genome.is_drawn:
        return None  # a repeat or a drawing is the user's own choice
    if options.layout == "any" and with_a_figure != bool(genome.figure):
        changed = with_figure(genome, options, rng) if with_a_figure else without_figure(genome)
    elif options.symmetry == "any":
        symmetry = seeding.random_symmetry(rng, options, figure=bool(genome.figure))
        changed = with_symmetry(genome, symmetry).but(view=genome.view, figure=None)
        changed = relevelled(
            with_figure(changed, options, rng) if genome.figure else changed, genome
        )
    else:
        return None
    draft = Draft(changed, options, rng)
    detail = parent.probe.detail * styling.usual_detail(genome.style, figure=bool(changed.figure))
    detail /= styling.usual_detail(genome.style, figure=bool(genome.figure))
    probe = _steadied(draft, Probe(changed), detail, _NEW_ZOOM_LIMITS)
    return Candidate(
        probe.levelled(parent.probe.ranges), (parent.place,), -scoring.flaws(probe, detail)
    )
