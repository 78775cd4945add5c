"""Makes what a new part's copies draw: a small, calm network in a clean outline."""

import random
from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from cppn.arrangements.kit import in_ratio
from cppn.evolution import seeding, styling
from cppn.evolution.draft import PLANE, Draft
from cppn.evolution.growth.terrain import Backdrop
from cppn.evolution.moves import plane
from cppn.evolution.options import Options
from cppn.evolution.probing import Probe
from cppn.media import MEDIA
from cppn.model.form import NOWHERE, Figure, Level
from cppn.model.genome import Genome
from cppn.model.look import Look
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.view import View
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style

Shape = Literal["disc", "petal", "lobed", "lopsided", "rosette"]
Voice = Literal["plain", "tipped", "ringed", "patterned"]
"""How loud it is, from one ink to a picture of its own."""

_RADIUS = 0.7
_FREEDOMS: dict[Shape, tuple[float, float]] = {
    "disc": (0.0, 0.03),
    "petal": (0.16, 0.3),
    "lobed": (0.14, 0.28),
    "lopsided": (0.16, 0.28),
    "rosette": (0.12, 0.27),
}
# The deviations of its three fields, and how much the first follows the outline.
_VOICES: dict[Voice, tuple[tuple[float, float, float], tuple[float, float]]] = {
    "plain": ((0.16, 0.15, 0.1), (0.0, 0.06)),
    "tipped": ((0.6, 0.25, 0.1), (0.05, 0.25)),
    "ringed": ((0.4, 0.15, 0.1), (0.7, 0.85)),
    "patterned": ((1.1, 0.7, 0.4), (0.35, 0.6)),
}
_ROSETTE_FOLDS = (4, 5, 5, 5, 6, 6, 7, 8, 10, 12)
_LOBE_GAINS = (0.6, 1.15)
_SKY_ODDS = 0.7
_INKS_TRIED, _CLEAR_ENOUGH = 5, 0.8
_FURTHEST_TONE = 1.35
_EVEN_COVERAGE = 0.55  # a position
_RIM_LEVEL = 0.5  # how far below 0 the contours of an outline begin
_FILLED_ODDS = 0.6  # of a motif in lines
_ECHO_ODDS = 0.55
_MOST_ECHOED_NODES = 24
_ECHOED_DETAIL = 2.4  # see `Probe.detail`
_SMALLEST_SCALE = 0.33
_SMALL_COPY = 0.2  # of the picture's half-height
_ROOM_FOR_A_SCREEN = 0.27  # likewise: a smaller copy would hold only a few dots or lines
_FEWER_CONTOURS = 0.65  # in a small copy


class Brief(NamedTuple):
    """What is wanted of a motif."""

    shape: Shape
    voice: Voice
    length: float
    """From the centre of a copy to its top, where the whole picture's is 1."""
    backdrop: Backdrop | None = None
    folds: int = 0
    """For a rosette, if it must have a certain number."""

    @property
    def is_target(self) -> bool:
        """Whether it is true circles, one within another."""
        return self.shape == "disc" and self.voice == "ringed"


def holds_a_shape(style: Style) -> bool:
    """Whether a small copy in it is a solid shape, and not a few dots, cells or wisps."""
    has_own_edge = style.draws_figure and not style.blends
    return not (style.direct or style.has_marks) and (
        style.clarity == 2 or (style.clarity == 1 and has_own_edge)
    )


def style_for(host: Genome, options: Options, length: float = 0.0) -> Style:
    """The host's own if that will do at this length. A flat picture stays flat, for printing."""
    if options.style != "any":
        return STYLES[options.style]
    style = host.style
    if host.parts and not (host.figure or holds_a_shape(style)):  # a sky says less than its parts
        style = host.parts[-1].genome.style
    is_screen = not (style.direct or style.has_marks or style.blends)
    if not (holds_a_shape(style) or (is_screen and length > _ROOM_FOR_A_SCREEN)):
        style = STYLES["paper" if style.blends or style.direct else "inks"]
    return MEDIA[options.medium].nearest_style(style)


