"""First grids: single networks, fields of marks, and scenes of several parts."""

import random
from collections.abc import Iterator
from itertools import zip_longest
from threading import Event

from cppn.errors import require_range, stop_if_set
from cppn.evolution import styling
from cppn.evolution.chance import fresh_palette, generator, in_turn
from cppn.evolution.children import proposing
from cppn.evolution.drafting import seeding
from cppn.evolution.growth import scenes
from cppn.evolution.growth.dressing import holds_a_shape
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.moves import look
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import Style

_SCENE_SHARES = {"any": 0.35, "full": 0.0, "figure": 0.0, "scene": 1.0}
_MARKS_SHARE = 0.48  # of the rest
_FIGURE_SHARES = {"any": 0.2, "full": 0.0, "figure": 1.0, "scene": 0.0}
_NEW_PICTURES_PER_TILE = 3
_SCENES_PER_TILE = 6
_SHOWN_BY_SCENES = 0.4
_ROUNDS = 4


def _spaced(share: float, rng: random.Random) -> Iterator[bool]:
    """True in this share of its turns, however few are taken."""
    total = rng.random()
    while True:
        total += share
        yield total >= 1
        total %= 1


def _scene_share(options: Options) -> float:
    """Unless they are asked for, none in a pattern, or in a style that small parts are lost in."""
    symmetry = options.chosen_symmetry()
    is_pattern = symmetry is not None and symmetry.pattern is not None
    is_suited = any(map(holds_a_shape, styling.styles_allowed(options))) and not is_pattern
    return _SCENE_SHARES[options.layout] if is_suited or options.layout == "scene" else 0.0


def add_new_pictures(
    shortlist: Shortlist, rng: random.Random, options: Options, cancel: Event | None
) -> None:
    """Fill the grid with pictures of many kinds and styles."""
    options = options.unfocused()
    allowed, used = styling.styles_allowed(options), set[Palette]()

    def share(style: Style) -> float:
        """Scenes show the solid styles already."""
        is_shown = style.name in scenes.SOLID_STYLE_ODDS and _scene_share(options) > 0
        return _SHOWN_BY_SCENES * style.share if is_shown else style.share

    smooth = in_turn([each for each in allowed if not each.has_marks] or allowed, rng, share)
    marked = in_turn([each for each in allowed if each.has_marks] or allowed, rng)
    dealer = random.Random(rng.random())
    marks, figures = _spaced(_MARKS_SHARE, dealer), _spaced(_FIGURE_SHARES[options.layout], dealer)
    kinds = _spaced(_scene_share(options), dealer)
    grower = scenes.Grower(options, dealer, used)

    def singles() -> Iterator[Candidate]:
        style, figure = next(marked if next(marks) else smooth), next(figures)
        palette = fresh_palette(rng, style, options, used)
        symmetry = seeding.random_symmetry(rng, options, figure=figure, marks=style.has_marks)
        turbulence = 0 if symmetry.pattern else look.new_turbulence(style, dealer)
        for _ in range(_NEW_PICTURES_PER_TILE):
            new = proposing.new_picture(
                rng, options, style, palette, symmetry, with_a_figure=figure
            )
            yield Candidate(new.genome.but(turbulence=turbulence), merit=new.merit)

    for _ in range(_ROUNDS * shortlist.missing):
        if not shortlist.missing:
            return
        stop_if_set(cancel)
        # A medium and a symmetry together may leave no room for parts.
        tries = _SCENES_PER_TILE if next(kinds) else 0
        if not any(shortlist.take_best(grower.scenes()) for _ in range(tries)):
            shortlist.take_best(singles())


def _interleaved(genomes: list[Genome]) -> list[Genome]:
    """A smooth network, marks and a scene by turns, so that no kind gathers in one corner."""
    singles = [each for each in genomes if not each.parts]
    smooth = [each for each in singles if not each.style.has_marks]
    marked = [each for each in singles if each.style.has_marks]
    turns = zip_longest(smooth, marked, [each for each in genomes if each.parts])
    return [each for turn in turns for each in turn if each is not None]


def first_generation(
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
) -> list[Genome]:
    """A varied grid of new pictures."""
    require_range("count", count, 1, MAX_COUNT)
    # On a first launch there is no kernel yet, and marks would take seconds to place.
    rng, shortlist = generator(seed), Shortlist(count, rough=True)
    add_new_pictures(shortlist, rng, options, cancel)
    shortlist.fill_up()
    rng.shuffle(shortlist.chosen)
    return _interleaved([candidate.genome for candidate in shortlist.chosen])
