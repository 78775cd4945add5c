"""All the strokes of a picture, pen by pen."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.styles.kit.exact import Points
from cppn.vectors.areas import coats_in, looks_over, shown_area
from cppn.vectors.outlines import Tracer
from cppn.vectors.plots.fills import FLATNESS, Fill, Shading, strokes_for
from cppn.vectors.plots.grid import Edges, Grid
from cppn.vectors.plots.levels import level_lines, without_lines
from cppn.vectors.plots.lines import Lines
from cppn.vectors.plots.marks import Marked
from cppn.vectors.plots.ordering import in_short_order
from cppn.vectors.plots.pens import Choice, chosen_pens
from cppn.vectors.survey import Survey

_ANGLES = (-45, 45, -15, 75, 15, -75, 0, 90)  # of each ink's hatch, from the strongest
_RECOAT = math.radians(70)  # from one coat of an ink to the next
_JOINED = 0.75  # in pen widths: the pen stays down over a gap that its line would close anyway


class Kit(NamedTuple):
    """What there is to draw with."""

    pen: float
    most_pens: int | None
    fill: Fill
    spacing: float
    paper: str
    colors: Sequence[str]
    """Of each ink. Those of the paper's colour are left bare."""


def _shares(inking: Inking, survey: Survey, coats: list[tuple[int, list[int]]]) -> list[float]:
    (seen,) = survey.at(inking.labels(), looks_over(survey)).round()
    shares = [0.0] * len(inking.colors)
    for ink, labels in coats:
        shares[ink] += float(np.isin(seen, labels).mean())
    return shares


def _shadings(choices: dict[int, Choice], kit: Kit) -> dict[int, Shading]:
    """From the strongest ink, which draws any edge that it shares."""
    inks = sorted(choices, key=lambda ink: -choices[ink].strength)
    return {
        ink: Shading(kit.pen, kit.fill, kit.spacing / choices[ink].tone, math.radians(angle))
        for ink, angle in zip(inks, cycle(_ANGLES), strict=False)
    }


def _on_page(lines: Lines, page: tuple[float, float]) -> Lines:
    x, y = lines.points.real, lines.points.imag
    return lines.where((x >= 0) & (x <= page[0]) & (y >= 0) & (y <= page[1]))


def strokes_by_pen(
    inking: Inking,
    survey: Survey,
    page: tuple[float, float],
    kit: Kit,
    progress: Callable[[float], None],
) -> dict[str, list[Points]]:
    """By each pen's colour, in the order of drawing: the faintest pen is first."""
    coats = [(GROUND_INK, [GROUND_INK]), *coats_in(inking)]
    choices = chosen_pens(kit.paper, kit.colors, _shares(inking, survey, coats), kit.most_pens)
    shadings, grid = _shadings(choices, kit), Grid(page, kit.pen)
    is_lined = MAIN_INK in choices  # lines that are left bare are gaps in a fill
    tracer = Tracer(without_lines(inking) if is_lined else inking, survey, False)
    progress(0.1)
    marked, edges = Marked(tracer, page, grid, shadings), Edges(grid)
    progress(0.25)
    drawn: dict[str, list[Points]] = defaultdict(list)

    def draw(lines: Lines) -> None:
        lines = _on_page(lines, page).simplified(FLATNESS * kit.pen)
        for ink, line in zip(lines.tags.tolist(), lines.apart(), strict=True):
            drawn[choices[ink].color].append(line)

    levels = level_lines(inking, survey) if is_lined else Lines.of([])
    levels = levels._replace(points=levels.points * (page[0] / survey.width))
    levels = marked.beneath(edges.claimed(levels))
    draw(levels.only(np.isin(levels.tags, list(choices))))
    for done, (ink, shading) in enumerate(shadings.items()):
        progress(0.3 + 0.35 * done / len(shadings))
        for coat, labels in enumerate(labels for own, labels in coats if own == ink):
            turned = shading._replace(angle=shading.angle + coat * _RECOAT)
            lines = strokes_for(shown_area(tracer, labels, page), turned, edges, survey.cancel)
            draw(marked.beneath(lines._replace(tags=np.full_like(lines.sizes, ink))))
    for lines in marked.strokes():
        draw(lines)

    def is_closed_up(end: complex, start: complex) -> bool:
        return abs(start - end) < _JOINED * kit.pen

    ordered: dict[str, list[Points]] = {}
    for color in sorted(drawn, key=lambda own: choices[kit.colors.index(own)].strength):
        progress(0.8 + 0.2 * len(ordered) / len(drawn))
        ordered[color] = in_short_order(drawn[color], is_closed_up, survey.cancel)
    return ordered
