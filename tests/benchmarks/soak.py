"""2,000 generations in the real window, among random actions that do not wait for one another."""

import os
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import cppn
from cppn.model.wallpaper import GROUPS
from cppn.styles import STYLES
from cppn_app.system.application import Application
from cppn_app.widgets import theme
from cppn_app.workers.render_queue import to_image
from drawings import bird, house_in_pen, png, seascape
from driver import Driver, collect_errors, process_events, wait_until
from support import FIXTURES, RELEASED

GRID_SIZE = 20
PAUSE_SECONDS = 5
OF_MARKS = [name for name, style in STYLES.items() if style.has_marks]
WORDS = ("Tides", "Night Music", "To the Lighthouse")


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def features_of(genome):
    outlines = [each.outline for each in genome.family if each.outline]
    has = {
        "parts": genome.parts,
        "marks": any(each.style.has_marks for each in genome.family),
        "drawings": any(not each.lettering for each in outlines),
        "lettering": any(each.lettering for each in outlines),
    }
    return [name for name, found in has.items() if found]


class Monkey:
    def __init__(self, folder, seed):
        self.app, self.folder, self.rng = Driver(seed=seed), folder, random.Random(seed)
        self.window, self.generations, self.checked = self.app.window, 0, Counter()

    def press(self, *keys):
        for each in keys:
            self.app.key(each, settle=False)
            process_events()

    def breed(self):
        wait_until(lambda: not self.app.workspace.changes_pending)
        self.app.stage.show_grid()
        # A stray + asks for fewer pictures, and grids would dwindle to four.
        self.app.workspace.set_settings(replace(self.app.workspace.settings, grid_size=GRID_SIZE))
        self.app.workspace.set_picks([])
        for place in self.rng.sample(range(len(self.app.grid.pictures)), self.rng.randint(1, 3)):
            self.app.click(place, settle=False)
        before = self.app.grid.id
        self.press("Space")
        wait_until(lambda: not self.app.workspace.changes_pending)
        self.generations += self.app.grid.id != before

    def hurry(self):
        keys = [
            "Space",
            "Ctrl+Z",
            "Ctrl+Y",
            "R",
            "H",
            "G",
            "O",
            "P",
            "Esc",
            "Right",
            "[",
            "]",
            "S",
            "W",
            "Y",
            "T",
        ]
        self.press(*self.rng.choices(keys, k=4), "Esc", "Esc")

    def resize(self):
        self.window.resize(self.rng.randint(700, 1100), self.rng.randint(500, 800))

    def cancel(self):
        self.press("E", "Esc")

    def edit(self):
        self.press("I")
        if self.app.stage.inspecting:
            page = self.app.stage.inspector
            page.tabs.setCurrentIndex(self.rng.randrange(page.tabs.count()))
            self.rng.choice(list(page.tools.buttons.values())).click()
            self.press(*["N"] * self.rng.randrange(3))
            self.app.drag(page.canvas, QPointF(200, 200), QPointF(230, 190), settle=False)
            keys = ["+", ".", "0", "Ctrl+Z", "Left", "Shift+Up", "Del", "L", "X", "Ctrl+]", "V"]
            self.press(*self.rng.choices(keys, k=3), "Esc", "Esc")

    def combine(self):
        self.app.settle()
        self.app.workspace.set_picks(self.rng.sample(range(len(self.app.grid.pictures)), 2))
        self.press("A")
        self.app.settle()
        self.app.click(self.rng.randrange(len(self.app.grid.pictures)))
        self.edit()

    def play(self):
        self.press("M")
        self.rng.choice((self.breed, self.edit, self.hurry))()
        if self.app.stage.playing:  # a playing window is never idle
            self.window.action["play"].trigger()

    def sketch(self):
        self.press("D")
        if self.app.stage.drawing:
            for _ in range(2):
                ends = (QPointF(self.rng.uniform(50, 400), self.rng.uniform(50, 400)) for _ in "ab")
                self.app.drag(self.app.stage.pad.paper, *ends)
            self.press("Space", *["Esc"] * (self.rng.random() < 0.3))
            self.app.settle()

    def bring_a_drawing(self):
        self.press("D")
        if self.app.stage.drawing:
            self.app.stage.pad.load(png(self.rng.choice((bird, house_in_pen, seascape))()))
            self.app.settle()
            self.app.key("Space")

    def add_a_title(self):
        self.app.settle()
        self.app.key("Ctrl+T")
        if self.app.stage.inspecting:
            QTest.keyClicks(self.app.stage.inspector.text.box.text, self.rng.choice(WORDS))
            self.app.settle()
            self.app.stage.inspector.canvas.setFocus()
            self.app.key("Shift+Space")

    def choose(self):
        self.app.workspace.set_options(
            style=self.rng.choice(["any"] * 40 + OF_MARKS),
            symmetry=self.rng.choice(["any"] * 60 + [*GROUPS]),
            change=self.rng.choice(["both"] * 8 + ["shape", "color", "style", "motion"]),
            aspect=self.rng.choice((None, 1.0, 1.5)),
        )
        if self.app.stage.playing:
            self.press("M")

    def blend(self):
        self.app.settle()
        self.app.workspace.set_picks(self.rng.sample(range(len(self.app.grid.pictures)), 2))
        self.press("B")
        self.app.dialog().share.setValue(self.rng.randrange(101))
        self.app.click(self.app.dialog().keep)

    def start(self):
        self.press("Ctrl+N")

    def open(self):
        files = [next(RELEASED.glob("*.png")), FIXTURES / "picbreeder.xml", Path(__file__)]
        self.window.commands.books.open_files([self.rng.choice(files)])

    def export(self):
        self.app.settle()
        self.press("Ctrl+E")
        path, cancelled = self.folder / "picture.png", self.rng.random() < 0.5
        for box in self.app.dialog().sheet.sides:
            box.setValue(20_000 if cancelled else 300)
        self.app.click(self.app.dialog().export)
        self.app.answer_with(path, settle=False)
        if cancelled:
            self.press("R")
            self.window.services.exports.cancel()
        self.app.settle()
        assert list(self.folder.iterdir()) == ([] if cancelled else [path])
        path.unlink(missing_ok=True)

    def check_tiles(self):
        self.app.stage.show_grid()
        if self.app.stage.repeated:
            self.press("T")
        self.app.settle()
        stored = self.app.workspace.book.current().genomes
        tiles = self.app.stage.grid.tiles
        for tile, genome in zip(tiles, stored, strict=True):
            size = (tile.area.size() * tile.devicePixelRatioF()).toSize()
            assert tile.image == to_image(cppn.render(genome, size.width(), size.height(), None))
            self.checked.update(["tiles", *features_of(genome)])

    def act(self):
        odds = {
            self.breed: 20,
            self.hurry: 3,
            self.resize: 2,
            self.check_tiles: 2,
            self.cancel: 1,
            self.edit: 1,
            self.combine: 0.5,
            self.open: 1,
            self.play: 1,
            self.choose: 1,
            self.start: 0.5,
            self.sketch: 0.3,
            self.bring_a_drawing: 0.2,
            self.add_a_title: 0.4,
            self.blend: 0.3,
            self.export: 0.5,
        }
        self.rng.choices(list(odds), list(odds.values()))[0]()


def main(folder, generations=2000):
    errors, monkey = collect_errors(), Monkey(folder, 101)
    for goal in range(generations // 8, generations + 1, generations // 8):
        while monkey.generations < goal:
            monkey.act()
            assert not errors
        monkey.check_tiles()
        at_work, paused = resident_mb(), time.monotonic() + PAUSE_SECONDS
        while time.monotonic() < paused:
            process_events()
            time.sleep(0.05)
        print(
            f"{goal} generations: {at_work:.0f} MB, and {resident_mb():.0f} after a pause, "
            f"{sys.getallocatedblocks():,} blocks, {len(QApplication.allWidgets())} widgets. "
            "Checked: " + ", ".join(f"{count} {name}" for name, count in monkey.checked.items())
        )
    monkey.app.close()


if __name__ == "__main__":
    theme.apply(application := Application())
    application.collector.start()
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), *map(int, sys.argv[1:]))
