import gc
import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where Qt has no fonts offscreen, unless it is told of some
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# Each core has a worker already, and these pools spin while they wait.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# Mesa's interpreter draws a small picture sooner than its compiler has read the shader.
os.environ.setdefault("GALLIUM_DRIVER", "softpipe")

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the window's tests spend a third of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Or the collector would go over every test and module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def data_folders(tmp_path_factory):
    """They lie apart, since `mktemp` lists all that it has made before."""
    return tmp_path_factory.mktemp("data")


@pytest.fixture(autouse=True)
def data_folder(data_folders, monkeypatch):
    """No test may touch the user's own sketchbook."""
    folder = Path(tempfile.mkdtemp(dir=data_folders))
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
