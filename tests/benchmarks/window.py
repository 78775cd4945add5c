"""What a user waits for in the real window, its frame rates, and the GUI thread's stalls."""

import gc
import itertools
import math
import sys
import tempfile
import threading
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtTest import QTest
from sketchbook import bred_steps, fill
from timing import seconds

import cppn
from cppn.evolution.growth.growing import with_part
from cppn.gallery import starters
from cppn.styles import STYLES
from cppn_app.system.application import Application
from cppn_app.widgets import theme
from drawings import bird, png
from driver import LEFT, Driver
from support import plain, synthetic

MOUSE_MS = 8  # an ordinary mouse reports 125 times a second


def every(milliseconds, call):
    timer = QTimer(interval=milliseconds, timerType=Qt.TimerType.PreciseTimer, timeout=call)
    timer.start()
    return timer


def spin(until):
    """Runs the event loop. Returns the seconds taken, and the longest gap between its turns."""
    loop, beats = QEventLoop(), [time.perf_counter()]

    def beat():
        beats.append(time.perf_counter())
        if until():
            loop.quit()

    timer = every(1, beat)
    loop.exec()
    timer.stop()
    return beats[-1] - beats[0], np.diff(beats).max()


def wait(app, name, act, until=None):
    acting = seconds(act)
    took, stall = spin(until or app.is_idle)
    print(f"{name}: {1000 * (acting + took):.0f} ms, longest stall {1000 * max(acting, stall):.0f}")
    app.settle()


class Frames(QObject):
    """The times at which a widget is painted. One with an image counts only when that is new."""

    def __init__(self, widget):
        super().__init__()
        self.times, self.widths, self._key = [], [], None
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            image = getattr(widget, "image", None)
            if image is None or image.cacheKey() != self._key:
                self.times.append(time.perf_counter())
            if image is not None:
                self._key = image.cacheKey()
                self.widths.append(image.width())
        return False


def gesture(app, name, watched, move, held=None, start=None):
    """Three seconds of `move(point on a circle)`, with the button down on `held`."""
    frames, steps, end = Frames(watched), itertools.count(), time.perf_counter() + 3

    def step():
        angle = next(steps) / 30
        move(QPointF(math.sin(angle), 1 - math.cos(angle)))

    if held:
        QTest.mousePress(held, LEFT, pos=start.toPoint())
    mouse = every(MOUSE_MS, step)
    _, stall = spin(lambda: time.perf_counter() > end)
    mouse.stop()
    gaps = 1000 * np.diff(frames.times)
    width = f", {np.median(frames.widths):.0f} px wide" if frames.widths else ""
    watched.removeEventFilter(frames)
    if held:
        QTest.mouseRelease(held, LEFT)
    rest, _ = spin(app.is_idle)
    print(
        f"{name}: {1000 / gaps.mean():.0f} frames a second{width}, 95% within "
        f"{np.percentile(gaps, 95):.0f} ms, longest stall {1000 * stall:.0f}, "
        f"at rest after {1000 * rest:.0f}"
    )


def drag(app, name, watched, held=None, reach=150, start=None):
    held = held or watched
    centre = start or QPointF(held.rect().center())

    def move(at):
        QTest.mouseMove(held, (centre + reach * at).toPoint())

    gesture(app, name, watched, move, held, centre)


def zoom(app, name, widget):
    def turn(at):
        app.wheel(widget, QPoint(500, 400), 0.3 if at.x() > 0 else -0.3)

    gesture(app, name, widget, turn)


def space_to_sharp(app, place):
    """The time, and the longest stall."""
    app.click(place)
    before = app.grid.id
    acting = seconds(lambda: app.key("Space", settle=False))
    tiles = app.stage.grid.tiles
    took, stall = spin(lambda: app.grid.id != before and all(t.is_sharp for t in tiles))
    app.settle()
    return acting + took, max(acting, stall)


