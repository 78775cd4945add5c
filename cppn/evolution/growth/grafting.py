"""Crosses that keep whole things from both parents: a head on a body, a figure in a landscape."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import edge
from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.growth import dressing, framing, growing
from cppn.evolution.growth.sprouting import Sprouter, with_rim
from cppn.evolution.growth.terrain import Footprint, Terrain, can_be_mapped, silhouette_of
from cppn.evolution.options import Options
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.outline import Outline
from cppn.model.parts import Part, size_in_range
from cppn.model.symmetry import NONE
from cppn.model.view import half_size
from cppn.rendering.scene.layout import is_cut

_HEAD_SIZES, _HEAD_OUT = (0.6, 0.9), 0.35  # in the body's radii, and in its own
_SHOULDERS, _CHIN = -0.55, 0.3  # in radii, down from the middle
_FEATURE = 0.5  # in radii: a smaller part belongs to the face, wherever it is
_FIGURE_SIZES = (0.5, 0.72)  # of the frame, with all that hangs on it
_WELL_PLACED, _KIN_PLACED = 0.8, 2.0  # in flaws
_PLACINGS = 4
_STEPPED_BACK, _ASIDE, _HIGH_UP = 0.62, 0.52, -0.5
_CROWDED = 7  # parts: a cross has no more, unless a parent had
_HOSTS_STYLE_ODDS, _BANDS_ODDS = 0.3, 0.4
_KEPT, _KEPT_IN_A_SCENE = (0.0, 0.5, 0.8), (0.7, 1.0)  # shares of the host's own parts

Graft = Callable[[Genome, Genome, Options, random.Random], Genome | None]


def _subject(genome: Genome) -> Genome | None:
    """Its figure with all that hangs on it, or else the largest figure that stands in it."""
    if genome.has_outline:
        parts = tuple(part for part in genome.parts if not framing.is_scenery(part))
        return genome.but(parts=parts, areas=())
    standing = [part for part in genome.parts if part.arrangement == "one" and not is_cut(part)]
    largest = max(standing, key=lambda part: len(part.genome.family) + part.size, default=None)
    return largest.genome if largest and largest.genome.parts else None


def _adopted(guest: Genome, host: Genome, options: Options, rng: random.Random) -> Genome:
    """In the host's palette, on its ground, and sometimes in its style."""
    style = dressing.style_for(host, options) if rng.random() < _HOSTS_STYLE_ODDS else None

    def adopted(one: Genome) -> Genome:
        if one.is_plain:
            return one.but(palette=host.palette)
        if style and one.style is not style:
            one = styling.restyled(one, style)
        elif one.is_figure and not dressing.holds_a_shape(one.style):
            one = styling.restyled(one, dressing.style_for(one, options))
        one = one.but(material=0, palette=host.palette)
        one = styling.locked_to(one, host.palette) if one.style.uses_palette else one
        if one.is_figure and one.style.parameter("ground"):
            return one.with_parameters(ground=styling.ground_like(host, one.style))
        return one

    return tree.throughout(guest, adopted)


def _flaws(terrain: Terrain, part: Part, position: int | None = None) -> float:
    position = len(terrain.footprints) if position is None else position
    return terrain.judge(Footprint(terrain.host, part), position)[0]


def _ways_to_join(host: Genome, part: Part) -> Iterator[tuple[Part, int]]:
    """On open ground, a part may step aside to make room."""
    last = len(host.parts)
    if host.has_outline:
        yield part, 0 if part.lies == "behind" else last
        return
    ways = [part]
    if not (part.rule.is_endless or host.symmetry != NONE):
        smaller = replace(part, size=size_in_range(_STEPPED_BACK * part.size))
        height = part.y if part.rule.is_rooted else _HIGH_UP
        ways += [smaller.at(complex(across, height)) for across in (-_ASIDE, _ASIDE)]
    yield from product(ways, (last, 0))


def _on_top(body: Genome, other: Genome, options: Options, rng: random.Random) -> Genome | None:
    """The upper half of one figure's parts, and the lower half of the other's."""
    if (head := _subject(other)) is None:
        return None

    def stays(part: Part) -> bool:
        is_on_face = part.lies == "before" and not part.rule.is_endless
        return _stays(part) or is_cut(part) or not (is_on_face or part.y < _SHOULDERS)

    upper = (p for p in head.parts if p.y < _CHIN or (p.lies == "before" and p.size < _FEATURE))
    head = _adopted(head.but(parts=tuple(upper)), body, options, rng)
    size = rng.uniform(*_HEAD_SIZES)
    host = silhouette_of(body)
    part = Part(head, size=size_in_range(size), seed=rng.getrandbits(32))
    part = part.at(edge(host, 0) - 1j * _HEAD_OUT * size)
    part = with_rim(part, size * host.radius * body.frame.zoom)
    return body.but(parts=(*filter(stays, body.parts), part))


