"""Arranges a genome's parts. Nothing here depends on the view, the size or the time."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit import Arrangement, Copies, Site
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.inks import nearest_stops
from cppn.model.motion import STILL, Motion
from cppn.model.parts import Area, Part
from cppn.model.symmetry import NONE
from cppn.model.twins import Maps, mapped, mapping
from cppn.model.view import View, half_size
from cppn.rendering.caching import BYTES_TO_A_COPY, remembered
from cppn.rendering.marks.marking import Clearing
from cppn.rendering.picture import outline_alone
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.posing import posed
from cppn.rendering.scene.samples import Inkset
from cppn.rendering.scene.shapes import (
    Body,
    Finish,
    Halo,
    Shape,
    Stem,
    Window,
    own_frame,
    stepped_scale,
)
from cppn.rendering.scene.twinning import Twins, twins_of
from cppn.styles.kit import GROUND_INK, MAIN_INK

_IN_PLACE = Copies.of(0j, -1j)
_UNTURNED = np.zeros((1, 2), int)
# These are part of the file format.
_INK_TURNS = 5  # from the first copy to the last, at a variety of 1
_BODY_REACH = 1.4  # a figure may outgrow its radius
_LEAST_ROUNDEL = 1e-6
_MOST_CLEARINGS = 32


class Layout(NamedTuple):
    """One genome and all within it, on its own plane. Each list runs from back to front."""

    body: Shape | None
    behind: tuple["Placed", ...] = ()
    inside: tuple["Placed", ...] = ()
    before: tuple["Placed", ...] = ()
    outline: Shape | None = None
    """What those inside are cut to."""

    @property
    def placed(self) -> tuple["Placed", ...]:
        return (*self.behind, *self.inside, *self.before)


class Placed(NamedTuple):
    """The copies of one layout, on their host's plane."""

    layout: Layout
    copies: Copies = _IN_PLACE
    twins: Twins = Twins.none(1)
    frame: Maps = np.eye(3)
    """From the layout's plane to a copy's own frame."""
    ink_turns: NDArray[np.int_] = _UNTURNED
    """For each copy, how far its inks are moved round: at the start of a morph, and at its end."""
    reach: float = math.inf
    """How far all of one copy extends from its centre, in its own radii."""
    motion: Motion = STILL
    """Of the copies as wholes."""
    number: int | None = None
    """Among its host's parts."""
    kin: object = None
    """Equal for the same part in related pictures."""
    opacity: float = 1.0


class _Setting(NamedTuple):
    """What a part takes from all that it lies within."""

    inks: tuple[int, ...]
    """The whole picture's."""
    moves: bool
    has_material: bool
    repeats: bool = False
    scale: float = 1.0
    """About how large its host's plane is drawn."""
    clearings: tuple[Clearing, ...] = ()
    """On its host's plane, for the parts in front of it."""


def _bytes_held(placed: Sequence[Placed]) -> int:
    """The copies of a part share its layout."""
    return sum(BYTES_TO_A_COPY * len(each.twins.of) + _bytes_in(each.layout) for each in placed)


def without_parts(genome: Genome) -> Genome:
    """All that its own shape depends on, so that changing a part traces no host again."""
    areas = tuple(replace(area, genome=without_parts(area.genome)) for area in genome.areas)
    return genome.but(parts=(), areas=areas, motion=None, material=0)


def _inkset_of_part(genome: Genome, pictures: tuple[int, ...]) -> Inkset:
    is_shaded = genome.ink is not None and genome.style.ground == "any"
    return Inkset(genome.palette, genome.look.stops_among(pictures), pictures, is_shaded)


def cuts(rule: Arrangement, genome: Genome) -> bool:
    """Whether the arrangement gives it its shape, so that it reaches across the whole plane."""
    return bool(rule.cut and (rule.cuts_figures or not genome.is_figure))


def is_cut(part: Part) -> bool:
    return cuts(part.rule, part.genome)


def shown_genome(part: Part) -> Genome:
    """As its arrangement uses it."""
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


def _stretch(maps: Maps) -> Any:
    """The most by which each lengthens a step. None of them shears."""
    return np.linalg.norm(maps[..., :2, :2], axis=-2).max(axis=-1)


