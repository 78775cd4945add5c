"""From coloured marks to what a file holds."""

import numpy as np

from cppn.formats.artwork import OPAQUE, Drawing
from cppn.formats.paths import Paths
from cppn.styles.kit.exact import Wholes
from cppn.styles.kit.marks import Marks, joined
from cppn.vectors.marks.crossings import wrongly_hidden
from cppn.vectors.marks.painting import Colors
from cppn.vectors.marks.shapes import outlines_of
from cppn.vectors.marks.traps import traps_of

IN_ORDER = 1 << 16
"""In place of an ink, as the layer of marks that overlap. It lies above the others."""
UNPAINTED = -1
"""In place of an ink, for a mark that looks the same as what it lies on."""


def _codes(colors: Colors) -> Wholes:
    return np.ascontiguousarray(colors).view(np.uint32).ravel().astype(int)


def _reach(paths: Paths) -> int:
    ends, handles = np.abs(paths.points[:, 2]), np.abs(paths.points[:, :2]).max(axis=1)
    return int((ends + handles).max(initial=0)) + 1


def in_order(marks: Marks, colors: Colors, scale: float) -> Drawing:
    """Of marks that overlap. One that is partly clear still hides all beneath it, by a mask."""
    paths, firsts = outlines_of(marks, _codes(colors))
    paths, colors = paths.scaled(0j, scale), colors[firsts]
    alpha, mask, reach = colors[:, 3], None, _reach(paths)
    if (alpha < OPAQUE).any():
        greys = np.column_stack([alpha, alpha, alpha, np.full_like(alpha, OPAQUE)])
        mask = Drawing(paths.only(paths.path >= np.argmax(alpha < OPAQUE)), greys, reach)
        colors = colors | np.array([0, 0, 0, OPAQUE], np.uint8)
    return Drawing(paths.only(alpha[paths.path] > 0), colors, reach, mask)


def side_by_side(
    marks: Marks, colors: Colors, layers: Wholes, scale: float, trap: float
) -> dict[int, Drawing]:
    """Of marks that keep apart: a drawing for each of their layers, to be painted in order.

    All of one colour are one path, so that no renderer leaves a seam between them.
    """
    keys, firsts, ranks = np.unique(
        layers << 32 | _codes(colors), return_index=True, return_inverse=True
    )
    is_opaque, is_painted = colors[:, 3] == OPAQUE, layers != UNPAINTED
    again, (trapped,) = wrongly_hidden(marks, ranks) & is_opaque, np.nonzero(is_opaque & is_painted)
    slivers, owners = traps_of(marks.only(trapped), ranks[trapped], trap)
    ranks = np.append(ranks[is_painted], ranks[trapped[owners]])
    paths, pieces = outlines_of(joined([marks.only(is_painted), slivers]), ranks)
    paths = paths.regrouped(ranks[pieces]).scaled(0j, scale)
    layers, reach = (keys >> 32)[paths.path], _reach(paths)
    drawings = {
        layer: Drawing(paths.only(layers == layer), colors[firsts], reach)
        for layer in np.unique(layers).tolist()
    }
    if again.any():
        drawings[IN_ORDER] = in_order(marks.only(again), colors[again], scale)
    return drawings
