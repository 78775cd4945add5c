"""Gives a new motif the picture's style and inks, in the roles in which it shows."""

import random
from dataclasses import replace
from itertools import product

import numpy as np

from cppn.evolution import styling
from cppn.evolution.growth.terrain import Backdrop
from cppn.evolution.judging.probing import Probe
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model.form import Level
from cppn.model.genome import Genome
from cppn.model.look import Look
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style

_INKS, _PAPER = STYLES["inks"], STYLES["paper"]
_ROOM_FOR_A_SCREEN = 0.27  # a smaller copy would hold only a few dots or lines
_CONTOURS = (0.8, 1.1)  # times as many as are asked for
_INKS_TRIED, _CLEAR_ENOUGH = 5, 0.8  # see `Backdrop.contrasts`
_FURTHEST_TONE, _TONES_TO_A_PALETTE = 1.35, 3.2  # in deviations
# At this position of its coverage, the first field of `inks` is an accent, and then the main ink.
_EVEN_COVERAGE, _ACCENT_TONE, _MAIN_TONE = 0.55, -1.0, -0.1
_RIM_LEVEL = 0.5  # how far below 0 the contours of an outline begin
_FILLED_ODDS, _FILLED_LEVEL = 0.6, 1.8  # of a motif in lines, and of its second field then
_HEART_LEVELS = (1.0, 1.6)
_FAINT = Level(0.1)


def holds_a_shape(style: Style) -> bool:
    """Whether a small copy in it is a solid shape, and not a few dots, cells or wisps."""
    if style.direct or style.has_marks:
        return False
    return style.clarity == 2 or (style.clarity == 1 and style.draws_figure and not style.blends)


def other_styles(genome: Genome, options: Options) -> list[Style]:
    """Those that it may leap to, and in which its parts or its drawing would still be seen."""
    styles = styling.styles_allowed(options, genome.mode)
    if genome.parts:
        return [each for each in styles if holds_a_shape(each)] or styles
    if genome.has_drawing:
        return [each for each in styles if each.clarity] or styles  # cells would hide it
    return styles


def style_for(host: Genome, options: Options, length: float = 0.0) -> Style:
    """The host's own if that will do at this length. A flat picture stays flat, for printing."""
    if options.style != "any":
        return STYLES[options.style]
    style = host.style
    if host.parts and not host.has_outline and not holds_a_shape(style):
        style = host.parts[-1].genome.style  # a sky says less of a picture than what is in it
    is_screen = not (style.direct or style.has_marks or style.blends)
    if not (holds_a_shape(style) or (is_screen and length > _ROOM_FOR_A_SCREEN)):
        style = _PAPER if style.blends or style.direct else _INKS
    return MEDIA[options.medium].nearest_style(style)


def styled_like(
    form: Genome, like: Genome, style: Style, rng: random.Random, *, contours: float = 1.0
) -> Genome:
    """In that picture's palette and on its ground, with its settings if the style is its own."""
    painter = styling.OFFERED[0] if style.direct else style
    positions = dict(like.parameters) if like.style is painter else {}
    for each in painter.parameters:
        if each.per_detail:
            positions[each.name] = each.position(each.usual * contours * rng.uniform(*_CONTOURS))
        elif each is ACCENTS:
            positions[each.name] = styling.random_position(rng, each)
        elif each is GROUND:
            positions[each.name] = styling.ground_like(like, painter)
    genome = form.but(mode=painter.name, palette=like.palette, parameters=tuple(positions.items()))
    genome = styling.restyled(genome, style) if style.direct else genome
    if like.style is painter or not style.uses_palette:
        return genome
    return styling.locked_to(genome, like.palette)


def _with(look: Look, **positions: float) -> Look:
    return replace(look, parameters=(*look.parameters, *positions.items()))


def _leading_stop(look: Look) -> int:
    _, main, *accents = look.ink_stops
    return accents[0] if accents else main


def as_a_target(probe: Probe, like: Genome, style: Style, rng: random.Random) -> Genome:
    """Its fields rise to its heart. Rings are seen from furthest off when that is dark."""
    lightness = like.palette.lab[:, 0]
    if style.blends:
        way = -1 if lightness[-1] > lightness[0] else 1
        ranges = [Level(1.3 * way, -0.4 * way), _FAINT, _FAINT]
        return styled_like(probe.levelled(ranges), like, style, rng, contours=0.55)
    ranges = [Level(0.7, 0.2), Level(1.4, 0.5), Level(1.4, 0.5)]
    if style is _INKS:
        ranges = [Level(1, -rng.uniform(*_HEART_LEVELS)), _FAINT, _FAINT]
    motif = styled_like(probe.levelled(ranges), like, style, rng, contours=0.5)
    looks = [
        _with(motif.look, ground=GROUND.position(ground), accents=ACCENTS.position(turn))
        for ground, turn in product(range(2), range(4))
    ]
    look = max(
        rng.sample(looks, _INKS_TRIED),
        key=lambda each: lightness[_leading_stop(each)] - 2 * lightness[each.ink_stops[1]],
    )
    return motif.but(look=_with(look, coverage=_EVEN_COVERAGE) if style is _INKS else look)


def _colorings(motif: Genome, rng: random.Random) -> tuple[list[tuple[float, Look]], np.ndarray]:
    """Some levels of its first field with some looks, and the colour that each mostly gives."""
    if motif.style.blends:
        tones = [rng.uniform(-_FURTHEST_TONE, _FURTHEST_TONE) for _ in range(_INKS_TRIED)]
        places = 0.5 + np.array(tones) / _TONES_TO_A_PALETTE
        return [(tone, motif.look) for tone in tones], motif.palette.lab_at(places)
    turns = rng.sample(range(len(ACCENTS.odds)), _INKS_TRIED - 1)
    looks = [_with(motif.look, accents=ACCENTS.position(turn)) for turn in turns]
    stops = list(map(_leading_stop, looks))
    if motif.style is not _INKS:
        return [(0.0, look) for look in looks], motif.palette.lab[stops]
    looks = [_with(look, coverage=_EVEN_COVERAGE) for look in looks]
    choices = [*((_ACCENT_TONE, look) for look in looks), (_MAIN_TONE, looks[0])]
    return choices, motif.palette.lab[[*stops, looks[0].ink_stops[1]]]


def standing_out(motif: Genome, backdrop: Backdrop, rng: random.Random) -> Genome:
    """In the first colouring that is clear enough, since the clearest is always the same one."""
    choices, colors = _colorings(motif, rng)
    tone, look = choices[int(np.minimum(backdrop.contrasts(colors), _CLEAR_ENOUGH).argmax())]
    (first, second, third), follow = motif.levels, motif.figure.follow if motif.figure else 0
    # Where contours follow the outline, they start from that colour at the rim.
    first = first._replace(offset=first.offset + (tone + _RIM_LEVEL * follow) / (1 - follow))
    if motif.style.has_strokes and rng.random() < _FILLED_ODDS:
        second = second._replace(offset=second.offset + _FILLED_LEVEL)
    return motif.but(look=look, levels=(first, second, third))
