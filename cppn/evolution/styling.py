"""Gives a form a style: its parameters, its palette, and fields that the style can cut."""

import math
import random
from dataclasses import replace

from cppn.errors import OptionError, quoted
from cppn.evolution.judging.probing import Probe, detail_of
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.color import Palette
from cppn.model.editing import leading_with_brightness, with_inks_matched, with_palette
from cppn.model.form import Level
from cppn.model.genome import Genome
from cppn.model.look import Look
from cppn.model.tree import throughout
from cppn.palettes import of_genome, random_palette
from cppn.styles import STYLES
from cppn.styles.kit import GROUND, Style, StyleParameter

USUAL_DETAIL = 3.9
"""Of a form in a style whose `detail` is 1. See `Probe.detail`."""
OFFERED = [style for style in STYLES.values() if not style.direct]
"""The styles that evolution chooses among."""

FIGURE_DETAIL = 1.4  # a figure is smaller than the frame, so as much must happen in less room
_POSITION_DEVIATION = 0.17  # about a parameter's usual position
_DETAIL_RESPONSE = 0.6  # twice as busy a form gets 2^-0.6 times the contours
_DIRECT_DEVIATION = 0.55  # so that a field mostly stays within the ±1 of a colour channel


def usual_detail(style: Style, *, figure: bool) -> float:
    return USUAL_DETAIL * style.detail * (FIGURE_DETAIL if figure else 1)


def reflected(position: float) -> float:
    """Back into [0, 1], without piling up at the ends."""
    return round(abs((position + 1) % 2 - 1), 3)


def random_position(rng: random.Random, parameter: StyleParameter) -> float:
    if parameter.odds:
        return parameter.position(
            parameter.low + rng.choices(range(len(parameter.odds)), parameter.odds)[0]
        )
    return reflected(rng.gauss(parameter.position(parameter.usual), _POSITION_DEVIATION))


def nudged_position(
    rng: random.Random, parameter: StyleParameter, position: float, amount: float
) -> float:
    """A step that leans towards the usual, so that any number of them stay like new positions."""
    if parameter.odds:
        return random_position(rng, parameter) if rng.random() < amount else position
    usual, kept = parameter.position(parameter.usual), math.sqrt(max(1 - amount**2, 0))
    return reflected(usual + kept * (position - usual) + rng.gauss(0, amount * _POSITION_DEVIATION))


def styles_allowed(options: Options, besides: str = "") -> list[Style]:
    """One style is left out only if there are others."""
    if options.style != "any":
        return [STYLES[options.style]]
    allowed = [style for style in OFFERED if MEDIA[options.medium].takes(style)]
    return [style for style in allowed if style.name != besides] or allowed


def random_style(rng: random.Random, options: Options, besides: str = "") -> Style:
    others = styles_allowed(options, besides)
    return rng.choices(others, [style.share for style in others])[0]


def palette_for(rng: random.Random, style: Style, options: Options) -> Palette:
    return options.palette or random_palette(
        rng, flat=not style.blends, glowing=style.ground == "dark"
    )


def locked_to(genome: Genome, palette: Palette) -> Genome:
    """In these colours, and in no hue besides."""

    def locked(one: Genome) -> Genome:
        one = with_palette(one, palette)
        adding = (each for each in one.style.parameters if each.locked is not None)
        settings = {each.name: each.position(each.locked or 0) for each in adding}
        return one.with_parameters(**settings) if settings else one

    return with_inks_matched(throughout(genome, locked), genome)


def ground_like(picture: Genome, style: Style) -> float:
    """The position of `ground` at which this style lies on the same colour as the picture."""
    positions = [GROUND.position(value) for value in range(len(GROUND.odds))]
    for position in positions:
        look = Look(style.name, ((GROUND.name, position),), picture.palette)
        if look.ink_stops[0] == picture.ink_stops[0]:
            return position
    return positions[0]


def on_one_ground(changed: Genome, original: Genome) -> Genome:
    """Parts that lay on the original's ground lie on this one's, and so keep clear of it."""
    for path, part in tree.free_parts(original):
        own = tree.genome_at(changed, path)
        lay_on_it = part.genome.ink is None and part.genome.ink_stops[0] == original.ink_stops[0]
        if lay_on_it and GROUND in own.style.parameters:
            grounded = own.with_parameters(ground=ground_like(changed, own.style))
            changed = tree.with_part_at(changed, path, replace(part, genome=grounded))
    return changed


def suited(genome: Genome, detail: float, rng: random.Random | None = None) -> Genome:
    """With parameters that suit a form of this detail: the usual ones, or with `rng`, by chance."""
    style, positions = genome.style, {}
    crowding = (detail / usual_detail(style, figure=bool(genome.figure))) ** _DETAIL_RESPONSE
    for each in style.parameters:
        position = random_position(rng, each) if rng else each.position(each.usual)
        positions[each.name] = (
            each.position(each.value(position) / crowding) if each.per_detail else position
        )
    return genome.with_parameters(**positions)


def _as_fields(genome: Genome) -> Genome:
    """Colour channels as three fields of the usual range, with the one that shows most first."""
    genome = leading_with_brightness(genome.but(palette=of_genome(genome)))
    probe = Probe(genome, level_figure=False)
    # A flat channel draws nothing, so the plane's own coordinates stand in for it.
    found = zip(genome.outputs, ("y", "d", "y"), probe.is_flat, strict=True)
    outputs = tuple(spare if is_flat else name for name, spare, is_flat in found)
    return Probe(genome.but(outputs=outputs), level_figure=False).levelled()


def _as_channels(genome: Genome, style: Style) -> Genome:
    order = sorted(range(len(style.outputs)), key=lambda index: -style.weights[index])
    sources = [order.index(index) for index in range(len(order))]
    levels = (Level(*(_DIRECT_DEVIATION * each for each in genome.levels[i])) for i in sources)
    outputs = tuple(genome.outputs[index] for index in sources)
    return genome.but(mode=style.name, outputs=outputs, levels=tuple(levels))


def awakened(genome: Genome) -> Genome:
    """A plain shape's own network shows again."""
    return Probe(genome).levelled() if genome.is_plain else genome


def restyled(
    genome: Genome, style: Style, detail: float | None = None, rng: random.Random | None = None
) -> Genome:
    """Its parts keep their styles. With `rng`, parameters are left to chance. `detail` saves
    measuring it."""
    if genome.areas:
        areas = (replace(area, genome=restyled(area.genome, style)) for area in genome.areas)
        return restyled(genome.but(areas=()), style, detail, rng).but(areas=tuple(areas))
    genome = awakened(genome)
    if genome.style.direct:
        if style.direct and len(style.outputs) == len(genome.outputs):
            return genome.but(mode=style.name)
        genome = _as_fields(genome)
    if style.direct:
        return _as_channels(genome, style)
    kept = {
        name: at
        for name, at in genome.parameters
        if genome.style.parameter(name) is style.parameter(name)
    }
    changed = genome.but(mode=style.name)
    changed = suited(changed, detail or detail_of(changed), rng).with_parameters(**kept)
    return changed if genome.ink is None else locked_to(changed, genome.palette)


def with_style(genome: Genome, name: str) -> Genome:
    """The same forms, its parts' too, in another style."""
    if name not in STYLES:
        raise OptionError(f"unknown style {quoted(name)}: use {', '.join(STYLES)}")
    return throughout(genome, lambda one: one if name == one.mode else restyled(one, STYLES[name]))