def _waves(draft: Draft, count: int, gains: tuple[float, float]) -> list[str]:
    return [
        draft.grow(
            draft.function(("sin", "cos")),
            scaled(PLANE, draft.direction()),
            draft.rng.uniform(*gains),
        )
        for _ in range(count)
    ]


def _outline(draft: Draft, shape: Shape) -> str:
    rng = draft.rng
    terms: list[Mix]
    if shape == "rosette":  # on the folded plane, x runs out along each petal
        terms = [{"x": 1}, {"y": -rng.choice((0, 0.7))}]
    elif shape == "petal":  # the mirror's crease makes a point at one end, or at both
        tilt = {"x": 1, "y": 1j * rng.choice((-1, 1, 1)), "bias": 1j * rng.uniform(0, 0.8)}
        terms = [draft.centred(draft.add(draft.function(("product",)), tilt), 1)]
        terms = [scaled(terms[0], rng.choice((-1, -1, 1))), {"x": -rng.uniform(0.3, 1.2)}]
        terms += [scaled(draft.unit(name), 0.08) for name in _waves(draft, 1, _LOBE_GAINS)]
    else:
        terms = [draft.unit(name) for name in _waves(draft, 2, _LOBE_GAINS)]
    return draft.gather(terms)


def _own_fields(draft: Draft, voice: Voice) -> list[str]:
    rng = draft.rng
    waves = _waves(draft, 2, (0.4, 0.8))
    bent = summed(scaled(PLANE, draft.direction()), scaled(draft.unit(waves[0]), 0.3))
    waves.append(draft.grow(draft.function(), bent, rng.uniform(0.6, 1)))
    lengthways = {"y": 2.5 * draft.sign(), "x": rng.uniform(-2, 2)}
    first = [lengthways, scaled(draft.unit(waves[2]), 0.3 if voice == "tipped" else 1.2)]
    return [draft.gather(first), *(seeding.new_field(draft, waves) for _ in range(2))]


def _echoed_fields(draft: Draft, host: Genome) -> list[str]:
    """The host's own network, seen more broadly."""
    for node in host.live_nodes:
        draft.put(node)
    broader = _ECHOED_DETAIL / styling.usual_detail(host.style, figure=bool(host.figure))
    plane.zoom(draft, min(broader, 1) / host.frame.zoom)
    return list(host.outputs)


def _can_echo(host: Genome) -> bool:
    is_simple = 0 < host.live_count <= _MOST_ECHOED_NODES and not host.style.direct
    return is_simple and not any(node.held for node in host.nodes) and 0.2 < host.frame.zoom < 5


def _symmetry(brief: Brief, rng: random.Random) -> Symmetry:
    if brief.shape == "rosette":
        return Symmetry(brief.folds or rng.choice(_ROSETTE_FOLDS), mirror=True)
    if brief.shape == "lopsided":
        return NONE
    return Symmetry(mirror=True, softness=0.0 if brief.shape == "petal" else 0.25)


def _form(host: Genome, brief: Brief, options: Options, rng: random.Random) -> Genome:
    draft = seeding.blank_draft(_symmetry(brief, rng), 1.0, options, rng)
    outline = _outline(draft, brief.shape)
    own = draft.free
    if brief.is_target:
        draft.outputs = [draft.gather([{"d": -1}])] * 3
    elif brief.voice == "patterned" and _can_echo(host) and rng.random() < _ECHO_ODDS:
        draft.outputs = _echoed_fields(draft, host)
        draft.nodes |= {node.id: node for node in own}
    else:
        draft.outputs = _own_fields(draft, brief.voice)
    # A small copy is drawn small on its own plane too, so that its lines weigh as the host's do.
    scale = round(min(max(brief.length / _RADIUS, _SMALLEST_SCALE), 1), 2)
    plane.zoom(draft, 1 / scale)
    draft.symmetry = replace(draft.symmetry, softness=round(draft.symmetry.softness * scale, 4))
    draft.figure = Figure(
        outline,
        width=round(_RADIUS * scale, 4),
        height=round(_RADIUS * scale, 4),
        freedom=round(rng.uniform(*_FREEDOMS[brief.shape]), 3),
        follow=0 if brief.is_target else round(rng.uniform(*_VOICES[brief.voice][1]), 3),
    )
    draft.base = draft.base.but(view=View(zoom=round(1 / scale, 4)))
    return draft.finish()


