import pytest

from cppn.model.view import half_size
from cppn.rendering import Raster
from cppn.rendering.marks.placement import marks_in
from cppn.rendering.marks.roughing import roughed_in
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn.styles.kit.exact import Box
from support import plain


@pytest.mark.parametrize("symmetry", ["none", "mirror", "6-fold", "p4"])
def test_a_first_look_has_fewer_marks_and_fills_the_frame_as_well(symmetry):
    genome = plain("mosaic", symmetry=symmetry)
    tapes = lower(genome), roughed_in(lower(genome), genome.aspect)
    wider = Box.centred(1.2 * half_size(genome.aspect))
    true, rough = (len(marks_in(tape.markings[0], wider).depth) for tape in tapes)
    assert 0 < rough < 0.4 * true
    true, rough = (
        draw(tape, Raster(80, 80, 2)).reshape(4, 20, 4, 20, 3).mean(axis=(1, 3)) for tape in tapes
    )
    assert abs(true - rough).max() < 30
