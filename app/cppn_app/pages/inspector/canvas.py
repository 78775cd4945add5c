"""The large view. Dragging it changes the genome's framing."""

import cmath
import math
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from cppn.model.canvas import View
from cppn.model.genome import Genome
from cppn.motion import Frame
from cppn.workspace import Editor
from cppn_app.widgets.live import LiveView
from cppn_app.widgets.pan_zoom import wheel_factor
from cppn_app.workers.render_queue import RenderQueue

ZOOM_RANGE = (0.01, 1000.0)
_TREMOR = 0.01  # a press that moves less than this is a click
_KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


def _zoomed(genome: Genome, factor: float, about: complex) -> Genome:
    view = genome.view
    zoom = min(max(view.zoom * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
    zoomed = replace(view, zoom=zoom)
    return replace(
        genome, view=zoomed if genome.symmetry.pattern else zoomed.holding(view.point(about), about)
    )


def _panned(genome: Genome, start: complex, end: complex) -> Genome:
    moved = genome.frame.holding(genome.frame.point(start), end)
    return replace(genome, view=replace(genome.view, x=moved.x, y=moved.y))


def _turned(genome: Genome, clockwise_degrees: float) -> Genome:
    rotation = (genome.view.rotation - clockwise_degrees + 180) % 360 - 180
    return replace(genome, view=replace(genome.view, rotation=rotation))


class Canvas(LiveView):
    clicked = Signal(object)

    def __init__(self, editor: Editor, queue: RenderQueue) -> None:
        super().__init__(queue)
        self._editor = editor
        self._held: complex | None = None
        self.setAccessibleName("Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(240, 200)
        editor.changed.connect(lambda: self.show_frame(Frame(editor.genome)))

    def uv(self, point: QPointF) -> complex:
        area = self.area
        offset = (point - area.center()) * 2 / max(min(area.width(), area.height()), 1)
        return complex(offset.x(), offset.y())

    def zoom_by(self, factor: float, about: complex = 0) -> None:
        self._editor.nudge(lambda genome: _zoomed(genome, factor, about))

    def turn(self, clockwise_degrees: float) -> None:
        self._editor.nudge(lambda genome: _turned(genome, clockwise_degrees))

    def reset(self) -> None:
        self._editor.apply(lambda genome: replace(genome, view=View()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(wheel_factor(event), self.uv(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._editor.commit()
        self._held = self.uv(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (start := self._held) is None:
            return
        if not self._editor.dirty and abs(self.uv(event.position()) - start) < _TREMOR:
            return
        end = self._held = self.uv(event.position())
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if shifted or event.buttons() & Qt.MouseButton.RightButton:
            degrees = math.degrees(cmath.phase(end) - cmath.phase(start))
            self._editor.preview(lambda genome: _turned(genome, degrees))
        else:
            self._editor.preview(lambda genome: _panned(genome, start, end))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and not self._editor.dirty:
            self.clicked.emit(self._held)
        self._held = None
        self._editor.commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _KEY_STEPS.get(Qt.Key(event.key())):
            self._editor.nudge(lambda genome: _panned(genome, 0.08 * step, 0))
        else:
            event.ignore()
