"""What holds for a drawing of several loops or shapes, taken as a whole."""

import numpy as np
import pytest

import cppn
from cppn.model.outline import straight_loop

CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def outline_of(*polygons):
    return cppn.Outline(tuple(tuple(straight_loop(each)) for each in polygons))


@pytest.mark.parametrize("way", [1, -1])
def test_an_outlines_depth_is_the_same_whichever_way_its_loops_run(way):
    frame = outline_of(CORNERS, 0.8 * CORNERS[::way])
    assert frame.depth == pytest.approx(0.2)
    two_squares = outline_of(0.3 * CORNERS - 0.5, 0.3 * CORNERS[::way] + 0.5)
    assert two_squares.depth == pytest.approx(0.3)