def grid():
    app = Driver(seed=101, size=(1280, 960))
    rows = np.array([space_to_sharp(app, 3 + 7 * step % 17) for step in range(20)])
    ours, _ = 1000 * np.median(rows, axis=0)
    print(
        f"Space to 20 sharp tiles of {app.stage.grid.tiles[0].width()} px: {ours:.0f} ms, "
        f"longest stall {1000 * rows[:, 1].max():.0f}"
    )
    window = app.window
    for name, keys in (("undo", "Ctrl+Z"), ("explore", "E"), ("options", "O"), ("gallery", "G")):
        wait(app, name, lambda keys=keys: app.key(keys, settle=False))
    app.key("G")
    gesture(app, "resize", app.stage.grid, lambda at: window.resize(1280 + int(150 * at.x()), 960))
    app.close()


def processor_share(seconds=2):
    end, before = time.perf_counter() + seconds, time.process_time()
    QTest.qWait(1000 * seconds)
    return (time.process_time() - before) / (time.perf_counter() - end + seconds)


def play(app, name):
    grid, presented = app.stage.grid, []
    app.key("M", settle=False)
    starting, _ = spin(lambda: all(tile.moving for tile in grid.tiles))
    grid.player.presented.connect(lambda: presented.append(time.perf_counter()))
    _, stall = spin(lambda: len(presented) > 150)
    gaps, tile = np.diff(presented[30:]), grid.tiles[0]
    print(
        f"{name}: {1 / gaps.mean():.1f} frames a second, {tile.moving.width()} px of "
        f"{tile.width()}, longest stall {1000 * stall:.0f}, all under way after {starting:.1f} s"
    )


def playing(count):
    app = Driver(seed=101, size=(1280, 960))
    usual = app.workspace.settings
    app.workspace.set_settings(replace(usual, grid_size=count))
    app.key("Ctrl+N")
    grid = app.stage.grid
    play(app, f"{count} moving")
    waits = []
    for place in range(3, 8):
        app.click(place, settle=False)
        before, began = app.grid.id, time.perf_counter()
        app.key("Space", settle=False)
        spin(lambda before=before: app.grid.id != before and all(t.is_sharp for t in grid.tiles))
        waits.append(time.perf_counter() - began)
        spin(lambda: all(tile.moving for tile in grid.tiles))
    app.window.hide()
    app.settle()
    print(
        f"Space while they move: {1000 * np.median(waits):.0f} ms. Hidden: "
        f"{processor_share():.1%} of a core"
    )
    app.workspace.set_settings(usual)
    app.settle()
    app.close()


def features():
    app = Driver(seed=101, size=(1280, 960))
    for name, keys in (("every style", "Y"), ("colourways", "W"), ("the pad", "D")):
        wait(app, name, lambda keys=keys: app.key(keys, settle=False))
    app.stage.pad.load(png(bird()))
    app.settle()
    wait(app, "a sketch's readings", lambda: app.key("Space", settle=False))
    wait(app, "their children", lambda: app.workspace.breed(3))
    app.key("I")
    app.click(app.stage.inspector.tools.buttons["pull"])
    drag(app, "pulling one", app.stage.inspector.canvas)
    app.close()


def favourites(folder, count=10_000):
    genomes = cppn.first_generation(20, seed=101)
    with cppn.Sketchbook() as book:
        for index in range(count):
            book.star(
                replace(genomes[index % 20], view=cppn.View(x=index / count)), f"Wave {index}"
            )
        book.save_copy(folder / "stars.cppnbook")
    app = Driver([folder / "stars.cppnbook"], 101, (1280, 960))
    wait(app, "gallery of 10,000", lambda: app.key("G", settle=False))
    wait(
        app, "one more star", lambda: app.key("S", settle=False), lambda: not app.workspace.is_busy
    )
    app.stage.gallery.list.selectAll()
    wait(app, "search, all selected", lambda: app.stage.gallery.search.setText("w"), lambda: True)
    app.close()


def inspector(folder, nodes):
    cppn.save(replace(synthetic(nodes, 101, "palette"), aspect=4 / 3), folder / "a.cppn")
    app = Driver([folder / "a.cppn"], size=(1500, 1000))
    wait(app, f"{nodes} nodes: inspect", lambda: app.key("I", settle=False))
    page = app.stage.inspector
    app.window.resize(app.window.size() + QSize(1200, 900) - page.canvas.size())
    spin(lambda: page.canvas.size() == QSize(1200, 900) and app.is_idle())
    drag(app, f"{nodes} nodes: pan", page.canvas)
    zoom(app, f"{nodes} nodes: zoom", page.canvas)
    app.click(page.tools.buttons["pull"])
    drag(app, f"{nodes} nodes: pull", page.canvas)
    wait(app, f"{nodes} nodes: knobs", lambda: page.tabs.setCurrentWidget(page.knobs))
    slider = next(row.slider for row in page.knobs.rows if row.control is row.slider)
    handle = QPointF(slider.field.x() / 2, slider.height() / 2)
    drag(app, f"{nodes} nodes: knob", page.canvas, slider, reach=60, start=handle)
    wait(app, f"{nodes} nodes: network", lambda: page.tabs.setCurrentWidget(page.network))
    page.network.graph.fit()
    zoom(app, f"{nodes} nodes: network zoom", page.network.graph)
    app.close()


