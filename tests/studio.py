"""Pictures with parts, and ways to work on them in the inspector."""

from PySide6.QtCore import QPointF

import cppn
from cppn.gallery import starters
from cppn.model.color import Palette
from cppn.model.form import Figure
from cppn.model.parts import Part
from cppn.model.symmetry import NONE
from driver import wait_until

SEA, MOON = (0,), (1,)
ON_SEA, ON_MOON, ON_TOWER, ON_SKY = -0.7 + 0.8j, 0.62 - 0.5j, -0.4 - 0.1j, 0.1 - 0.85j
INKS = Palette.even(["#101830", "#f0e0b0", "#3060a0", "#d08030"])


def _figure(**shape):
    plain = starters()["Carnival"].but(symmetry=NONE, view=cppn.View(), aspect=1)
    return plain.but(figure=Figure(plain.outputs[0], freedom=0, **shape), palette=INKS)


def seascape():
    """A tower, which is the picture's own figure, before a sea and under a moon."""
    tower = _figure(x=-0.4, width=0.15, height=1 / 2.2)
    sea = Part(starters()["Undertow"], "strata", y=0.7, size=2, lies="behind", seed=1)
    moon = Part(_figure(), x=1.9, y=-1, size=0.5, seed=2)
    return tower.but(parts=(sea, moon))


class Studio:
    """The inspector, open on a picture."""

    def __init__(self, launch, folder, genome):
        cppn.save(genome, folder / "parts.cppn")
        self.app = app = launch(folder / "parts.cppn", size=(1280, 800))
        app.key("I")
        self.original, self.first, self.page = genome, app.grid.id, app.stage.inspector
        self.canvas = self.page.canvas

    @property
    def genome(self):
        """The edit as stored."""
        self.app.settle()
        wait_until(lambda: not self.app.workspace.editor.dirty)
        self.app.settle()
        return self.app.workspace.book.current().genomes[0]

    @property
    def path(self):
        return self.page.selection.path

    def click(self, uv):
        self.app.click(self.canvas, self.canvas.point(uv))

    def drag(self, start, end):
        self.app.drag(self.canvas, self.canvas.point(start), self.canvas.point(end))

    def tab(self, widget):
        self.page.tabs.setCurrentWidget(widget)
        self.app.settle()
        return widget

    def tick(self, path, column):
        view = self.page.parts.tree
        cell = view.visualRect(view.indexFromItem(self.page.parts.items[path], column))
        self.app.click(view.viewport(), QPointF(cell.left() + 9, cell.center().y()))

    def assert_steps(self, count):
        """That many steps were stored, and undoing them all gives the original back."""
        assert self.genome != self.original and self.app.grid.id == self.first + count
        self.page.setFocus()
        for _ in range(count):
            self.app.key("Ctrl+Z")
        assert self.app.stage.inspecting and self.app.workspace.editor.genome == self.original