def _set_in(scene: Genome, other: Genome, options: Options, rng: random.Random) -> Genome | None:
    """One's figure stands in the other, in the place of any that was there."""
    figure = _subject(other)
    if figure is None:
        return None
    old, frame, half = _subject(scene), scene.frame, half_size(scene.aspect)
    scene = scene.but(parts=tuple(p for p in scene.parts if _stays(p) or p.genome != old))
    middle, reach = framing.span_of(figure)
    is_even = scene.symmetry.mirror or scene.symmetry.folds > 1
    middle, terrain = 1j * middle.imag if is_even else middle, Terrain(scene, keeps_frame=True)

    def stood() -> Part:
        room = rng.uniform(*_FIGURE_SIZES)
        across = 0 if is_even else rng.uniform(-1, 1) * (0.95 * half.real - room)
        down = 0 if scene.symmetry.folds > 1 else rng.uniform(0.3, 1) * (0.92 * half.imag - room)
        size = room / reach / frame.zoom
        part = Part(figure, size=size_in_range(size), seed=rng.getrandbits(32))
        return with_rim(part.at(frame.point(complex(across, down)) - size * middle), room)

    part = min((stood() for _ in range(_PLACINGS)), key=lambda each: _flaws(terrain, each))
    part = replace(part, genome=_adopted(figure, scene, options, rng))
    return scene.but(parts=(*scene.parts, part))


def _repeated(host: Genome, other: Genome, options: Options, rng: random.Random) -> Genome | None:
    """One is the motif of a new part of the other."""
    motif = (_subject(other) or other).alone
    if motif.is_bare:
        return None
    sprouter = Sprouter(host, options, rng)
    if not (other.figure or other.parts) and host.has_outline and rng.random() < _BANDS_ODDS:
        bands = _adopted(motif, host, options, rng)
        return sprouter.child(ARRANGEMENTS["strata"], motif=bands)
    return sprouter.any_child(_adopted(growing.as_figure(motif), host, options, rng))


def _with_parts_of(
    host: Genome, other: Genome, options: Options, rng: random.Random
) -> Genome | None:
    """Parts that both have come from either. The other's are added wherever there is room."""
    theirs = {(part.arrangement, part.seed): part for part in other.parts}
    are_kin = any((part.arrangement, part.seed) in theirs for part in host.parts)
    are_kin = are_kin or host.nodes == other.nodes
    kept_share = 1.0 if are_kin else rng.choice(_KEPT if host.has_outline else _KEPT_IN_A_SCENE)
    kept = []
    for part in host.parts:
        twin = theirs.pop((part.arrangement, part.seed), None)
        if _stays(part) or rng.random() < kept_share:
            kept.append(twin if twin and not part.held and rng.random() < 0.5 else part)
    child = host.but(parts=tuple(kept))
    most = max(_CROWDED, len(host.family), len(other.family) + (1 if are_kin else 0))
    for part in theirs.values():
        if not are_kin:
            part = replace(part, genome=_adopted(part.genome, host, options, rng), held=False)
        terrain = Terrain(child, keeps_frame=False)
        judged = ((_flaws(terrain, *way), *way) for way in _ways_to_join(child, part))
        flaws, part, position = min(judged, key=lambda each: each[0])
        has_room = len(child.family) + len(part.genome.family) <= most + 1
        if has_room and flaws < (_KIN_PLACED if are_kin else _WELL_PLACED):
            child = tree.with_part_added(child, (), position, part)
    return child if child.parts != tuple(kept) or are_kin else None


def _drawn_parts(genome: Genome) -> dict[Outline, Part]:
    return {each.genome.outline: each for each in genome.parts if each.genome.outline}


def _with_dressings_of(host: Genome, other: Genome, _: Options, rng: random.Random) -> Genome:
    """Of two readings of one drawing. Each shape keeps its place, its pose and its ink."""
    theirs = _drawn_parts(other)

    def crossed(part: Part) -> Part:
        own = part.genome
        if own.outline is None or part.is_fixed or rng.random() < 0.5:
            return part
        dressing = theirs[own.outline].genome
        return replace(part, genome=dressing.but(pulls=own.pulls, ink=own.ink, parts=own.parts))

    return host.but(parts=tuple(map(crossed, host.parts)))


def _stays(part: Part) -> bool:
    """What the user held, drew or typed is never crossed away."""
    return part.held or part.genome.has_drawing


def grafts_of(host: Genome, other: Genome, options: Options) -> dict[Graft, float]:
    """The ways that suit these two, and their odds."""
    odds: dict[Graft, float] = {}
    if _drawn_parts(host) and _drawn_parts(host).keys() == _drawn_parts(other).keys():
        return {_with_dressings_of: 1.0}
    is_held = host.has_drawing and options.outline == "hold"
    if is_held or not (can_be_mapped(host) and can_be_mapped(other)):
        return odds
    is_plain = not (host.symmetry.pattern or other.symmetry.pattern)
    if other.parts and is_plain and host.has_outline == other.has_outline:
        odds[_with_parts_of] = 3.0
    if options.change != "both" or host.nodes == other.nodes:
        return odds
    odds[_repeated] = 1.0
    if host.has_outline and host.symmetry.folds == 1 and _subject(other):
        odds[_on_top] = 4.0
    if not host.has_outline and not host.symmetry.pattern and _subject(other):
        odds[_set_in] = 4.0
    return odds


def grafted(
    graft: Graft, host: Genome, other: Genome, options: Options, rng: random.Random
) -> Genome | None:
    with suppress(GenomeError):  # together they would pass a limit
        return graft(growing.with_own_palette(host), other, options, rng)
    return None