def dressed(
    form: Genome, like: Genome, style: Style, rng: random.Random, *, contours: float = 1.0
) -> Genome:
    """In that picture's palette and on its ground, with its marks if the style is its own."""
    painter = styling.OFFERED[0] if style.direct else style
    positions = dict(like.parameters) if like.style is painter else {}
    for each in painter.parameters:
        if each.per_detail:
            positions[each.name] = each.position(each.usual * contours * rng.uniform(0.8, 1.1))
        elif each is ACCENTS:
            positions[each.name] = styling.random_position(rng, each)
        elif each is GROUND:
            positions[each.name] = styling.ground_like(like, painter)
    genome = form.but(mode=painter.name, palette=like.palette, parameters=tuple(positions.items()))
    genome = styling.restyled(genome, style) if style.direct else genome
    return genome if like.style is style else styling.locked_to(genome, like.palette)


def _with(look: Look, **positions: float) -> Look:
    return replace(look, parameters=(*look.parameters, *positions.items()))


def _as_a_target(probe: Probe, like: Genome, style: Style, rng: random.Random) -> Genome:
    """Rings are seen from furthest off when they are pale round a dark heart."""
    lightness = like.palette.lab[:, 0]
    if style.blends:
        way = -1 if lightness[-1] > lightness[0] else 1
        ranges = [Level(1.3 * way, -0.4 * way), Level(0.1), Level(0.1)]
        return dressed(probe.levelled(ranges), like, style, rng, contours=0.55)
    ranges = [Level(0.7, 0.2), Level(1.4, 0.5), Level(1.4, 0.5)]
    if style is STYLES["inks"]:
        ranges = [Level(1, -rng.uniform(1.0, 1.6)), Level(0.1), Level(0.1)]
    motif = dressed(probe.levelled(ranges), like, style, rng, contours=0.5)

    def contrast(look: Look) -> float:
        _, heart, *accents = look.ink_stops
        return float(lightness[(*accents, heart)[0]] - 2 * lightness[heart] + rng.gauss(0, 0.05))

    looks = (
        _with(motif.look, ground=ground, accents=turn, coverage=_EVEN_COVERAGE)
        for ground, turn in product((0, 0.5), (0, 0.2, 0.4, 0.6))
    )
    return motif.but(look=max(looks, key=contrast))


def _standing_out(motif: Genome, backdrop: Backdrop | None, rng: random.Random) -> Genome:
    """Its first field is moved, and its accents are turned, until it is mostly of a clear colour."""
    style, (first, second, third) = motif.style, motif.levels
    if style.blends:
        tones = np.array([rng.uniform(-_FURTHEST_TONE, _FURTHEST_TONE) for _ in range(_INKS_TRIED)])
        inks = motif.palette.lab_at(0.5 + tones / (2.4 * _FURTHEST_TONE))
        choices = [(float(tone), motif.look) for tone in tones]
    else:
        turns = rng.sample(range(len(ACCENTS.odds)), _INKS_TRIED - 1)
        looks = [_with(motif.look, accents=ACCENTS.position(turn)) for turn in turns]
        stops = [(*look.ink_stops, look.ink_stops[1])[2] for look in looks]
        choices = [(0.0, look) for look in looks]
        if style is STYLES["inks"]:  # its first band is an accent, and its second the main ink
            looks = [_with(look, coverage=_EVEN_COVERAGE) for look in looks]
            choices = [*((-1.0, look) for look in looks), (-0.1, looks[0])]
            stops.append(looks[0].ink_stops[1])
        inks = motif.palette.lab[stops]
    clarity = backdrop.contrasts(inks).tolist() if backdrop else [1.0] * len(choices)
    best = max(range(len(choices)), key=lambda at: min(clarity[at], _CLEAR_ENOUGH))
    tone, look = choices[best]
    follow = motif.figure.follow if motif.figure else 0
    # Where contours follow the outline, they start from that colour at the rim.
    first = first._replace(offset=first.offset + (tone + _RIM_LEVEL * follow) / (1 - follow))
    if style.has_strokes and rng.random() < _FILLED_ODDS:
        second = second._replace(offset=second.offset + 1.8)
    return motif.but(look=look, levels=(first, second, third))


