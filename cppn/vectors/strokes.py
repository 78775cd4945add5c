"""The lines of a picture as single strokes, in an order that keeps a pen's travel short."""

from collections.abc import Iterator
from itertools import chain

import contourpy
import numpy as np
from scipy.spatial import KDTree

from cppn.rendering import Pixels
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.readings import OUTLINE_MARGIN
from cppn.vectors.curves import Points, fit_curves
from cppn.vectors.survey import BLEED, Survey

_TOLERANCE = 0.3  # in cells
_MOST_LEVELS = 150  # on either side of the middle one
_LEVELS_SEEN_EVERY = 97  # cells
_ON_ITS_LEVEL = 0.2  # any further, and it is no contour but a jump in the field
_ON_ITS_OUTLINE = 0.5  # likewise, where one copy gives way to another
_FEWEST_POINTS = 6
_JOINED = 2.0  # in cells: the pen stays down over a gap that is no wider
_ENTRY_EVERY = 40  # points of a ring


def _runs(line: Points, kept: Pixels) -> Iterator[Points]:
    edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
    for start, end in edges.reshape(-1, 2):
        if end - start >= _FEWEST_POINTS:
            yield line[start:end]


def _lines(inking: Inking, survey: Survey) -> Iterator[Points]:
    tape = inking.strokes()
    level, figure = survey.planes(tape)
    figure -= OUTLINE_MARGIN
    inside = level[figure > 0][::_LEVELS_SEEN_EVERY]
    low, middle, high = np.percentile(inside, (0, 50, 100)).round() if len(inside) else (0, 0, 0)
    wholes = np.arange(
        max(low - 1, middle - _MOST_LEVELS), min(high + 1, middle + _MOST_LEVELS) + 1
    )
    contours = contourpy.contour_generator(z=level, line_type="Separate")
    found = ((whole, each) for whole in wholes for each in contours.lines(whole))
    outline = contourpy.contour_generator(z=figure, line_type="Separate").lines(0)
    for whole, each in chain(found, ((None, each) for each in outline)):
        line = np.asarray(each).view(complex).ravel()
        across, down = line.real - BLEED + 0.5, line.imag - BLEED + 0.5
        kept = (across >= 0) & (across <= survey.width) & (down >= 0) & (down <= survey.height)
        if len(line) >= _FEWEST_POINTS:
            there, within = survey.at(tape, line)
            if whole is not None:
                kept &= (np.abs(there - whole) < _ON_ITS_LEVEL) & (within > OUTLINE_MARGIN)
            elif len(inking.scene) > 1:
                kept &= np.abs(within - OUTLINE_MARGIN) < _ON_ITS_OUTLINE
        yield from _runs(survey.on_page(line), kept)


def _entered_at(line: Points, place: int) -> Points:
    if line[0] == line[-1]:
        return np.concatenate([line[place:-1], line[: place + 1]])
    return line[::-1] if place else line


def in_short_order(lines: list[Points]) -> list[Points]:
    """The nearest line is always next. It is entered at either end, or anywhere on a ring."""
    entries = np.array(
        [
            (number, place)
            for number, line in enumerate(lines)
            for place in (
                range(0, len(line) - 1, _ENTRY_EVERY) if line[0] == line[-1] else (0, len(line) - 1)
            )
        ]
    ).reshape(-1, 2)
    tree = KDTree(
        np.array([lines[number][place] for number, place in entries], complex)
        .view(float)
        .reshape(-1, 2)
    )
    is_done, pen = np.zeros(len(lines), bool), 0j
    strokes: list[list[Points]] = []
    for _ in lines:
        count, waiting = 4, entries[:0]
        while not len(waiting):
            count *= 4
            near = entries[
                np.atleast_1d(tree.query((pen.real, pen.imag), min(count, len(entries)))[1])
            ]
            waiting = near[~is_done[near[:, 0]]]
        number, place = waiting[0]
        is_done[number], line = True, _entered_at(lines[number], place)
        if not strokes or abs(line[0] - pen) > _JOINED:
            strokes.append([])
        strokes[-1].append(line)
        pen = line[-1]
    return [np.concatenate(parts) for parts in strokes]


def strokes(inking: Inking, survey: Survey) -> list[Points]:
    lines = in_short_order(list(_lines(inking, survey)))
    return fit_curves(lines, np.full(sum(map(len, lines)), _TOLERANCE), survey.cancel)
