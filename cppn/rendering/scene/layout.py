"""Arranges a genome's parts. Nothing here depends on the view, the size or the time."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cppn.arrangements.kit import Copies, Site
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.motion import Motion
from cppn.model.parts import Area, Part
from cppn.model.symmetry import NONE
from cppn.model.twins import Maps, mapping
from cppn.model.view import View
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.shapes import Body, Finish, Inkset, Shape, Stem, Window, own_frame
from cppn.rendering.scene.twinning import Twins, twins_of

STILL = Motion()
_IN_PLACE = Copies.of(0j, -1j)


class Layout(NamedTuple):
    """One genome and all within it, on its own plane. Each list runs from back to front."""

    body: Shape | None
    behind: tuple["Placed", ...] = ()
    inside: tuple["Placed", ...] = ()
    before: tuple["Placed", ...] = ()
    outline: Shape | None = None
    """What those inside are cut to."""


class Placed(NamedTuple):
    """The copies of one layout, on their host's plane."""

    layout: Layout
    copies: Copies = _IN_PLACE
    twins: Twins = Twins.none(1)
    frame: Maps = np.eye(3)
    """From the layout's plane to a copy's own frame."""
    variety: float = 0.0
    motion: Motion = STILL
    """Of the copies as wholes."""
    number: int | None = None
    """Among its host's parts."""
    kin: object = None
    """Equal for the same part in related pictures."""
    opacity: float = 1.0


def without_parts(genome: Genome) -> Genome:
    """All that its own shape depends on, so that changing a part traces no host again."""
    areas = tuple(replace(area, genome=without_parts(area.genome)) for area in genome.areas)
    return genome.but(parts=(), areas=areas, motion=None)


def inkset_of(genome: Genome, pictures: tuple[int, ...]) -> Inkset:
    """A long palette has more colours than one picture has inks. The nearest ink stands in."""
    if genome.ink_stops == pictures:
        return Inkset(genome.palette, pictures, pictures)
    lab = genome.palette.lab
    apart = np.linalg.norm(lab[list(genome.ink_stops), None] - lab[list(pictures)], axis=2)
    own = list(dict.fromkeys(pictures[nearest] for nearest in apart.argmin(axis=1)))
    return Inkset(genome.palette, tuple(own if len(own) > 1 else pictures), pictures)


def is_cut(part: Part) -> bool:
    """Whether its arrangement gives it its shape, and it reaches across the whole plane."""
    has_figure = part.genome.figure and not part.genome.symmetry.pattern
    return bool(part.rule.cut and (part.rule.cuts_figures or not has_figure))


def _shown_genome(part: Part) -> Genome:
    genome = part.genome
    if part.rule.cuts_figures:
        return genome.but(figure=None, symmetry=NONE, view=View(), areas=())
    return genome


def _split(motion: Motion, moves_copies: tuple[str, ...]) -> tuple[Motion, Motion]:
    """What moves within each copy, and what moves the copies."""
    moving = motion.moving.values()
    within = Motion(tuple(each for each in moving if each.kind not in moves_copies))
    of_copies = tuple(each for each in moving if each.kind in moves_copies)
    return within, Motion(of_copies, stagger=motion.stagger)


def site_of(genome: Genome, part: Part) -> Site:
    host = survey(genome)
    anchor = host.point_at(part.place, clings=part.rule.clings)
    return Site(host, anchor, part.size, cmath.rect(1, math.radians(part.turn - 90)), part.seed)


@lru_cache(maxsize=512)
def _placed(genome: Genome, part: Part, pictures: tuple[int, ...], moves: bool) -> list[Placed]:
    rule, site, shown = part.rule, site_of(genome, part), _shown_genome(part)
    values, finish = rule.values(part.parameters), rule.finish(part.parameters)
    with np.errstate(all="ignore"):
        copies = rule.place(site, **values)
    cut = (rule.name, tuple(values.items())) if is_cut(part) else None
    moves = moves and not part.held
    motion = (part.genome.motion if moves else None) or STILL
    within, of_copies = _split(motion, ("sway",) if cut else ("sway", "travel"))
    body = Body(
        without_parts(shown),
        inkset_of(shown, pictures),
        within,
        Finish(finish["rim"], finish["variety"], cut),
    )
    centre, radius = own_frame(shown)
    right, down = complex(finish["width"] / radius), 1j / radius
    frame = mapping(-centre.real * right - centre.imag * down, right, down)

    def twinned(centres: np.ndarray) -> Twins:
        return twins_of(genome, survey(genome), rule, centres, site.anchor)

    layout = _around(body, shown, moves)
    placed = Placed(layout, copies, Twins.none(len(copies.up)), frame, finish["variety"], of_copies)
    plain = Inkset(genome.palette, pictures, pictures)
    if cut and genome.symmetry.pattern:  # what has no end could not repeat, so it is a roundel
        size = max(site.size, 1e-6)
        window = Window(plain, Patch(site.anchor.real, site.anchor.imag, size, size))
        placed = Placed(Layout(None, inside=(placed,), outline=window))
    found = [placed._replace(twins=twinned(placed.copies.centre), kin=(rule.name, part.seed))]
    if stems := copies.stems:
        wood = Layout(Stem(plain))
        found.insert(0, Placed(wood, stems, twinned(stems.centre), kin=("stems", part.seed)))
    return found


def _around(body: Body, genome: Genome, moves: bool) -> Layout:
    lying: dict[str, list[Placed]] = {"behind": [], "inside": [], "before": []}
    for index, part in enumerate(genome.parts):
        if not part.hidden:
            found = _placed(body.genome.alone, part, body.inkset.pictures, moves)
            lying[part.lies] += (each._replace(number=index) for each in found)
    if not (genome.figure or body.finish):  # it has no outline to cut them to
        lying["before"][:0], lying["inside"] = lying["inside"], []
    behind, inside, before = map(tuple, lying.values())
    return Layout(body, behind, inside, before, body if inside else None)


def _picture(genome: Genome, pictures: tuple[int, ...], moves: bool) -> Layout:
    """A whole picture's. An area that must be exact is drawn through a window."""
    motion, _ = _split((genome.motion if moves else None) or STILL, ("sway",))

    def with_insets(count: int) -> Layout:
        areas = tuple(a for at, a in enumerate(genome.areas) if at < count or not a.is_inset)
        body = Body(without_parts(genome.but(areas=areas)), inkset_of(genome, pictures), motion)
        return _around(body, genome, moves)

    def through_window(area: Area, seen: Layout) -> Placed:
        window = Window(Inkset(genome.palette, pictures, pictures), area.ellipse, genome.alone)
        return Placed(Layout(window, inside=(Placed(seen),), outline=window), kin=area.ellipse)

    insets = [
        through_window(area, with_insets(at + 1)._replace(before=()))
        for at, area in enumerate(genome.areas)
        if area.is_inset
    ]
    kept = [through_window(a, _picture(a.genome, pictures, False)) for a in genome.areas if a.held]
    layout = with_insets(0)
    return layout._replace(before=(*insets, *layout.before, *kept))


@lru_cache(maxsize=256)
def _laid_out(genome: Genome, moves: bool) -> Layout:
    return _picture(genome, genome.ink_stops, moves)


def laid_out(genome: Genome, *, moves: bool = False) -> Layout:
    inner = genome.canvas.within_repeat
    return _laid_out(genome if genome.view == inner else genome.but(view=inner), moves)
