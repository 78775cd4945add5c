import threading

import pytest

import cppn
from cppn_app.widgets import theme
from driver import Driver


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp)


@pytest.fixture(scope="session")
def first_grid():
    """The one that the window opens on."""
    return cppn.first_generation(20, seed=1)


@pytest.fixture
def launch(themed, qtbot):
    """pytest-qt fails a test on any exception in a slot. Closing fails it on a leaked thread."""
    opened = []
    yield lambda *files, **options: opened.append(Driver(files, **options)) or opened[-1]
    for each in opened:
        each.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("studio-")]


@pytest.fixture
def app(launch):
    return launch()
