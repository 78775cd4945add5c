"""Genomes and measures that the tests and the benchmarks share."""

import os
import random
import shlex
import subprocess
import sys
from contextlib import contextmanager
from functools import cache, reduce
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

import cppn
import drawings
from cppn import FUNCTIONS, STYLES, Genome, Node, View, palettes
from cppn.cli import commands
from cppn.evolution.drafting.draft import Draft
from cppn.export import Print, export_picture
from cppn.model.form import Figure, Level, Patch, Pull
from cppn.model.mixes import summed
from cppn.model.symmetry import Symmetry
from cppn.motion import Frame
from cppn.rendering import Raster
from cppn.rendering.reference import render_reference
from cppn.rendering.renderer import draw

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = FIXTURES / "release-0.1"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not in a user's clone")
ON_WINDOWS = sys.platform == "win32"
moves_an_open_file = pytest.mark.skipif(ON_WINDOWS, reason="Windows keeps an open file in place")
needs_permissions = pytest.mark.skipif(ON_WINDOWS, reason="Windows has no POSIX permissions")

MODES = [name for name, style in STYLES.items() if style.direct]
FORMULAS = [name for name, style in STYLES.items() if not style.has_marks]
"""The styles that a shader, or C, can spell out."""
PAINTED = [STYLES[name] for name in FORMULAS if name not in MODES]
"""Those of them that breeding chooses."""

EXAMPLES = [
    *((name, dict(function.example)) for name, function in FUNCTIONS.items()),
    ("mvn", {}),
    ("mvn", {"k": 8, "centered": True}),
    ("cdbp", {}),
    ("cdbp", {"r": 2, "c": 0.4}),
    ("harmonic", {"n": 1}),
    ("harmonic", {"n": 7}),
    ("harmonic", {"n": 32}),
    ("twist", {"rate": -2.5}),
]


def covering(**axes):
    """Parameters in which every value of each axis comes up, with no need for every pairing."""
    count = max(map(len, axes.values()))
    columns = (islice(cycle(values), count) for values in axes.values())
    return pytest.mark.parametrize(tuple(axes), list(zip(*columns, strict=True)))


def showing(fn, parameters, mode="rgb"):
    """A small genome whose picture is plainly this one function's."""
    nodes = (
        Node("f", fn, {"x": 2.3, "y": 0.7 + 1.9j, "bias": 0.11 - 0.2j}, **parameters),
        Node("other", "sin", {"f": 0.4 - 1.3j, "d": 1}),
    )
    return Genome(nodes, ("f", "other", "y")[: len(STYLES[mode].outputs)], mode)


def synthetic(size, seed, mode="rgb", phasors=0.15):
    """A random network of exactly `size` live nodes, scaled so that its picture is not noise."""
    rng = random.Random(f"{size} {seed} {mode} {phasors}")
    draft = Draft(Genome((), ("x",), "gray"), cppn.Options(), rng)
    kinds = {kind: [n for n, f in FUNCTIONS.items() if f.phasor == kind] for kind in (False, True)}
    names, unread, outputs = ["x", "y", "d"], [], len(STYLES[mode].outputs)
    for left in range(size, 0, -1):
        fn = "tanh" if left <= outputs else draft.function(kinds[rng.random() < phasors])
        taken = len(unread) if left == outputs else int(len(unread) > 3)
        sources = {*unread[:taken], rng.choice(names), rng.choice(names[:3])}
        units = [draft.unit(name, phasor=FUNCTIONS[fn].phasor) for name in sorted(sources)]
        names.append(draft.grow(fn, summed(*units), 0.6))
        unread = [name for name in unread if name not in sources] + names[-1:]
    return Genome(tuple(draft.nodes.values()), names[-outputs:], mode, palettes.random_palette(rng))


@st.composite
def odd_genomes(draw):
    """Any valid genome: empty, dead, overflowing, or with inputs as outputs."""
    number = st.one_of(st.floats(-4, 4), st.floats(-1.7e308, 1.7e308), st.sampled_from([0, 1, -1]))
    names, nodes = ["x", "y", "d", "bias"], []
    for index in range(draw(st.integers(0, 7))):
        fn, parameters = draw(st.sampled_from(EXAMPLES))
        weights = st.dictionaries(st.sampled_from(names), st.builds(complex, number, number))
        nodes.append(Node(f"n{index} é*/", fn, draw(weights), **parameters))
        names.append(nodes[-1].id)
    mode = draw(st.sampled_from([*MODES * 4, *STYLES]))
    outputs = tuple(draw(st.sampled_from(names[::-1])) for _ in range(len(STYLES[mode].outputs)))
    zoom = st.one_of(st.floats(0.1, 10), st.floats(5e-324, 1.7e308))
    view = draw(st.one_of(st.just(View()), st.builds(View, number, number, zoom, number)))
    size, share, level = st.floats(1e-6, 1e6), st.floats(0, 1), st.builds(Level, number, number)
    figures = st.builds(
        Figure, st.sampled_from(names), level, number, number, size, size, share, share
    )
    extras = {
        "levels": st.lists(level, max_size=3),
        "figure": figures,
        "pulls": st.lists(st.builds(Pull, *[number] * 5, size), max_size=2),
        "patches": st.lists(
            st.builds(Patch, number, number, size, size, number, number, st.booleans()), max_size=2
        ),
        "aspect": st.floats(0.125, 8),
        "turbulence": st.sampled_from([0, 0, 0.6]),
        "material": st.sampled_from([0, 0, 0.6]),
        "symmetry": st.sampled_from(["mirror", "3-fold", "6-mirror", "tile", "pgg", "p31m"]).map(
            Symmetry.parse
        ),
        "parameters": st.tuples(
            *(st.tuples(st.just(p.name), share) for p in STYLES[mode].parameters)
        ),
    }
    return Genome(
        tuple(nodes), outputs, mode, view=view, **draw(st.fixed_dictionaries({}, optional=extras))
    )


