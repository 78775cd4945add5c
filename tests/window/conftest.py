import threading
from functools import cache

import pytest

import cppn
from cppn.sketchbook import Picture, Settings, Sketchbook, Step
from cppn_app.panels.pickers import PatternPicker, StylePicker
from cppn_app.widgets import theme
from driver import Driver


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp)


@pytest.fixture
def in_full():
    """For a test that needs a newly bred first grid, with marks and scenes, or drawn pickers."""


@pytest.fixture(autouse=True)
def lightened(request, monkeypatch, first_grid):
    """Any other window opens on the stored `first_grid`, and leaves its pickers blank."""

    def first_generation(count, *, seed, options, cancel):
        if (seed, options) == (1, cppn.Options()) and count <= len(first_grid):
            return first_grid[:count]
        return cppn.first_generation(count, seed=seed, options=options, cancel=cancel)

    if "in_full" not in request.fixturenames:
        monkeypatch.setattr("cppn.sketchbook.steps.first_generation", first_generation)
        for picker in (StylePicker, PatternPicker):
            monkeypatch.setattr(picker, "show_picture", lambda *_: None)


@pytest.fixture
def launch(themed, qtbot):
    """pytest-qt fails a test on any exception in a slot. Closing fails it on a leaked thread."""
    opened, earlier = [], set(threading.enumerate())
    yield lambda *files, **options: opened.append(Driver(files, **options)) or opened[-1]
    for each in opened:
        each.close()
    left = set(threading.enumerate()) - earlier
    assert not [thread for thread in left if thread.name.startswith("studio-")]


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def small(launch, tmp_path):
    """A quick window: four plain pictures, the first with a part."""
    first, *others = _plain_pictures()
    pictures = tuple(map(Picture, (cppn.with_part(first, others[0], "ring"), *others)))
    with Sketchbook(path := tmp_path / "small.cppnbook") as book:
        book.set_settings(Settings(grid_size=len(pictures)))
        book.add(Step(parent=None, number=1, action="start", pictures=pictures))
    return launch(path, seed=None)


@cache
def _plain_pictures():
    return cppn.first_generation(4, seed=1, options=cppn.Options(style="inks", layout="figure"))
