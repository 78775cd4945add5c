"""New pictures of several parts. Each starts from something quiet, and grows as children do."""

import random
from collections.abc import Callable, Iterator

from cppn.arrangements import ARRANGEMENTS
from cppn.evolution import seeding, styling
from cppn.evolution.growth import motifs
from cppn.evolution.growth.framing import reframed
from cppn.evolution.growth.motifs import Brief, Shape
from cppn.evolution.growth.sprouting import Sprouter
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model.color import Palette
from cppn.model.form import NOWHERE
from cppn.model.genome import Genome
from cppn.model.symmetry import NONE
from cppn.model.view import View
from cppn.styles import STYLES
from cppn.styles.kit import Style

FEWEST_PARTS = 2
_TRIES_PER_PART = 3

Start = Callable[[Genome, Options, random.Random], Genome]


def _body(like: Genome, shape: Shape, options: Options, rng: random.Random) -> Genome:
    voice = rng.choices(("tipped", "ringed", "patterned"), (3, 1, 4))[0]
    body = motifs.new_motif(like, like, Brief(shape, voice, 1.0), options, rng)
    return body.but(look=like.look, aspect=like.aspect)


def _mirrored(like: Genome, options: Options, rng: random.Random) -> Genome:
    return _body(like, rng.choice(("lobed", "lobed", "petal")), options, rng)


def _rosette(like: Genome, options: Options, rng: random.Random) -> Genome:
    return _body(like, "rosette", options, rng)


def _bare(like: Genome, options: Options, rng: random.Random) -> Genome:
    return motifs.new_sky(like, like.style, NONE, options, rng).but(look=like.look, figure=NOWHERE)


def _sky(like: Genome, options: Options, rng: random.Random) -> Genome:
    if not like.style.blends:
        return _bare(like, options, rng)
    return motifs.new_sky(like, like.style, NONE, options, rng)


def starts_in_turn(rng: random.Random) -> Iterator[tuple[Start, str | None, int]]:
    while True:
        deck = [
            (_mirrored, None, 4),
            (_mirrored, None, 3),
            (_mirrored, None, 4),
            (_rosette, None, 2),
            (_sky, "strata", rng.randint(2, 4)),
            (_bare, "branch", rng.randint(2, 3)),
            (_sky, None, 2),
        ]
        rng.shuffle(deck)
        yield from deck


def new_scene(
    rng: random.Random,
    options: Options,
    style: Style,
    palette: Palette,
    plan: tuple[Start, str | None, int],
) -> Genome:
    start, lead, count = plan
    like = Genome((), ("x", "y", "d"), style.name, palette, aspect=options.aspect or 1)
    like = styling.suited(like, styling.usual_detail(style, figure=False), rng)
    genome = start(like, options, rng)
    for attempt in range(_TRIES_PER_PART * count):
        if len(genome.family) > count:
            break
        rule = ARRANGEMENTS[lead] if lead and not genome.parts else None
        genome = Sprouter(genome, options, rng).child(rule) or genome
    return reframed(genome, nearer=True) if genome.is_figure and not genome.is_bare else genome
