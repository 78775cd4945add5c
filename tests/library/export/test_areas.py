import numpy as np
import pytest
import shapely

from cppn.maths.polygons import offset
from cppn.rendering import Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.vectors.areas import MarksAndAll, area_within, coats_in, shown_area
from cppn.vectors.outlines import Tracer
from cppn.vectors.survey import Survey
from support import arranged


def test_each_inks_area_is_where_that_ink_shows():
    genome, raster = arranged("ring", layout="full"), Raster(120, 80)
    tracer = Tracer(MarksAndAll(genome), Survey(raster, None, most_cells=1e6), False)
    inks = coats_in(tracer.inking)
    areas = {ink: shown_area(tracer, labels, (240, 160)) for ink, labels in inks}
    labels = draw_rows(Inking(genome).labels(), raster._replace(samples=1), 0, 80)
    labels = np.rint(labels).reshape(80, 120)
    y, x = 2 * np.mgrid[:80, :120] + 1
    assert len(areas) > 1 and set(areas) >= set(np.unique(labels)) - {0}
    for ink, area in areas.items():
        assert area.is_valid and shapely.box(0, 0, 240, 160).covers(area)
        assert (shapely.contains_xy(area, x, y) == (labels == ink)).mean() > 0.998


def test_an_island_in_a_hole_keeps_its_own_hole():
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])
    area = area_within([square[::-1], 4 * square, 2 * square, 3 * square[::-1]])
    assert area.area == pytest.approx(64 - 36 + 16 - 4)


def test_a_mitre_that_crosses_itself_is_mended():
    """Two of its points all but agree, and shapely's own buffer of it is not valid."""
    sliver = shapely.Polygon([
        (282.14246675375796, 270.5781870607267), (280.76928088684025, 271.43805342041463),
        (282.6773895100694, 271.41225540882147), (282.6773895100693, 271.4122554088215),
        (285.2428160507569, 271.3775703270436),
    ])  # fmt: skip
    grown = offset(sliver, 0.27093333333333336, join_style="mitre", mitre_limit=8)
    assert grown.is_valid and grown.covers(sliver)