def parts(folder):
    known, dotted = starters(), plain("stipple", "figure")
    pairs = {
        "no marks": (known["Shell"], known["Little hen"]),
        "on marks": (known["Night sky"], known["Little hen"]),
        "marks on marks": (known["Riverbed"], dotted),
    }
    for (pair, genomes), arrangement in itertools.product(
        pairs.items(), ("strata", "spiral", "flock", "one")
    ):
        title, path = f"{pair}, {arrangement}", folder / f"{arrangement}.cppn"
        cppn.save(with_part(*genomes, arrangement, seed=101), path)
        app = Driver([path], size=(1280, 960))
        app.key("I")
        wait(app, f"{title}: select", lambda app=app: app.key("N", settle=False))
        canvas = app.stage.inspector.canvas
        for name in ("root", "handle"):
            start = canvas.point(getattr(canvas.grip, name))
            drag(app, f"{title}: drag its {name}", canvas, reach=40, start=start)
        app.close()


def playing_marks(folder):
    """Grids in which every tile has marks."""
    known = starters()
    for style in (each.name for each in STYLES.values() if each.has_marks):
        cppn.save(plain(style), folder / f"{style}.cppn")
        app = Driver([folder / f"{style}.cppn"], 101, (1280, 960))
        app.workspace.breed(0)
        app.settle()
        play(app, f"children of {style}")
        app.close()
    for name, part in (("a hen", known["Little hen"]), ("stipple", plain("stipple", "figure"))):
        for number, genome in enumerate((known["Riverbed"], part)):
            cppn.save(genome, folder / f"{name} {number}.cppn")
        app = Driver(sorted(folder.glob(f"{name} ?.cppn")), 101, (1280, 960))
        app.workspace.set_picks([0, 1])
        wait(app, f"combine mosaic and {name}", lambda app=app: app.key("A", settle=False))
        play(app, f"{len(app.grid.genomes)} of them moving")
        app.close()


def history(folder):
    app = Driver([fill(folder / "long.cppnbook", bred_steps(), 5000)], None, (1280, 960))
    wait(app, "history of 5,000", lambda: app.key("H", settle=False))
    for name, factor in (("near", 1), ("small pictures", 0.2), ("whole tree", 0.005)):
        app.stage.history.zoom_by(factor)
        drag(app, f"history pan, {name}", app.stage.history, reach=-400)
    app.close()


class Collections:
    """The processor's time in each search for garbage, by its generation and its thread."""

    def __init__(self):
        self.times, self._began = defaultdict(list), 0.0
        gc.callbacks.append(self.note)

    def note(self, phase, details):
        if phase == "start":
            self._began = time.thread_time()
        else:
            kind = details["generation"], threading.current_thread().name
            self.times[kind].append(1000 * (time.thread_time() - self._began))

    def report(self):
        for (generation, thread), times in sorted(self.times.items()):
            print(
                f"garbage of generation {generation}, on {thread}: {len(times)} searches, "
                f"{sum(times):.0f} ms in all, longest {max(times):.0f}"
            )


if __name__ == "__main__":
    theme.apply(application := Application())
    application.collector.start()
    collections = Collections()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        runs = {
            "grid": grid,
            "features": features,
            "playing": lambda: [playing(count) for count in (20, 100)],
            "marks": lambda: playing_marks(folder),
            "favourites": lambda: favourites(folder),
            "inspector": lambda: [inspector(folder, size) for size in (60, 150, 600)],
            "history": lambda: history(folder),
            "parts": lambda: parts(folder),
        }
        for name in sys.argv[1:] or runs:
            runs[name]()
    collections.report()
