"""The picture's zoom and turn, as numbers that can be typed."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cppn.workspace import Editor
from cppn_app.pages.inspector.following import share
from cppn_app.widgets.canvas import ZOOM_RANGE
from cppn_app.widgets.controls import described, label, row
from cppn_app.widgets.numbers import DEGREES, NumberBox, Scale

_ZOOM = Scale(1, 999, "%", decimals=1, limits=(100 * ZOOM_RANGE[0], 100 * ZOOM_RANGE[1]))


class Framing(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.zoom = described(NumberBox(_ZOOM), "Zoom", "Type it, or use the wheel")
        self.turn = described(
            NumberBox(DEGREES), "Turn", "Clockwise. Type it, or drag with Shift held"
        )
        self.zoom.typed.connect(lambda percent: self._set(zoom=share(percent)))
        self.turn.typed.connect(lambda degrees: self._set(rotation=-degrees))
        self.setLayout(
            row(label("Zoom", dim=True), self.zoom, label("Turn", dim=True), self.turn, spacing=1)
        )
        for each in (self.zoom, self.turn):
            each.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        editor.changed.connect(self._show)

    def _set(self, **changes: float) -> None:
        self._editor.apply(lambda genome: genome.but(view=replace(genome.view, **changes)))

    def _show(self) -> None:
        view = self._editor.genome.view
        self.zoom.show_number(100 * view.zoom)
        self.turn.show_number(DEGREES.nearest(-view.rotation))