def new_motif(
    host: Genome, picture: Genome, brief: Brief, options: Options, rng: random.Random
) -> Genome:
    """For a part of the host, which is the picture or lies within it."""
    style, probe = style_for(host, options, brief.length), Probe(_form(host, brief, options, rng))
    like = host if host.style is style and host.ink_stops[0] == picture.ink_stops[0] else picture
    if brief.is_target and not style.direct:
        return _as_a_target(probe, like, style, rng)
    form = probe.levelled([Level(each) for each in _VOICES[brief.voice][0]])
    contours = _FEWER_CONTOURS if brief.length < _SMALL_COPY else 0.85
    motif = dressed(form, like, style, rng, contours=contours)
    return motif if style.direct else _standing_out(motif, brief.backdrop, rng)


def new_texture(picture: Genome, options: Options, rng: random.Random) -> Genome:
    """For bands: much of one tone, and streaked with others."""
    draft = seeding.blank_draft(NONE, 1.0, options, rng)
    draft.outputs = _own_fields(draft, "patterned")
    style = picture.style
    if options.style != "any" or style.direct or style.has_marks or not style.clarity:
        style = style_for(picture, options)
    is_drawn_in_lines = style.draws_figure and not style.blends
    streaks = in_ratio(rng, 0.6, 1) if is_drawn_in_lines else in_ratio(rng, 0.15, 0.6)
    ranges = [Level(streaks), Level(streaks), Level(0.8)]
    texture = dressed(Probe(draft.finish()).levelled(ranges), picture, style, rng)
    if GROUND in style.parameters and not style.blends:  # on its own ground it would not show
        return texture.with_parameters(ground=GROUND.position(2))
    return texture


def as_ground(genome: Genome, options: Options, rng: random.Random) -> Genome:
    """Its network falls quiet: bare, or a slow change of tone at the ground's end of the palette.

    Its parts stay where they are, and flocks still follow it.
    """
    mist, own = STYLES["mist"], genome.alone.but(figure=None, turbulence=0)
    is_flat = all(each.style.flat for each in genome.family)
    is_allowed = options.style == "any" and MEDIA[options.medium].takes(mist)
    if is_flat or not is_allowed or rng.random() > _SKY_ODDS:
        return genome.but(figure=NOWHERE, turbulence=0)
    end = 2 * genome.palette.stops[genome.ink_stops[0]].at - 1
    ranges = [Level(rng.uniform(0.25, 0.45), 1.1 * end), Level(0.3, -0.4), Level(0.4)]
    sky = dressed(Probe(own).levelled(ranges), genome, mist, rng)
    return sky.with_parameters(grain=0.15, contrast=0.6).but(parts=genome.parts)


def awakened(genome: Genome, options: Options, rng: random.Random) -> Genome:
    """Bare ground takes a gentle pattern, in a style that its parts will stand out from."""
    allowed = styling.styles_allowed(options)
    open_textured = [each for each in allowed if each.clarity == 1 and each.flat] or allowed
    own, style = genome.alone.but(figure=None), rng.choice(open_textured)
    ranges = [Level(rng.uniform(0.4, 0.8), -0.8), Level(0.5, -1.2), Level(0.5, -0.5)]
    form = Probe(own).levelled(ranges)
    return genome if own.style.direct else dressed(form, genome, style, rng).but(parts=genome.parts)


def new_ground(like: Genome, options: Options, rng: random.Random) -> Genome:
    draft = seeding.blank_draft(NONE, like.aspect, options, rng)
    draft.outputs = _own_fields(draft, "tipped")
    return as_ground(draft.finish().but(look=like.look), options, rng)