def reference_bytes(genome, width, height, samples=1):
    return np.rint(255 * render_reference(genome, width, height, samples))


def worst_channel(pixels):
    """NumPy's own `max` is many times slower along so short an axis."""
    return reduce(np.maximum, np.moveaxis(pixels, -1, 0))


def agreement(first, second, levels=1):
    """The share of pixels whose every channel is within `levels`."""
    return (worst_channel(np.abs(np.asarray(first, float) - second)) <= levels).mean()


def thumb(genome, side=32):
    return cppn.render(genome, side, side) / 255


def rms(first, second):
    return float(np.sqrt(np.mean((first - second) ** 2)))


def distance(first, second):
    return rms(thumb(first), thumb(second))


def wasted(children, parents=(), within=...):
    """How many tiles are blank, or repeated `within` these cells of their thumbnails."""
    seen, count = [thumb(parent) for parent in parents], 0
    for child in children:
        small = thumb(child)
        blank = small.std(axis=(0, 1)).mean() < 0.02
        duplicate = any(rms(small[within], other[within]) < 0.02 for other in seen)
        count += bool(blank or duplicate)
        seen.append(small)
    return count


def python(code, *arguments, **environment):
    if "PYTHONPATH" in environment and "PYTHONPATH" in os.environ:
        environment["PYTHONPATH"] += os.pathsep + os.environ["PYTHONPATH"]
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@contextmanager
def full_disk(limit=0):
    """No file may grow past `limit` bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def as_ordinary_user():
    """Python source that gives up root, whom permissions do not stop."""
    if ON_WINDOWS:
        return ""
    return "import os\nif os.geteuid() == 0: os.setgid(65534); os.setuid(65534)\n"


def run_commands(text):
    """As they are written, but that films are small."""
    for line in filter(None, text.splitlines()):
        _, command, *arguments = shlex.split(line)
        smaller = ["--size", "32x18"] if command == "animate" else []
        result = CliRunner().invoke(commands, [command, *arguments, *smaller])
        assert result.exit_code == 0, (line, result.output)


def run_command_examples(text, first_grid):
    """In the current folder, beside the files that the manual's commands name."""
    fabric = cppn.first_generation(1, seed=1, options=cppn.Options(style="inks", symmetry="p4"))
    for name, genome in zip(("a", "b", "fabric"), (*first_grid[:2], *fabric), strict=True):
        cppn.save(genome, f"{name}.cppn")
    export_picture(first_grid[1], "b.png", Print(16))
    drawings.bird().save("bird.png")
    with cppn.Sketchbook("work.cppnbook") as book:
        book.star(first_grid[2])
    run_commands(text)


def drawn_whole(picture, side):
    """A genome or a frame, without the shortcut of reflecting half of a mirrored picture."""
    tape = (picture if isinstance(picture, Frame) else Frame(picture)).tape()
    return draw(tape._replace(is_even=False), Raster(side, side))


def cells_in(region, side):
    """Which cells of a side × side grid lie in the region. The nearest one always does."""
    centres = (np.arange(side) + 0.5) / side
    across = (2 * centres - region.left - region.right) / (region.right - region.left)
    down = (2 * centres - region.top - region.bottom) / (region.bottom - region.top)
    radius = across**2 + down[:, None] ** 2
    return np.asarray(radius <= max(1, radius.min()))


@cache
def plain(style, layout="full", symmetry="none", seed=1):
    options = cppn.Options(style=style, layout=layout, symmetry=symmetry)
    return cppn.first_generation(1, seed=seed, options=options)[0].but(turbulence=0)


@cache
def arranged(name, layout="figure", symmetry="none", style="inks"):
    """A flat picture with one part."""
    motif = plain("inks", "figure", "mirror", seed=4)
    genome = cppn.with_part(plain("inks", layout, symmetry, seed=2), motif, name, seed=1)
    return cppn.with_style(genome, style)
