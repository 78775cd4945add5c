import math

import numpy as np
import pytest

from cppn import FUNCTIONS, GenomeError, Node
from support import EXAMPLES

REAL_VALUES = [
    ("sin", 1000, math.sin(1000)),
    ("cos", 2, math.cos(2)),
    ("tanh", 0.5, math.tanh(0.5)),
    ("tan", math.pi / 2, 10_000),
    ("tan", math.inf, 0),
    ("tan", 1, math.tan(1)),
    ("bipolar_sigmoid", -1000, -1),
    ("bipolar_sigmoid", 1, (1 - math.exp(-1)) / (1 + math.exp(-1))),
    ("gaussian", 0, 1),
    ("gaussian", 2, math.exp(-4)),
    ("ramp", -0.25, -0.5),
    ("step", -0.5, -1),
    ("step", -1.5, 1),
    ("step", -1e-20, -1),
    ("step", 0, 1),
    ("spike", 0.25, 0.5),
    ("spike", -0.25, 0.5),
    ("spike", 1, -1),
    ("inverse", 4, -4),
    ("identity", -3, -3),
    ("abs", -3, 3),
    ("bipolar_gaussian", 1, 2 / math.e - 1),
]
POINTS = np.array([-2 - 2.5j, 1 - 1.5j, 0, 1 + 1j, -3 + 2j])


@pytest.mark.parametrize(("name", "t", "value"), REAL_VALUES)
def test_real_values(name, t, value):
    assert FUNCTIONS[name](np.array([t, complex(t, 5)])) == pytest.approx([value, value])


@pytest.mark.parametrize(
    ("centered", "degrees"), [(False, [120, 240, 0, 0, 120]), (True, [180, 300, 60, 60, 180])]
)
def test_discrete_mvn(centered, degrees):
    expected = np.exp(1j * np.radians(degrees))
    assert FUNCTIONS["mvn"](POINTS, k=3, centered=centered) == pytest.approx(expected)


def test_other_phasors():
    cdbp = [
        -0.6245 - 0.780625j,
        0.554393 - 0.831589j,
        0,
        0.706607 + 0.706607j,
        -0.83182 + 0.554546j,
    ]
    assert FUNCTIONS["cdbp"](POINTS) == pytest.approx(cdbp, abs=2e-6)
    assert FUNCTIONS["mvn"]([0, 3 + 4j]) == pytest.approx([1, 0.6 + 0.8j])
    assert FUNCTIONS["harmonic"]([2j], n=3) == pytest.approx([-2j])
    assert FUNCTIONS["twist"]([2], rate=math.pi / 4) == pytest.approx([2j])


def test_the_examples_cover_every_function():
    assert {name for name, _ in EXAMPLES} == set(FUNCTIONS)


@pytest.mark.parametrize(
    ("fn", "parameters"),
    [
        ("mvn", {"k": 1}),
        ("mvn", {"k": 65}),
        ("mvn", {"k": 2.5}),
        ("mvn", {"k": True}),
        ("mvn", {"centered": 1}),
        ("cdbp", {"r": 0}),
        ("cdbp", {"c": -1}),
        ("harmonic", {}),
        ("harmonic", {"n": 33}),
        ("twist", {"rate": math.nan}),
        ("sin", {"k": 3}),
    ],
)
def test_bad_parameters_name_the_node(fn, parameters):
    with pytest.raises(GenomeError, match="'culprit'"):
        Node("culprit", fn, **parameters)
