"""From Space to 20 sharp tiles, in this window and the last release's, by turns."""

import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from release import ROOT, python, unpacked

TURNS = 60
WORKER = """
import os, sys, tempfile, time
os.environ |= {"QT_QPA_PLATFORM": "offscreen", "CPPN_DATA_DIR": tempfile.mkdtemp(dir=".")}
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
import cppn
from driver import Driver

application = QApplication([])
cppn.render(cppn.first_generation(1, seed=1)[0], 2000, 2000)
app = Driver(seed=int(sys.stdin.readline()), size=(1280, 960))
print(flush=True)
for turn in map(int, sys.stdin):
    if turn and turn % 10 == 0:
        app.key("Ctrl+N")
    pick = app.grid.genomes[turn % 10]
    kind = "marks" if getattr(pick.style, "has_marks", False) else "a smooth network"
    kind = "a scene" if getattr(pick, "parts", ()) else kind
    app.workspace.set_picks([])
    app.click(turn % 10)
    before, loop, started = app.grid.id, QEventLoop(), time.perf_counter()
    app.key("Space", settle=False)
    is_done = lambda: app.grid.id != before and all(t.is_sharp for t in app.stage.grid.tiles)
    timer = QTimer(interval=1, timeout=lambda: is_done() and loop.quit())
    timer.start(), loop.exec(), timer.stop()
    took = time.perf_counter() - started
    app.settle(), app.key("Ctrl+Z")
    print(kind, took, sep="|", flush=True)
os._exit(0)
"""


def ask(worker, number):
    print(number, file=worker.stdin)
    return worker.stdout.readline().strip().split("|")


def main(seed=4242):
    with tempfile.TemporaryDirectory() as name:
        roots, times, released = (ROOT, unpacked(Path(name))), defaultdict(list), []
        with python(roots[0], WORKER, name) as ours, python(roots[1], WORKER, name) as old:
            ask(ours, seed), ask(old, seed)
            for turn in range(TURNS):
                kind, took = ask(ours, turn)
                times[kind].append(float(took))
                times["any picture"].append(float(took))
                released.append(float(ask(old, turn)[1]))
    usual = statistics.median(released)
    print(f"The release takes {1000 * usual:.0f} ms")
    for kind, found in sorted(times.items()):
        median = statistics.median(found)
        print(f"From {kind}: {1000 * median:.0f} ms, {median / usual:.2f}×")


if __name__ == "__main__":
    main()