def _maps_of(copies: Copies, frame: Maps) -> Maps:
    """From the plane of each copy at rest, to its host's."""
    return posed(copies, STILL, 0.0)[0] @ frame


def _reach(layout: Layout, frame: Maps) -> float:
    """See `Placed.reach`. What lies inside is cut to the body, and adds nothing."""
    reach = _BODY_REACH * max(frame[0, 0] / frame[1, 1], 1)
    for each in (*layout.behind, *layout.before):
        of, maps = each.twins.of, frame @ each.twins.maps
        centres, sizes = mapped(maps, each.copies.centre[of]), np.abs(each.copies.up[of])
        reach = (np.abs(centres) + sizes * _stretch(maps) * each.reach).max(initial=reach)
    return float(reach)


def _within_neighbours(placed: Placed, genome: Genome) -> Placed:
    """A pattern's copies are drawn only in the next repeat, so none may reach past that."""
    half, up = half_size(genome.aspect), placed.copies.up
    reach = np.abs(up) * placed.reach * _stretch(placed.twins.maps).max(initial=0)
    excess = np.maximum(reach / (2 * min(half.real, half.imag)), 1)
    return placed._replace(copies=placed.copies._replace(up=up / excess))


def _in_a_roundel(placed: Placed, site: Site, inkset: Inkset) -> Placed:
    """What has no end could not repeat."""
    size = max(site.size, _LEAST_ROUNDEL)
    window = Window(inkset, Patch(site.anchor.real, site.anchor.imag, size, size))
    frame = mapping(-site.anchor / size, 1 / size + 0j, 1j / size)
    layout = Layout(None, inside=(placed,), outline=window)
    return Placed(layout, Copies.of(site.anchor, -1j * size), frame=frame, reach=1)


def _clearings_for(part: Part, placed: Placed) -> list[Clearing]:
    if not (part.clearing and part.genome.outline and part.genome.is_figure) or is_cut(part):
        return []
    maps = placed.twins.maps @ _maps_of(placed.copies, placed.frame)[placed.twins.of]
    return [
        Clearing.of(part.genome, np.linalg.pinv(each), part.clearing)
        for each in maps[:_MOST_CLEARINGS]
    ]


class _Arranged(NamedTuple):
    """Where a part's copies lie, whatever they draw."""

    site: Site
    copies: Copies
    twins: Twins
    twins_of_stems: Twins


def _bytes_arranged(arranged: _Arranged) -> int:
    return BYTES_TO_A_COPY * len(arranged.twins.of)


@remembered(_bytes_arranged)
def _arranged(host: Genome, part: Part) -> _Arranged:
    site = site_of(host, part)
    with np.errstate(all="ignore"):
        copies = part.rule.place(site, **part.rule.values(part.parameters))
    twins = twins_of(host, part, site, copies.centre)
    of_stems = twins_of(host, part, site, copies.stems.centre) if copies.stems else Twins.none(0)
    return _Arranged(site, copies, twins, of_stems)


