"""With no kernel, or a faulty one, pictures are still right."""

import threading

import numpy as np
import pytest

import cppn
from cppn.maths.graph import Graph
from cppn.maths.ops import Op
from cppn.rendering import engine, running, self_check, smoothing
from cppn.rendering.abi import COPY_REALS, COPY_WHOLES
from cppn.rendering.composite import Composite
from cppn.rendering.engine import Engine, SlowRendererWarning
from cppn.rendering.machine_code import Kernel
from support import EXAMPLES, MODES, agreement, python, showing


@pytest.fixture
def fresh(monkeypatch):
    engine.ENGINE.wait()

    def install():
        made = Engine()
        for module in (running, smoothing):
            monkeypatch.setattr(module, "ENGINE", made)
        return made

    return install


def test_numpy_draws_every_style_and_function_as_the_kernel_does(fresh, first_grid):
    genomes = [*first_grid, *(showing(*each, MODES[i % 4]) for i, each in enumerate(EXAMPLES))]
    ways = [{}, {"samples": 2, "alpha": True}]
    expected = [cppn.render(genome, 50, 38, **way) for genome in genomes for way in ways]
    fresh().is_compiling_apart = True
    found = [cppn.render(genome, 50, 38, **way) for genome in genomes for way in ways]
    assert min(map(agreement, found, expected)) > 0.98


def test_a_kernel_that_cannot_be_built_is_reported_once_and_work_goes_on(fresh, monkeypatch):
    def fail():
        raise ImportError("no numba here")

    monkeypatch.setattr(engine, "stored_code", lambda: None)
    made = fresh()
    with pytest.warns(SlowRendererWarning, match="no numba here"):
        assert made.wait(fail) is None
    (child,) = cppn.breed(cppn.first_generation(2, seed=1), 1, seed=1)
    assert cppn.render(child, 20, 20, None).std() > 5 and "slow" in made.problem


@pytest.mark.parametrize("lanes", [slice(None), slice(3, None, 16)])
def test_a_kernel_that_draws_wrongly_is_not_used(fresh, monkeypatch, lanes):
    def faulty(kernel, tape, raster, top, count, out, places, run=Kernel.run):
        run(kernel, tape, raster, top, count, out, places)
        out.reshape(-1)[lanes] = 0

    monkeypatch.setattr(Kernel, "run", faulty)
    with pytest.warns(SlowRendererWarning, match="wrong pictures"):
        assert fresh().wait() is None
    assert np.array_equal(
        cppn.render(cppn.Genome((), ("bias",), "gray"), 8, 8), np.full((8, 8, 3), 255)
    )


def forgetting(name, value):
    def fault(scene):
        field, names = ("wholes", COPY_WHOLES) if name in COPY_WHOLES else ("reals", COPY_REALS)
        numbers = getattr(scene, field).copy()
        numbers[:, names.index(name)] = value
        return scene._replace(**{field: numbers})

    return fault


COMPOSITOR_FAULTS = {
    **{name: forgetting(name, 0) for name in (*COPY_WHOLES, *COPY_REALS)},
    "opaque": forgetting("opacity", 1),
    "tapes": lambda scene: scene._replace(tapes=scene.tapes[::-1]),
    "boxes": lambda scene: scene._replace(boxes=scene.boxes + 9),
}


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("fault", COMPOSITOR_FAULTS)
def test_a_faulty_compositor_is_noticed(monkeypatch, fault, is_listed):
    def faulty(kernel, tape, raster, top, count, out, places, run=Kernel.run):
        if isinstance(tape, Composite) and is_listed == (places is not None):
            tape = COMPOSITOR_FAULTS[fault](tape)
        run(kernel, tape, raster, top, count, out, places)

    kernel = engine.ENGINE.wait()
    assert self_check.is_sound(kernel)
    monkeypatch.setattr(Kernel, "run", faulty)
    assert not self_check.is_sound(kernel)


def test_the_check_runs_every_kind_of_step():
    graph = Graph()
    steps = graph.needed_for(self_check._every_step(graph.x, graph.y))
    assert {step.op for step in steps} == set(Op) - {Op.MARKS, Op.DISTANCE}
    assert self_check._reading_marks(engine.ENGINE.wait()).markings
    assert self_check._finding_distances().outlines


def test_no_one_waits_while_it_is_compiled_apart(fresh, monkeypatch, picture):
    code, release, done = engine.stored_code(), threading.Event(), threading.Event()
    monkeypatch.setattr(engine, "stored_code", lambda: None)
    monkeypatch.setattr(engine, "compile_apart", lambda: release.wait() and code)
    made = fresh()
    made.start(done.set)
    early = cppn.render(picture, 30, 30)
    assert made.kernel() is None
    release.set()
    assert done.wait(60) and made.kernel() and agreement(early, cppn.render(picture, 30, 30)) > 0.99


def test_quitting_while_it_is_compiled_is_no_failure(tmp_path):
    code = """
import atexit, threading
done = threading.Event()
atexit.register(done.wait)  # it runs last, when the compiler has been stopped
import multiprocessing, time
from cppn.rendering.engine import ENGINE
ENGINE.start(done.set)
while not multiprocessing.active_children():
    time.sleep(0.01)"""
    assert python(code, CPPN_CACHE_DIR=str(tmp_path)).stderr == ""
