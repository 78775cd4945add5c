"""New pictures of several parts. Each starts from something quiet, and grows as children do."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Lies, in_ratio
from cppn.evolution import styling
from cppn.evolution.chance import fresh_palette
from cppn.evolution.children import proposing
from cppn.evolution.drafting import seeding
from cppn.evolution.growth import framing, motifs, scenery
from cppn.evolution.growth.briefing import Brief, Shape, Voice
from cppn.evolution.growth.dressing import holds_a_shape
from cppn.evolution.growth.evenness import EVEN, unevenness
from cppn.evolution.growth.sprouting import Sprouter
from cppn.evolution.growth.terrain import Backdrop
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.odds import chosen
from cppn.evolution.options import Options
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles import STYLES
from cppn.styles.kit import Style

FEWEST_PARTS = 2
_BODY_VOICES: dict[Voice, float] = {"tipped": 3, "ringed": 1, "patterned": 4}
_SLIMNESSES = (0.55, 1.15)
_TRIES_PER_PART = 10  # most are only needed under a chosen symmetry
SOLID_STYLE_ODDS = {"inks": 4.0, "paper": 2.5, "relief": 1.3, "gloss": 1.2, "wash": 1.0}
_OTHER_STYLE_ODDS = 0.55


class _Seedling(NamedTuple):
    """What a scene starts from. The rest is chance."""

    start: Shape | Literal["ground"]
    parts: tuple[int, int]
    leads: tuple[str, ...] = ()
    """Its first part is in one of these arrangements, if any are named."""
    lies: Lies | None = None


_SEEDLINGS = {
    _Seedling("lobed", (3, 5), ("pair", "pair", "pair", "ring"), "before"): 1.2,
    _Seedling("lobed", (2, 4)): 0.7,
    _Seedling("petal", (2, 4), ("pair", "fan"), "behind"): 0.7,
    _Seedling("lopsided", (2, 3), ("fan", "fringe", "branch")): 0.35,
    _Seedling("rosette", (2, 3)): 0.8,
    _Seedling("ground", (2, 4), ("strata",)): 1.7,
    _Seedling("ground", (2, 3), ("branch",)): 1.0,
    _Seedling("ground", (2, 3), ("flock", "flock", "spiral", "ring", "echo")): 1.3,
}


def _dealt(rng: random.Random) -> Iterator[_Seedling]:
    """As often as their odds say, even among a few."""
    due = {each: rng.random() / odds for each, odds in _SEEDLINGS.items()}
    while True:
        yield (seedling := min(due, key=due.__getitem__))
        due[seedling] += 1 / _SEEDLINGS[seedling]


def with_enough_parts(genome: Genome, options: Options, rng: random.Random, count: int) -> Genome:
    is_free = options.symmetry == "any"
    most_uneven = 0 if is_free else unevenness(genome) + EVEN
    for _ in range(_TRIES_PER_PART * count):
        if len(genome.family) > count:
            break
        grown = Sprouter(genome, options, rng).any_child()
        if grown and (is_free or unevenness(grown) <= most_uneven):
            genome = grown
    return genome


class Grower:
    """Makes the scenes of one grid."""

    def __init__(self, options: Options, rng: random.Random, used: set[Palette]) -> None:
        self._options, self._rng, self._used = options, rng, used
        self._seedlings = _dealt(rng)
        allowed = styling.styles_allowed(options)
        solid = [style for style in allowed if holds_a_shape(style)] or allowed
        self._styles = {s.name: SOLID_STYLE_ODDS.get(s.name, _OTHER_STYLE_ODDS) for s in solid}

    def _style(self) -> Style:
        name = chosen(self._styles, self._rng)
        self._styles[name] /= 2
        return STYLES[name]

    def _start(self, seedling: _Seedling, style: Style, palette: Palette) -> Genome:
        options, rng = self._options, self._rng
        is_ground = seedling.start == "ground"
        if style.direct or options.symmetry not in (("any", "none") if is_ground else ("any",)):
            symmetry = seeding.random_symmetry(rng, options, figure=True)
            picture = proposing.new_picture(
                rng, options, style, palette, symmetry, with_a_figure=True
            )
            return picture.genome
        like = Genome((), ("x", "y", "d"), style.name, palette, aspect=options.aspect or 1)
        like = styling.suited(like, styling.usual_detail(style, figure=False), rng)
        like = styling.locked_to(like, palette)
        if seedling.start == "ground":
            return scenery.new_ground(like, options, rng)
        voice = chosen(_BODY_VOICES, rng)
        ground = Backdrop(palette.lab[[like.ink_stops[0]]])
        body = motifs.new_motif(like, like, Brief(seedling.start, voice, 1.0, ground), options, rng)
        if body.figure and body.symmetry.folds == 1:
            width = round(body.figure.width * in_ratio(rng, *_SLIMNESSES), 4)
            body = body.but(figure=replace(body.figure, width=width))
        return body.but(aspect=like.aspect)

    def scenes(self) -> Iterator[Candidate]:
        """One, or none if it would not grow."""
        options, rng = self._options, self._rng
        seedling, style = next(self._seedlings), self._style()
        genome = self._start(seedling, style, fresh_palette(rng, style, options, self._used))
        if seedling.leads and options.symmetry in ("any", "none"):
            rule = ARRANGEMENTS[rng.choice(seedling.leads)]
            genome = Sprouter(genome, options, rng).child(rule, lies=seedling.lies) or genome
        genome = with_enough_parts(genome, options, rng, rng.randint(*seedling.parts))
        if len(genome.family) > FEWEST_PARTS:
            has_outline = genome.has_outline
            yield Candidate(framing.reframed(genome, nearer=True) if has_outline else genome)
