"""The large view. Dragging frames the picture, pulls it about, or erases a feature."""

import cmath
import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from cppn.editing.retouching import USUAL_REACH, erased, pulled
from cppn.evolution.regions import region_about
from cppn.inspection.motions import Motions, with_motions
from cppn.model.genome import Genome
from cppn.model.view import View
from cppn.motion import Frame
from cppn.workspace import Editor
from cppn_app.widgets import badges
from cppn_app.widgets.live import LiveView
from cppn_app.widgets.pan_zoom import view_gesture
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.render_queue import RenderQueue

ZOOM_RANGE = (0.01, 1000.0)
_USUAL_ERASER = 0.12
_TREMOR = 0.01  # a press that moves less than this is a click
KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


def _zoomed(genome: Genome, factor: float, about: complex) -> Genome:
    view = genome.view
    zoom = min(max(view.zoom * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
    zoomed = replace(view, zoom=zoom)
    return genome.but(
        view=zoomed if genome.symmetry.pattern else zoomed.holding(view.point(about), about)
    )


def panned(genome: Genome, start: complex, end: complex) -> Genome:
    moved = genome.frame.holding(genome.frame.point(start), end)
    return genome.but(view=replace(genome.view, x=moved.x, y=moved.y))


def _turned(genome: Genome, clockwise_degrees: float) -> Genome:
    rotation = (genome.view.rotation - clockwise_degrees + 180) % 360 - 180
    return genome.but(view=replace(genome.view, rotation=rotation))


class Canvas(LiveView):
    clicked = Signal(object)

    def __init__(self, editor: Editor, queue: RenderQueue, slow: SlowEdits | None = None) -> None:
        super().__init__(queue)
        self._editor, self._slow = editor, slow or SlowEdits(editor, queue.background)
        self.tool = "move"
        self.reaches = {"pull": USUAL_REACH, "erase": _USUAL_ERASER}
        self._pressed: complex | None = None
        self._pointer: complex | None = None
        self.setMouseTracking(True)
        self.setAccessibleName("Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(240, 200)
        self._has_moved = False
        self.motions: Motions = {}
        self.time = 0.0
        self._moving: Genome | None = None
        editor.changed.connect(self._show_genome)

    def _show_genome(self) -> None:
        self._moving = None
        self.show_time(self.time)

    def show_motions(self, motions: Motions) -> None:
        self.motions = motions
        self._show_genome()

    def show_time(self, time: float) -> None:
        """At 0, or with no motions, the still picture."""
        self.time = time
        if time and self.motions:
            self._moving = self._moving or with_motions(self._editor.genome, self.motions)
            self.show_frame(Frame(self._moving, time))
        else:
            self.show_frame(Frame(self._editor.genome))

    def uv(self, point: QPointF) -> complex:
        area = self.area
        offset = (point - area.center()) * 2 * self.reach / max(min(area.width(), area.height()), 1)
        return complex(offset.x(), offset.y())

    def point(self, uv: complex) -> QPointF:
        area = self.area
        unit = min(area.width(), area.height()) / 2 / self.reach
        return area.center() + QPointF(uv.real, uv.imag) * unit

    def zoom_by(self, factor: float, about: complex = 0) -> None:
        self._editor.nudge(lambda genome: _zoomed(genome, factor, about))

    def turn(self, clockwise_degrees: float) -> None:
        self._editor.nudge(lambda genome: _turned(genome, clockwise_degrees))

    def reset(self) -> None:
        self._editor.apply(lambda genome: genome.but(view=View()))

    def event(self, event: QEvent) -> bool:
        if (gesture := view_gesture(event)) is None:
            return super().event(event)
        start, end = self.uv(gesture.at), self.uv(gesture.at + gesture.pan)
        if start != end:
            self._editor.nudge(lambda genome: panned(genome, start, end))
        if gesture.zoom != 1:
            self.zoom_by(gesture.zoom, start)
        event.accept()
        return True

    def set_tool(self, tool: str) -> None:
        self.tool = tool
        self.setCursor(
            Qt.CursorShape.OpenHandCursor if tool == "move" else Qt.CursorShape.CrossCursor
        )
        self.update()

    def _erase(self, centre: complex, radius: float, *, whole: bool) -> None:
        self._slow.drag(
            lambda genome: erased(genome, region_about(genome, centre, radius), whole=whole)
        )

    def _dragged(self, event: QMouseEvent, pressed: complex, start: complex, end: complex) -> None:
        editor, shifted = self._editor, event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if shifted or event.buttons() & Qt.MouseButton.RightButton:
            degrees = math.degrees(cmath.phase(end) - cmath.phase(start))
            editor.preview(lambda genome: _turned(genome, degrees))
        elif self.tool == "pull":
            reach = self.reaches["pull"]
            self._slow.drag(lambda genome: pulled(genome, pressed, end, reach))
        elif self.tool == "erase":
            self._erase(pressed, max(abs(end - pressed), _TREMOR), whole=False)
        else:
            editor.preview(lambda genome: panned(genome, start, end))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._slow.commit()
        self._pressed = self._pointer = self.uv(event.position())
        self._has_moved = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, end = self._pointer, self.uv(event.position())
        if self._pressed is not None and start is not None:
            if not self._has_moved and abs(end - self._pressed) < _TREMOR:
                return
            self._has_moved = True
            self._dragged(event, self._pressed, start, end)
        elif self.tool != "move":
            self.update()
        self._pointer = end

    def _let_go(self, pressed: complex, *, has_moved: bool) -> None:
        if self.tool == "erase" and not has_moved:
            self._erase(pressed, self.reaches["erase"], whole=True)
        elif self.tool == "move" and not has_moved:
            self.clicked.emit(pressed)
        self._slow.commit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None:
            self._let_go(pressed, has_moved=self._has_moved)

    def leaveEvent(self, event: QEvent) -> None:
        if self._pressed is None:
            self._pointer = None
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.tool == "move" or (centre := self._pointer) is None:
            return
        radius, unit = self.reaches[self.tool], min(self.area.width(), self.area.height()) / 2
        if self.tool == "erase" and self._pressed is not None and self._has_moved:
            centre, radius = self._pressed, abs(centre - self._pressed)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            badges.ring(painter, self.point(centre), unit * radius)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := KEY_STEPS.get(Qt.Key(event.key())):
            self._editor.nudge(lambda genome: panned(genome, 0.08 * step, 0))
        else:
            event.ignore()
