"""The palette editor."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from cppn.inspection.eyedropper import shows_palette
from cppn.model import editing
from cppn.model.color import MAX_STOPS, Palette, Stop, lab_to_hex
from cppn.model.genome import Genome
from cppn.workspace import Editor
from cppn_app.pages.inspector.following import follow
from cppn_app.panels.palette_picker import PalettePicker
from cppn_app.widgets import theme
from cppn_app.widgets.controls import (
    STRETCH,
    button,
    column,
    described,
    label,
    paint_palette,
    row,
    set_quietly,
    slider,
)
from cppn_app.workers.services import Services

_HANDLE, _BAND = 9, 44


def _with_stop(genome: Genome, index: int, stop: Stop | None) -> Genome:
    stops, ground = list(genome.palette.stops), genome.palette.ground
    if stop and index < len(stops) and stops[index].color == ground:
        ground = stop.color
    stops[index : index + 1] = [stop] if stop else []
    return editing.with_palette(genome, Palette(tuple(stops), ground))


class StopBar(QWidget):
    """The gradient, with a handle for each stop. Stops keep their order, so an index lasts."""

    selection_changed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._selected, self._dragging = editor, 0, False
        described(self, "Palette stops", "Drag a stop. Double-click the gradient to add one")
        self.setFixedHeight(_BAND + 2 * _HANDLE + 12)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        editor.changed.connect(lambda: self.update())

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self._editor.genome.palette.stops

    @property
    def selected(self) -> int:
        return min(self._selected, len(self.stops) - 1)

    def select(self, index: int) -> None:
        self._selected = max(index, 0)
        self.update()
        self.selection_changed.emit()

    @property
    def _band(self) -> QRectF:
        return QRectF(_HANDLE + 3, 0, self.width() - 2 * _HANDLE - 6, _BAND)

    def handle(self, at: float) -> QPointF:
        return QPointF(self._band.left() + at * self._band.width(), _BAND + _HANDLE + 6)

    def _at(self, event: QMouseEvent) -> float:
        return min(max((event.position().x() - self._band.left()) / self._band.width(), 0), 1)

    def _moved(self, genome: Genome, at: float) -> Genome:
        index, places = self.selected, [0.0, *(stop.at for stop in self.stops), 1.0]
        at = round(min(max(at, places[index]), places[index + 2]), 3)
        return _with_stop(genome, index, self.stops[index]._replace(at=at))

    def add(self, at: float | None = None) -> None:
        """With no place given, in the widest gap."""
        palette, places = self._editor.genome.palette, np.array([stop.at for stop in self.stops])
        if at is None:
            at = float(places[np.diff(places).argmax() :][:2].mean())
        stop = Stop(round(at, 3), lab_to_hex(palette.lab_at(np.array([at])))[0])
        if self._editor.apply(lambda genome: _with_stop(genome, len(places), stop)):
            self.select(self.stops.index(stop))

    def remove(self) -> None:
        self._editor.apply(lambda genome: _with_stop(genome, self.selected, None))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_palette(painter, self._band, self._editor.genome.palette)
            for index, (at, color) in enumerate(self.stops):
                chosen = index == self.selected
                painter.setPen(QPen(theme.BRIGHT if chosen else theme.DIM, 3 if chosen else 1))
                painter.drawLine(self.handle(at), QPointF(self.handle(at).x(), _BAND))
                painter.setBrush(QColor(color))
                painter.drawEllipse(self.handle(at), _HANDLE, _HANDLE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._at(event)
        # Of stops on one spot, take the one that is free to move towards the pointer's side.
        gaps = [abs(stop.at + 1e-6 * index - at) for index, stop in enumerate(self.stops)]
        self.select(gaps.index(min(gaps)))
        self._dragging = min(gaps) * self._band.width() <= 2 * _HANDLE

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._editor.preview(lambda genome: self._moved(genome, self._at(event)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False
        self._editor.commit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < _BAND:
            self.add(self._at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if step := {Qt.Key.Key_Left: -0.01, Qt.Key.Key_Right: 0.01}.get(key):
            self._editor.nudge(
                lambda genome: self._moved(genome, self.stops[self.selected].at + step)
            )
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.select(self.selected + (1 if key == Qt.Key.Key_Up else -1))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.remove()
        else:
            event.ignore()


class Colors(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._editor = editor = services.workspace.editor
        self.presets = PalettePicker("Give the picture another palette", services)
        self.presets.chosen.connect(
            lambda palette: editor.apply(lambda g: editing.with_palette(g, palette))
        )
        self.bar = StopBar(editor)
        self.channels = [
            slider(name, f"The selected stop's {name.lower()}", 0, top)
            for name, top in (("Hue", 359), ("Saturation", 255), ("Lightness", 255))
        ]
        self.hex = described(
            QLineEdit(maxLength=20), "Colour", "The selected stop's colour, as #rrggbb"
        )
        self.hex.editingFinished.connect(self._typed)
        self.add = button("Add stop", "Add a stop in the widest gap", self.bar.add)
        self.remove = button("Remove", "Remove the selected stop (Delete)", self.bar.remove)
        self.reverse = button("Reverse", "Run the palette the other way", self._reverse)

        stop = QFormLayout()
        for channel in self.channels:
            stop.addRow(channel.accessibleName(), channel)
            follow(editor, channel, lambda genome, _: self._recolored(genome, self._mixed()))
        stop.addRow("Colour", self.hex)
        self._palette_tools = QWidget()
        self._palette_tools.setLayout(
            column(
                self.bar,
                label("Click the picture to find a colour.", dim=True),
                stop,
                row(self.add, self.remove, STRETCH, self.reverse),
                spacing=12,
            )
        )
        self._note = label(
            "Here the network draws its own colours. "
            "Choose a palette to run its brightness along one.",
            dim=True,
            wrap=True,
        )
        top = QFormLayout()
        top.addRow("Palette", self.presets)
        self.setLayout(column(top, self._palette_tools, self._note, STRETCH, margin=10, spacing=16))
        editor.settled.connect(self._show)
        self.bar.selection_changed.connect(self._show)

    def _mixed(self) -> str:
        hue, saturation, lightness = (channel.value() for channel in self.channels)
        return QColor.fromHsl(hue, saturation, lightness).name()

    def _recolored(self, genome: Genome, color: str) -> Genome:
        index = self.bar.selected
        return _with_stop(genome, index, self.bar.stops[index]._replace(color=color))

    def _typed(self) -> None:
        color = "#" + self.hex.text().strip().removeprefix("#")
        if self.hex.isModified():
            self._editor.apply(lambda genome: self._recolored(genome, color))
            self._show()
            self.bar.setFocus()  # so that Undo and Space mean the picture again

    def _reverse(self) -> None:
        self._editor.apply(lambda genome: genome.but(palette=genome.palette.reversed()))

    def _show(self) -> None:
        genome = self._editor.genome
        self.presets.show_palette(genome.palette)
        self._palette_tools.setVisible(shows_palette(genome))
        self._note.setVisible(not shows_palette(genome))
        self.add.setEnabled(len(self.bar.stops) < MAX_STOPS)
        self.remove.setEnabled(len(self.bar.stops) > 2)
        color = QColor(self.bar.stops[self.bar.selected].color)
        self.hex.setText(color.name())
        if color.name() != self._mixed():  # a grey would otherwise lose the hue that it was given
            values = max(color.hslHue(), 0), color.hslSaturation(), color.lightness()
            for channel, value in zip(self.channels, values, strict=True):
                set_quietly(channel, value)
        self._tint_channels()

    def _tint_channels(self) -> None:
        """Each groove shows the colours that its slider leads to."""
        for index, channel in enumerate(self.channels):
            values, stops = [each.value() for each in self.channels], []
            values[2] = min(max(values[2], 80), 180)  # near black or white, no hue would show
            for step in range(7):
                values[index] = channel.maximum() * step // 6
                stops.append(f"stop:{step / 6:.3f} {QColor.fromHsl(*values).name()}")
            fill = f"qlineargradient(x1:0, y1:0, x2:1, y2:0, {', '.join(stops)})"
            channel.setStyleSheet(
                f"QSlider::groove:horizontal {{ height: 5px; background: {fill} }}"
            )
