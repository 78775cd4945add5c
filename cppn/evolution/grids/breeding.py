"""From picks to a grid: say what each tile is for, propose candidates, and keep the best."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from threading import Event
from typing import NamedTuple

import numpy as np

from cppn.errors import OptionError, require_range, stop_if_set
from cppn.evolution import styling
from cppn.evolution.chance import generator
from cppn.evolution.children.following import at_strength, count_of_parts, distances_for, lean_from
from cppn.evolution.children.parents import Parent, conformed
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.grids.brood import Brood
from cppn.evolution.grids.focusing import Focus, focus_on
from cppn.evolution.grids.starting import add_new_pictures
from cppn.evolution.growth import evenness, framing, scenes
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.likeness import Appearance
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.moves import motion
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.model.parts import MOST_PARTS
from cppn.rendering.renderer import on_all_cores

_ROUNDS = 4
_GROWING_ROUNDS = 12
_MILDEST_MOTION, _BOLDEST_MOTION = (0.0, 0.25, 0.7), (0.3, 1.0, 1.0)  # at strengths 0, ½ and 1


class Child(NamedTuple):
    genome: Genome
    parents: tuple[int, ...] = ()
    """Places in the list of parents."""


def _in_focus(
    focus: Focus,
    parent: Genome,
    count: int,
    options: Options,
    cancel: Event | None,
    seen: Sequence[Genome],
) -> list[Genome]:
    """Up to `count` children, from the subtlest to the wildest."""
    shown = [Candidate(each, close_up=focus.view) for each in (parent, *seen)]
    shortlist = Shortlist(count, shown)
    for effort in range(_GROWING_ROUNDS if options.change == "grow" else _ROUNDS):
        for distance in distances_for(options.strength, shortlist.missing, effort):
            stop_if_set(cancel)
            child = focus.child(distance)
            if child and child != parent and MEDIA[options.medium].has_room_for(child):
                candidate = Candidate(child, close_up=focus.view)
                # A change of motion does not show in a still.
                (shortlist.admit if options.change == "motion" else shortlist.offer)(candidate)
    shortlist.fill_up()
    return [each.genome for each in sorted(shortlist.chosen, key=shown[0].distance)]


def _require_growth(found: Sequence[object], options: Options) -> None:
    if not found:
        most = MEDIA[options.medium].most_copies
        limit = f"{most} copies in a shader" if most else f"{MOST_PARTS} parts"
        raise OptionError(
            f"there is no room for another part. The limit is {limit}, and a part must show in the "
            "frame: delete one, zoom out, or change something else"
        )


def _focused_children(
    parents: Sequence[Genome],
    count: int,
    rng: random.Random,
    options: Options,
    cancel: Event | None,
    seen: Sequence[Genome],
) -> list[Child]:
    children = []
    for place, parent in enumerate(parents[:count]):
        share = len(range(place, count, len(parents)))
        parent = fitted_to_medium(parent, options.medium)
        if options.palette and options.palette != parent.palette:
            parent = styling.locked_to(parent, options.palette)
        found = _in_focus(focus_on(parent, options, rng), parent, share, options, cancel, seen)
        if options.change == "grow":
            _require_growth(found, options)
            found = [*islice(cycle(found), share)]
        children += [Child(each, (place,)) for each in [*found, *[parent] * (share - len(found))]]
    return children


def _in_other_motions(
    parents: list[Parent], count: int, rng: random.Random, cancel: Event | None
) -> list[Child]:
    """Their still pictures are all their parents', so there is nothing to choose among."""
    children, strength = [], parents[0].options.strength
    mildest, boldest = (at_strength(strength, each) for each in (_MILDEST_MOTION, _BOLDEST_MOTION))
    for boldness, parent in zip(np.linspace(mildest, boldest, count).tolist(), cycle(parents)):
        stop_if_set(cancel)
        other = rng.choice(parents)
        lender = None if other is parent else other.genome
        places = tuple(dict.fromkeys((parent.place, other.place)))
        children.append(Child(motion.varied_anywhere(parent.genome, rng, boldness, lender), places))
    return children


