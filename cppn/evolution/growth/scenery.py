"""What lies behind things: bands, skies, and a picture's own network when it falls quiet."""

import random

from cppn.arrangements.kit import in_ratio
from cppn.evolution import styling
from cppn.evolution.drafting import seeding
from cppn.evolution.growth.dressing import style_for, styled_like
from cppn.evolution.growth.motifs import calm_fields
from cppn.evolution.judging.probing import Probe
from cppn.evolution.options import Options
from cppn.model.form import NOWHERE, Level
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.symmetry import NONE, Symmetry
from cppn.styles import STYLES
from cppn.styles.kit import GROUND

_MIST = STYLES["mist"]
_MISTY_ODDS = 0.7
_SKY_SIZE = 2.0  # in the figure's radii
# The deviations of a band's first two fields. Lines would not show at the lower ones.
_STREAKS, _LINED_STREAKS = (0.15, 0.6), (0.6, 1.0)
_AN_ACCENT = 2  # as a ground


def _calm_form(symmetry: Symmetry, aspect: float, options: Options, rng: random.Random) -> Genome:
    draft = seeding.blank_draft(symmetry, aspect, options, rng)
    draft.outputs = calm_fields(draft, is_graded=True)
    return draft.finish()


def new_bands(picture: Genome, options: Options, rng: random.Random) -> Genome:
    """Each is much of one tone, and streaked with others."""
    draft = seeding.blank_draft(NONE, 1.0, options, rng)
    draft.outputs = calm_fields(draft, is_graded=False)
    style = picture.style
    if options.style != "any" or style.direct or style.has_marks or not style.clarity:
        style = style_for(picture, options)
    is_lined = style.draws_figure and not style.blends
    streaks = Level(in_ratio(rng, *(_LINED_STREAKS if is_lined else _STREAKS)))
    form = Probe(draft.finish()).levelled([streaks, streaks, Level(0.8)])
    bands = styled_like(form, picture, style, rng)
    if GROUND in style.parameters and not style.blends:  # on its own ground it would not show
        return bands.with_parameters(ground=GROUND.position(_AN_ACCENT))
    return bands


def _can_be_misty(picture: Genome, options: Options) -> bool:
    """A flat picture stays flat."""
    return _MIST in styling.styles_allowed(options) and not picture.is_all_flat


def _misty(form: Genome, picture: Genome, rng: random.Random) -> Genome:
    """A slow change of tone, at the ground's end of the palette."""
    end = 2 * picture.palette.stops[picture.ink_stops[0]].at - 1
    ranges = [Level(rng.uniform(0.25, 0.45), 1.1 * end), Level(0.3, -0.4), Level(0.4)]
    sky = styled_like(Probe(form).levelled(ranges), picture, _MIST, rng)
    return sky.with_parameters(grain=0.15, contrast=0.6)


def _gentle(form: Genome, picture: Genome, options: Options, rng: random.Random) -> Genome:
    """Mostly ground, with a few lines or dots."""
    allowed = styling.styles_allowed(options)
    airy = [each for each in allowed if each.clarity == 1 and each.flat and not each.has_marks]
    ranges = [Level(rng.uniform(0.4, 0.7), -0.8), Level(0.4, -1.6), Level(0.4, -0.5)]
    return styled_like(Probe(form).levelled(ranges), picture, rng.choice(airy or allowed), rng)


def hushed(genome: Genome, options: Options, rng: random.Random) -> Genome:
    """Its network falls quiet. Its parts stay where they are, and flocks still follow it."""
    genome = genome.but(turbulence=0)
    if _can_be_misty(genome, options) and rng.random() < _MISTY_ODDS:
        return _misty(genome.alone, genome, rng).but(parts=genome.parts)
    return genome.but(figure=NOWHERE)


def awakened(genome: Genome, options: Options, rng: random.Random) -> Genome:
    """Bare ground shows its network again, but quietly."""
    own = genome.alone.but(figure=None)
    if own.style.direct:
        return genome
    if _can_be_misty(genome, options):
        return _misty(own, genome, rng).but(parts=genome.parts)
    return _gentle(own, genome, options, rng).but(parts=genome.parts)


def new_ground(like: Genome, options: Options, rng: random.Random) -> Genome:
    return hushed(_calm_form(NONE, like.aspect, options, rng).but(look=like.look), options, rng)


def new_sky(figure: Genome, options: Options, rng: random.Random) -> Part:
    """To lie behind it, with its symmetry."""
    form = _calm_form(figure.symmetry, 1.0, options, rng)
    is_misty = _can_be_misty(figure, options)
    sky = _misty(form, figure, rng) if is_misty else _gentle(form, figure, options, rng)
    part = Part(sky, size=_SKY_SIZE, lies="behind", seed=rng.getrandbits(32))
    return part.with_parameters(veil=1)
