"""The export dialogs, editions and the pad, on an ordinary input and on one ten times as large."""

import math
import sys
import time
from itertools import pairwise

from PIL import Image, ImageDraw
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

import cppn
from cppn.sketchbook import Picture
from cppn_app.dialogs.edition import EditionDialog
from cppn_app.system.application import Application
from cppn_app.widgets import theme
from drawings import png
from driver import LEFT, Driver
from support import synthetic


def wait(app, name, act):
    """The GUI thread's own work is told apart, since a busy machine stalls it too."""
    loop, beats = QEventLoop(), []

    def beat():
        beats.append((time.perf_counter(), time.thread_time()))
        if len(beats) > 3 and app.is_idle():
            loop.quit()

    beat()
    act()
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=beat)
    timer.start()
    loop.exec()
    timer.stop()
    stall, own = (max(b - a for a, b in pairwise(at)) for at in zip(*beats, strict=True))
    took = beats[-1][0] - beats[0][0]
    print(
        f"  {name}: {1000 * took:.0f} ms, longest stall {1000 * stall:.0f} ({1000 * own:.0f} own)"
    )


def exports(app, scale):
    host = cppn.with_style(synthetic(20 * scale, 1), "gloss")
    motif = cppn.first_generation(1, seed=1, options=cppn.Options(layout="figure", style="inks"))[0]
    app.workspace.bring_in([Picture(cppn.with_part(host, motif, "ring"))])
    app.settle()
    wait(app, "opening Export", lambda: app.key("Ctrl+E", settle=False))
    dialog = app.dialog()
    wait(app, "typing a width", lambda: dialog.sheet.sides[0].setValue(3001 * math.sqrt(scale)))
    for index in range(1, dialog.purpose.count()):
        title = dialog.purpose.tabText(index)
        wait(app, title, lambda index=index: dialog.purpose.setCurrentIndex(index))
    dialog.reject()
    app.key("Ctrl+L", settle=False)
    dialog = app.dialog()
    started = time.thread_time()
    dialog.seconds.setValue(4 * scale)
    print(f"  a loop's length: {1000 * (time.thread_time() - started):.0f} own")
    dialog.reject()


def edition(app, scale):
    app.workspace.bring_in([Picture(cppn.first_generation(1, seed=2)[0])])
    app.settle()
    app.key("Ctrl+Shift+E")
    dialog = app.dialog(EditionDialog)
    wait(app, f"an edition of {49 * scale}", lambda: dialog.count.setValue(49 * scale))
    wait(app, "rejecting one", dialog.replace.click)
    wait(app, "choosing its size", dialog.export.click)
    wait(app, "its size for print", lambda: app.dialog().purpose.setCurrentIndex(1))
    app.dialog().reject()
    dialog.reject()


def pad(app, scale):
    side = round(900 * math.sqrt(scale))
    picture = Image.new("RGB", (side, side), "white")
    ImageDraw.Draw(picture).ellipse((side / 4, side / 4, side / 2, side / 2), "black")
    data = png(picture)
    wait(app, "opening the pad", lambda: app.key("D", settle=False))
    page, paper = app.stage.pad, app.stage.pad.paper
    wait(app, f"a picture {side} px wide", lambda: page.load(data))
    turns = [2 * math.pi * step / 100 for step in range(100 * scale)]
    path = [
        paper.rect().center() + QPoint(round(math.cos(t) * (90 + 3 * t)), round(math.sin(t) * 150))
        for t in turns
    ]
    page.tools.buttons["brush"].click()
    wait(app, "pressing", lambda: QTest.mousePress(paper, LEFT, pos=path[0]))
    for point in path[:-1]:
        QTest.mouseMove(paper, point)
    app.settle()
    wait(app, f"the last of {len(path)} moves", lambda: QTest.mouseMove(paper, path[-1]))
    wait(app, "letting go", lambda: QTest.mouseRelease(paper, LEFT, pos=path[-1]))
    page.tools.buttons["fill"].click()
    corner = paper.area.topLeft().toPoint() + QPoint(9, 9)
    wait(app, "filling", lambda: QTest.mouseClick(paper, LEFT, pos=corner))
    wait(app, "Undo", page.undo)
    wait(app, "Clear", page.clear.click)
    wait(app, f"{5 * scale} letters", lambda: page.word.text.setPlainText("Moon\n" * scale))
    app.stage.show_grid()


if __name__ == "__main__":
    theme.apply(application := Application())
    driver = Driver(seed=101, size=(1280, 960))
    application.collector.start()
    for scale in (1, 10):
        for trial in (exports, edition, pad):
            if trial.__name__ in sys.argv or len(sys.argv) == 1:
                print(f"{trial.__name__}, ×{scale}")
                trial(driver, scale)
    driver.close()