def _with_parts_conformed(pick: Genome, options: Options, rng: random.Random) -> Genome:
    """Its parts take a symmetry that is new to it, and if it is to be a scene, it has some."""
    genome = conformed(pick, options, rng)
    if genome.parts and genome.symmetry.name != pick.symmetry.name:
        genome = evenness.evened(genome)
    is_growing = options.change == "grow"
    fewest = scenes.FEWEST_PARTS - 1 if is_growing else scenes.FEWEST_PARTS
    # Asked to grow, a picture with no parts gains one, as ever. One that has lost some is mended.
    is_short = count_of_parts(genome) < fewest and (
        options.changes_shape or (is_growing and pick.parts)
    )
    if options.layout == "scene" and is_short:
        reframes = framing.can_reframe(genome)
        genome = scenes.with_enough_parts(genome, options, rng, fewest)
        return framing.reframed(genome) if reframes else genome
    return genome


def _fill_with_growths(brood: Brood) -> None:
    shortlist = brood.shortlist
    for effort in range(_GROWING_ROUNDS):
        if shortlist.missing:
            brood.add_growths(effort)
    shortlist.fill_up()
    _require_growth(shortlist.chosen, brood.options)
    for again in islice(cycle([*shortlist.chosen]), shortlist.missing):
        shortlist.admit(again)


def _fill(brood: Brood, cancel: Event | None) -> None:
    options, shortlist = brood.options, brood.shortlist
    if options.changes_shape and all(each.is_blank for each in brood.parents):
        add_new_pictures(shortlist, brood.rng, options, cancel)
    brood.add_conformed_parents()
    if len(brood.parents) > 1:
        brood.add_crosses()
    if options.change == "both":
        brood.add_leaps()
    ways = {"color": brood.add_colorings, "style": brood.add_stylings}
    add_more = ways.get(options.change, brood.add_mutants)
    for effort in range(1 if brood.is_large else _ROUNDS):
        if shortlist.missing:
            add_more(effort)
    shortlist.fill_up(Candidate(brood.parents[0].genome, (0,)))


def offspring(
    parents: Sequence[Genome],
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
    seen: Sequence[Genome] = (),
    earlier: Sequence[Genome | None] = (),
) -> list[Child]:
    """Like `breed`, but says which parents each child has, and repeats no picture in `seen`."""
    require_range("count", count, 1, MAX_COUNT)
    if not parents:
        raise OptionError("parents must hold at least one genome")
    if earlier and len(earlier) != len(parents):
        raise OptionError("earlier must hold one genome, or None, for each of the parents")
    rng = generator(seed, parents)
    if options.path or (options.region and options.change != "motion"):
        return _focused_children(parents, count, rng, options, cancel, seen)
    ready = [
        Parent(pick, place, options, rng, ready=_with_parts_conformed(pick, options, rng))
        for place, pick in enumerate(parents)
    ]
    if options.change == "motion":
        return _in_other_motions(ready, count, rng, cancel)
    for parent, before in zip(ready, earlier, strict=False):
        parent.lean = lean_from(before, parent.shown.genome)
    shortlist = Shortlist(count, [*(each.shown for each in ready), *map(Candidate, seen)])
    brood = Brood(ready, shortlist, rng, options, cancel)
    if options.change == "grow":
        _fill_with_growths(brood)
    else:
        _fill(brood, cancel)
    picks = [Appearance(each) for each in parents]
    children = [
        Child(fitted_to_medium(each.genome, options.medium), each.parents)
        for each in shortlist.chosen
    ]
    looks = on_all_cores(Appearance, [child.genome for child in children])
    differences = [min(map(look.difference, picks)) for look in looks]
    return [children[place] for place in np.argsort(differences, kind="stable")]


def breed(
    parents: Sequence[Genome],
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
    earlier: Sequence[Genome | None] = (),
) -> list[Genome]:
    """`count` new children of the parents, from the most like them to the least.

    Given what each parent was bred from, as `earlier`, the grid follows the picks: there is more
    growth after one that grew, and there are finer steps after a subtle one.
    """
    children = offspring(parents, count, seed=seed, options=options, cancel=cancel, earlier=earlier)
    return [child.genome for child in children]
