import shutil
import sys
from types import SimpleNamespace

import cppn
from cppn.rendering import machine_code
from cppn.rendering.engine import ENGINE, Engine
from support import python

DRAW = """
import sys, cppn
print(cppn.render(cppn.Genome((), ("x",), "gray"), 2, 1).sum(), "numba" in sys.modules)
"""


def test_later_runs_draw_without_numba():
    ENGINE.wait()
    assert python(DRAW).stdout.split() == ["1530", "False"]


def test_nowhere_to_cache_is_no_failure(tmp_path, monkeypatch):
    ENGINE.wait()
    code = machine_code.stored_code()
    compiler = SimpleNamespace(build=lambda _: code)
    monkeypatch.setitem(sys.modules, "cppn.rendering.kernel.building", compiler)
    (tmp_path / "file").touch()
    monkeypatch.setenv("CPPN_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert Engine().wait() is not None and machine_code.stored_code() is None


def test_a_damaged_cache_is_not_loaded(tmp_path):
    (tmp_path / "kernel.bin").write_bytes(bytes(5000))
    assert machine_code._read(tmp_path / "kernel.bin") is None


def test_an_edit_to_any_kernel_source_changes_the_cache_name(tmp_path, monkeypatch):
    sources = machine_code._sources()
    assert {"lanes.py", "shapes.py", "coloring.py", "abi.py", "colors.py"} <= {
        path.name for path in sources
    }
    copies = [shutil.copy(path, tmp_path / str(index)) for index, path in enumerate(sources)]
    monkeypatch.setattr(machine_code, "_sources", lambda: copies)
    names = {machine_code._cache_path("cpu"), machine_code._cache_path("another cpu")}
    for copy in copies:
        copy.write_bytes(copy.read_bytes() + b"#")
        names.add(machine_code._cache_path("cpu"))
    assert len(names) == len(copies) + 2


def test_no_size_depth_or_style_compiles_again():
    ENGINE.wait()
    code = """
import sys, cppn
for index, genome in enumerate(cppn.first_generation(20, seed=1)):
    cppn.render(genome, 7, 1 + index, 1 + index % 3, depth=(8, 16)[index % 2], alpha=index > 9)
print("numba" in sys.modules)"""
    assert python(code).stdout == "False\n"


def test_overflow_is_black_not_garbage():
    nodes = [cppn.Node(f"n{i}", "abs", {f"n{i - 1}" if i else "d": 1e30}) for i in range(3)]
    genome = cppn.Genome((*nodes, cppn.Node("nan", "sin", {"n2": 1})), ("nan",), "gray")
    assert not cppn.render(genome, 4, 4).any()
