"""From starting the process to pictures on screen, against PySide6, numba and an empty window."""

import sys
import tempfile
from statistics import median

from timing import run

ROUNDS = 7  # each first grid is another, and they differ in cost

EMPTY = """
import os, numba
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
application, window = QApplication([]), QWidget()
window.show()
QTimer.singleShot(0, lambda: os._exit(0))
application.exec()
"""

# The real command, stopped when its window has been painted with what is asked for.
STUDIO = """
import gc, multiprocessing, os, sys
from cppn_app.main import main
gc.disable()  # as `main` does before these imports
from cppn_app.window import Window
from PySide6.QtCore import QTimer

def watched(window, *arguments, begin=Window.begin):
    def look():
        tiles = window.stage.grid.tiles
        if tiles and all(getattr(tile, sys.argv[1]) for tile in tiles):
            window.repaint()
            for child in multiprocessing.active_children():
                child.kill()
            os._exit(0)
    QTimer(window, interval=5, timeout=look).start()
    begin(window, *arguments)

Window.begin = watched
main([])
"""


def studio(until="is_sharp", **environment):
    return run(sys.executable, "-c", STUDIO, until, **environment)[0]


def fresh(until, *variables):
    with tempfile.TemporaryDirectory() as folder:
        return studio(until, **dict.fromkeys(variables, folder))


launches = {
    "empty window": lambda: run(sys.executable, "-c", EMPTY)[0],
    "later launch": studio,
    "with no sketchbook yet": lambda: fresh("is_sharp", "CPPN_DATA_DIR"),
    "the very first, to pictures": lambda: fresh("image", "CPPN_DATA_DIR", "CPPN_CACHE_DIR"),
    "the very first, to sharp ones": lambda: fresh("is_sharp", "CPPN_DATA_DIR", "CPPN_CACHE_DIR"),
}
studio()
rounds = [[launch() for launch in launches.values()] for _ in range(ROUNDS)]
columns = [*zip(*rounds, strict=True)]
for name, times in zip(launches, columns, strict=True):
    print(
        f"{name}: median {median(times):.2f} s, {median(times) / median(columns[0]):.2f}×, "
        f"from {min(times):.2f} to {max(times):.2f}"
    )
