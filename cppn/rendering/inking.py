"""Which ink lies where, in a flat style. Inks are numbered as in `Genome.ink_stops`."""

from dataclasses import replace
from functools import reduce

import numpy as np

from cppn.errors import OptionError
from cppn.maths import Phasor, Value, if_less, maximum
from cppn.maths.colors import CLEAR, Color
from cppn.maths.graph import Graph
from cppn.model.genome import Genome
from cppn.rendering import picture
from cppn.rendering.compiler import lower_painter, lower_values
from cppn.rendering.tape import Tape
from cppn.styles import STYLES
from cppn.styles.kit import GROUND_INK, Flat, Subject

_POINT = 1e-6  # as the size of a pixel, this leaves no edge soft
_SOLID = Color(0.0, 0.0, 0.0)


def require_flat(genome: Genome, purpose: str) -> None:
    if not genome.style.flat:
        flat = ", ".join(name for name, style in STYLES.items() if style.flat)
        raise OptionError(
            f"{purpose} needs a flat style, and {genome.mode} is shaded. "
            f"The nearest is {genome.style.nearest_flat}, and --style takes any of these: {flat}"
        )


def ink_colors(genome: Genome) -> list[str]:
    return [genome.palette.colors[stop] for stop in genome.ink_stops]


def ink_name(genome: Genome, ink: int) -> str:
    return f"{f'Ink {ink}' if ink else 'Ground'} {ink_colors(genome)[ink]}"


def flat_at(genome: Genome, point: Phasor, pixel: Value = _POINT) -> tuple[Flat, Subject]:
    subject = picture.subject_of(genome, point, pixel)
    marks = picture.marks_of(genome, subject)
    assert isinstance(marks, Flat)
    return marks, subject


def translucent_inks(genome: Genome) -> list[int]:
    """The ink of each layer if they mix where they cross, and otherwise none."""
    graph = Graph()
    with np.errstate(all="ignore"):
        flat, _ = flat_at(genome, Phasor(graph.x, graph.y))
    return [layer.inks[0] for layer in flat.layers if flat.translucent]


def lower_labels(genome: Genome) -> Tape:
    """One value: the number of the ink on top, or for translucent inks, a bit for each layer."""

    def label(point: Phasor, *_: Value) -> list[Value]:
        flat, _subject = flat_at(genome, point)
        number: Value = float(GROUND_INK)
        for place, layer in enumerate(flat.layers):
            covered = number + 2**place if flat.translucent else layer.number
            number = if_less(0.5, layer.cover, covered, number)
        return [number]

    return lower_values(label, genome.frame)


def lower_cover(genome: Genome, ink: int) -> Tape:
    """A picture whose alpha is how much of each pixel this ink covers."""

    def painter(point: Phasor, pixel: Value, _: Value) -> Color:
        flat, subject = flat_at(genome, point, pixel)
        if not flat.translucent:
            alone = [_SOLID if number == ink else CLEAR for number in range(len(genome.ink_stops))]
            return picture.color_of(flat, replace(subject.inks, colors=alone))
        own = (layer.cover for layer in flat.layers if ink in (layer.inks[0], GROUND_INK))
        cover = reduce(maximum, own, 0.0)
        return _SOLID._replace(alpha=1 - cover if ink == GROUND_INK else cover)

    return lower_painter(painter, genome, alpha=True)
