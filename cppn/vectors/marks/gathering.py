"""The marks that some regions show of one body's plane."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from cppn.errors import OptionError
from cppn.model.twins import mapped
from cppn.model.view import half_size
from cppn.rendering.marks.marking import Marking
from cppn.rendering.marks.placement import marks_in
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import NO_MARKS, OPENS, Marks, joined
from cppn.vectors.marks.regions import Region, corner_of, repeat_of
from cppn.vectors.marks.shapes import is_folded, reach_of
from cppn.vectors.survey import BLEED

MOST_MARKS = 1_000_000
"""On one page, counting every copy and every repeat. Few programs can open more."""

_BULGE = 1.25  # a curved side can go a little further than its knots


def count_of(marks: Marks) -> int:
    return int(np.count_nonzero(marks.ends & OPENS))


def require_room(count: int) -> None:
    if count > MOST_MARKS:
        raise OptionError(
            f"a sheet of curves holds at most {MOST_MARKS:,} marks, and this would have at least "
            f"{count:,}. Show fewer repeats or copies, or export a PNG or a TIFF"
        )


def box_of(regions: Sequence[Region]) -> Box:
    """On the body's plane."""
    corners = [mapped(np.linalg.inv(r.to_page), r.box.grown(BLEED).corners) for r in regions]
    return Box.around(np.concatenate(corners))


def _shown_within(marks: Marks, box: Box) -> Marks:
    is_near = box.depth_of(marks.spine[:, 1]) > -_BULGE * reach_of(marks)
    return marks.only(is_near & ~is_folded(marks))


def _repeated(marking: Marking, box: Box) -> Marks:
    """Each piece belongs to the repeat that its middle is in, and is whole across the edge."""
    half = half_size(marking.genome.aspect)
    one = marks_in(marking, Box.centred(half).grown(0.01))
    one = one.only(repeat_of(one.spine[:, 1].astype(complex), half) == 0)
    if not one.size:
        return one
    first, *_, last = repeat_of(box.grown(_BULGE * reach_of(one).max()).corners, half)
    columns, rows = (range(int(part(first)), int(part(last)) + 1) for part in (np.real, np.imag))
    found, count = [], 0
    for column, row in product(columns, rows):
        step = corner_of(np.array(complex(column, row)), half)
        found.append(_shown_within(one._replace(spine=one.spine.astype(complex) + step), box))
        require_room(count := count + count_of(found[-1]))
    marks = joined(found)
    return marks.only(np.argsort(-marks.depth, kind="stable"))


def gathered(marking: Marking, box: Box) -> Marks:
    """The foremost first."""
    if (box := box.within(marking.bounds)).is_empty:
        return NO_MARKS
    if marking.genome.symmetry.pattern:
        return _repeated(marking, box)
    return _shown_within(marks_in(marking, box), box)


def shown_in(marks: Marks, region: Region) -> Marks:
    stretch = np.linalg.norm(region.to_page[:2, :2], 2)
    depth = region.box.grown(BLEED).depth_of(mapped(region.to_page, marks.spine[:, 1]))
    return marks.only(depth > -_BULGE * stretch * reach_of(marks))
