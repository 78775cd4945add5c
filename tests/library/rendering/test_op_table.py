"""The table alone says what an op is."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import cppn
from cppn.maths import floor, sin
from cppn.maths.graph import Graph
from cppn.maths.ops import Family, Op
from cppn.maths.table import TABLE, fused
from cppn.model.color import DEFAULT_PALETTE
from cppn.model.view import View
from cppn.rendering import stand_in
from cppn.rendering.abi import Output
from cppn.rendering.engine import ENGINE
from cppn.rendering.raster import Raster
from cppn.rendering.tape import assemble
from support import python

FUSED = (Family.FORMULA, Family.PHASOR)
ARITHMETIC = [op for op in TABLE if op not in (Op.MARKS, Op.DISTANCE)]
SIDE = 24

COMPILE_APART = """
from cppn.rendering import engine
assert engine.compile_apart() == engine.stored_code() and "numba" not in sys.modules
"""

EVERY_OP = """
import hashlib
from cppn import View
from cppn.maths.graph import Graph
from cppn.maths.ops import Op
from cppn.rendering import Raster, self_check, source, stand_in
from cppn.rendering.abi import Output
from cppn.rendering.engine import ENGINE
from cppn.rendering.tape import assemble

def traced(graph):
    return graph, self_check._every_step(graph.x, graph.y)

print(Op.LOGISTIC.value)
print(hashlib.sha256(str(source.statements(*traced(Graph(fuse=False)))).encode()).hexdigest())
tape, raster = assemble(*traced(Graph()), Output.SIGNALS, View()), Raster(30, 20)
for run in (ENGINE.wait().run, stand_in.run):
    run(tape, raster, 0, 600, out := tape.empty(raster, 600), None)
    print(hashlib.sha256(out).hexdigest())
"""


def test_every_op_has_a_row():
    assert set(TABLE) == set(Op)


@pytest.mark.parametrize("op", [op for op in ARITHMETIC if TABLE[op].family not in FUSED])
def test_a_plain_op_has_glsl_for_its_operands_and_a_rate_for_each(op):
    row, x = TABLE[op], Graph().x
    assert set(re.findall(r"{(\d)}", row.glsl)) == {str(index) for index in range(row.singles)}
    assert row.is_flat or len(row.rates(x, x, *[x] * row.singles)) == 1 + row.singles


@pytest.mark.parametrize("terms", range(1, 7))
@pytest.mark.parametrize("op", ARITHMETIC)
def test_the_kernel_computes_each_row_from_a_sum_of_any_length(op, terms):
    row, graph = TABLE[op], Graph()
    waves = [sin(graph.x * (n + 1) + graph.y * (2 - n)) for n in range(8)]
    sums = [0.6 + sum(waves[:terms]) * 0.09, 0.1 + sum(waves[:terms]) * -0.2][: row.sums]
    operands = [*sums, *(0.5 + 0.3 * wave for wave in waves[: row.singles])]
    if op is Op.NOISE:  # of whole numbers
        operands = [sum(floor(5 * wave) for wave in waves[:terms]), floor(9 * waves[-1])]
    if row.parameters is None:
        values = DEFAULT_PALETTE.curve.lab_at(*operands)
    elif row.family in FUSED:
        values = fused(op, operands, (3, 0.5)[: row.parameters])
    else:
        values = [graph.apply(op, *operands)]
    # A later step reads the wrong numbers unless this one took just its own.
    tape = assemble(graph, [abs(each - 2) for each in values], Output.SIGNALS, View())
    raster, found = Raster(SIDE, SIDE), []
    for run in (ENGINE.wait().run, stand_in.run):
        found.append(tape.empty(raster, SIDE * SIDE))
        run(tape, raster, 0, SIDE * SIDE, found[-1], None)
    assert np.isclose(*found, rtol=1e-3, atol=1e-4).mean() > 0.99


def test_a_kernel_compiled_apart_is_kept_and_the_order_of_its_ops_changes_nothing(tmp_path):
    """Both at once, since a compilation is the dearest thing in the suite."""
    package = shutil.copytree(Path(cppn.__file__).parent, tmp_path / "cppn")
    text = (package / "maths" / "ops.py").read_text(encoding="utf-8")
    before, after = (
        "".join(f"    {op.name} = auto()\n" for op in ops) for ops in (Op, reversed(Op))
    )
    (package / "maths" / "ops.py").write_text(text.replace(before, after), encoding="utf-8")
    first_in_path = f"import sys; sys.path.insert(0, {str(tmp_path)!r})"
    usual = python(EVERY_OP).stdout.split()
    run = python(first_in_path + COMPILE_APART + EVERY_OP, CPPN_CACHE_DIR=str(tmp_path))
    assert run.returncode == 0, run.stderr
    reordered = run.stdout.split()
    assert len(usual) == 4 and usual[0] != reordered[0] and usual[1:] == reordered[1:]