@remembered(_bytes_held)
def _placed(genome: Genome, part: Part, setting: _Setting) -> list[Placed]:
    rule, shown, host = part.rule, shown_genome(part), genome.unpainted
    # With its host's genome for its own, so that a part that is redrawn is not arranged again.
    site, copies, twins, twins_of_stems = _arranged(host, replace(part, genome=host))
    values, finish = rule.values(part.parameters), rule.finish(part.parameters)
    cut = (rule.name, tuple(values.items())) if is_cut(part) else None
    setting = setting._replace(moves=setting.moves and not part.is_fixed)
    motion = (part.genome.motion if setting.moves else None) or STILL
    within, of_copies = _split(motion, ("sway",) if cut else ("sway", "travel"))
    centre, radius = own_frame(shown)
    # Only marks and material heed it. Without them, resizing a part traces nothing again.
    if len(copies.up) and (setting.has_material or shown.holds_marks):
        scale = setting.scale * float(np.median(np.abs(copies.up))) / radius
        setting = setting._replace(scale=stepped_scale(scale))
    body = Body(
        without_parts(shown),
        _inkset_of_part(shown, setting.inks),
        within,
        Finish(finish["rim"], finish["variety"], cut, setting.scale),
    )
    right, down = complex(finish["width"] / radius), 1j / radius
    frame = mapping(-centre.real * right - centre.imag * down, right, down)
    # Copies share their marks, so only a part that has a single one can make way for anything.
    clearings = setting.clearings if len(copies.up) == 1 and rule.twins == "none" else ()
    clearings = tuple(each.seen_from(_maps_of(copies, frame)[0]) for each in clearings)
    layout = _around(body, shown, setting._replace(clearings=clearings))
    turns = (copies.along * (finish["variety"] * _INK_TURNS)).astype(int)
    placed = Placed(
        layout,
        copies,
        twins,
        frame,
        ink_turns=np.column_stack([turns, turns]),
        motion=of_copies,
        reach=math.inf if cut else _reach(layout, frame),
    )
    plain = Inkset(genome.palette, setting.inks, setting.inks)
    if cut and setting.repeats:
        placed = _in_a_roundel(placed._replace(twins=Twins.none(len(copies.up))), site, plain)
        placed = placed._replace(twins=twins_of(host, part, site, placed.copies.centre))
    found = [placed._replace(kin=(rule.name, part.seed))]
    if part.halo and shown.outline and shown.is_figure:
        ink = MAIN_INK if shown.ink == GROUND_INK else GROUND_INK
        halo = Layout(Halo(plain, outline_alone(shown), part.halo, ink))
        found.insert(0, placed._replace(layout=halo, kin=("halo", part.seed)))
    if stems := copies.stems:
        unturned = np.zeros((len(stems.up), 2), int)
        wood = Placed(
            Layout(Stem(plain)), stems, twins_of_stems, ink_turns=unturned, reach=_BODY_REACH
        )
        found.insert(0, wood._replace(kin=("stems", part.seed)))
    if genome.symmetry.pattern:
        return [_within_neighbours(each, genome) for each in found]
    return found


def _around(body: Body, genome: Genome, setting: _Setting) -> Layout:
    lying: dict[str, list[Placed]] = {"behind": [], "inside": [], "before": []}
    setting = setting._replace(repeats=setting.repeats or bool(genome.symmetry.pattern))
    clearings = setting.clearings
    for lies in reversed(lying):
        if lies == "behind" and genome.style.has_marks:
            body = replace(body, clearings=clearings)
        for index, part in reversed([*enumerate(genome.parts)]):
            if part.lies == lies and not part.hidden:
                heeded = clearings if part.genome.holds_marks else ()
                found = _placed(body.genome.alone, part, setting._replace(clearings=heeded))
                lying[lies][:0] = (each._replace(number=index) for each in found)
                clearings = (*clearings, *_clearings_for(part, found[-1]))[:_MOST_CLEARINGS]
    if genome.is_bare or not (genome.figure or body.finish):  # it has no outline to cut them to
        lying["before"][:0], lying["inside"] = lying["inside"], []
    behind, inside, before = map(tuple, lying.values())
    return Layout(body, behind, inside, before, body if inside else None)


def _picture(genome: Genome, pictures: tuple[int, ...], moves: bool) -> Layout:
    """A whole picture's. An area that must be exact is drawn through a window."""
    motion, _ = _split((genome.motion if moves else None) or STILL, ("sway",))
    own = nearest_stops(genome.palette, genome.ink_stops, pictures)
    inkset = Inkset(genome.palette, own, pictures)

    def with_insets(count: int) -> Layout:
        areas = tuple(a for at, a in enumerate(genome.areas) if at < count or not a.is_inset)
        body = Body(without_parts(genome.but(areas=areas)), inkset, motion)
        return _around(body, genome, _Setting(pictures, moves, bool(genome.material)))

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


def _bytes_in(layout: Layout) -> int:
    return _bytes_held(layout.placed)


@remembered(_bytes_in)
def _laid_out(genome: Genome, moves: bool) -> Layout:
    return _picture(genome, genome.ink_stops, moves)


def laid_out(genome: Genome, *, moves: bool = False) -> Layout:
    inner = genome.canvas.within_repeat
    return _laid_out(genome if genome.view == inner else genome.but(view=inner), moves)
