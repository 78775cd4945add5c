import gc
import weakref

from cppn.maths import sin, slope
from cppn.model.view import View
from cppn.rendering.compiler import lower_values


def test_a_graph_goes_as_soon_as_it_is_lowered():
    graphs = []

    def values(point, pixel, time):
        graphs.append(weakref.ref(pixel.graph))
        return [slope(sin(point.real * point.imag)).real]

    gc.disable()
    try:
        assert lower_values(values, View()).steps and graphs[0]() is None
    finally:
        gc.enable()
