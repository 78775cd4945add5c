"""Readings of a sketch: its shapes with new patterns, in many styles, from faithful to loose."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from operator import itemgetter
from threading import Event

from cppn.errors import require_range, stop_if_set
from cppn.evolution import styling
from cppn.evolution.chance import generator, in_turn
from cppn.evolution.children.parents import conformed
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.files import PathLike
from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.sketching.drawings import DrawingDresser
from cppn.sketching.figures import FigureDresser
from cppn.sketching.photos import PhotoDresser, Report
from cppn.sketching.reading import read_sketch
from cppn.sketching.sketch import Sketch
from cppn.styles.kit import Style

_FITTING_SHARE = 0.7  # of a photo's time
_LEAST_CHROMA = 0.1  # of a shape that is in a colour, and not merely in a pen's ink


def _styles(
    rng: random.Random, options: Options, shows: Callable[[Style], bool]
) -> Iterator[Style]:
    """Those that fill a shape lead, and so take the most faithful readings."""
    allowed = styling.styles_allowed(options)
    allowed = [each for each in allowed if shows(each)] or allowed
    turns = in_turn(allowed, rng)
    while True:
        batch = list(islice(turns, len(allowed)))
        marked = [each for each in batch if each.has_marks]
        solid = [each for each in batch if each.clarity == 2 and not each.has_marks]
        airy = [each for each in batch if each.clarity < 2 and not each.has_marks]
        airy.sort(key=lambda style: -style.clarity)
        yield from solid
        yield from filter(None, chain.from_iterable(zip_longest(marked, airy)))


def _is_coloured(sketch: Sketch) -> bool:
    ((_, *hue),) = srgb_to_lab(hex_to_srgb([sketch.shapes[0].color]))
    return abs(complex(*hue)) > _LEAST_CHROMA


def _of_a_photo(
    sketch: Sketch, count: int, options: Options, rng: random.Random, report: Report
) -> list[Genome]:
    dresser = PhotoDresser(sketch, options, rng, lambda done: report(_FITTING_SHARE * done))
    styles, readings = _styles(rng, options, dresser.shows), []
    for index in range(count):
        readings.append(dresser.reading(next(styles), index / count))
        report(_FITTING_SHARE + (1 - _FITTING_SHARE) * (index + 1) / count)
    return [genome for _, genome in sorted(readings, key=itemgetter(0))]


def _of_a_drawing(
    sketch: Sketch, count: int, options: Options, rng: random.Random, report: Report
) -> list[Genome]:
    is_one_shape = len(sketch.shapes) == 1 and sketch.kind == "figure"
    dresser: FigureDresser | DrawingDresser
    if is_one_shape and options.layout in ("any", "figure"):
        dresser = FigureDresser(sketch.shapes[0].outline, sketch.aspect, options, rng)
    else:
        dresser = DrawingDresser(sketch, options, rng)
    styles, readings = _styles(rng, options, dresser.shows), []
    is_free = options.layout == "any" and options.style == "any" and options.symmetry == "any"
    if isinstance(dresser, FigureDresser) and is_free and _is_coloured(sketch):
        readings.append(DrawingDresser(sketch, options, rng).reading(styling.OFFERED[0], 0))
    for index in range(len(readings), count):
        readings.append(dresser.reading(next(styles), index / count))
        report((index + 1) / count)
    return readings


def from_sketch(
    sketch: PathLike | bytes | Sketch,
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    progress: Callable[[float], None] | None = None,
    cancel: Event | None = None,
) -> list[Genome]:
    """Pictures of a drawing or a photo, at its own shape, from the most faithful to the loosest."""
    require_range("count", count, 1, MAX_COUNT)

    def report(done: float) -> None:
        stop_if_set(cancel)
        if progress:
            progress(done)

    rng, options = generator(seed), replace(options.unfocused(), change="both")
    sketch = sketch if isinstance(sketch, Sketch) else read_sketch(sketch)
    read = _of_a_photo if sketch.kind == "photo" else _of_a_drawing
    return [conformed(each, options, rng) for each in read(sketch, count, options, rng, report)]
