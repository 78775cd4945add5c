import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the user's own sketchbook."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("CPPN_DATA_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def first_grid():
    """Twenty single, smooth networks. They are stored, so tuning first grids moves no test."""
    import cppn
    from support import FIXTURES

    with cppn.Sketchbook(FIXTURES / "first-grid.cppnbook", read_only=True) as book:
        return book.current().genomes


@pytest.fixture
def picture(first_grid):
    return first_grid[0]


@pytest.fixture(scope="session")
def context():
    try:
        import gl

        made = gl.open_gl()
    except Exception as error:
        if os.environ.get("CI") and sys.platform == "linux":
            raise
        pytest.skip(f"no OpenGL through EGL (install Mesa): {error}")
    yield made
    made.release()
