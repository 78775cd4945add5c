"""The canvas, on which the selected part is outlined, and is moved, sized and turned by hand."""

from functools import lru_cache, partial
from threading import Event

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from cppn.editing import placing
from cppn.editing.placing import Grip
from cppn.editing.retouching import pulled
from cppn.inspection.outlines import outline_of
from cppn.model.genome import Genome
from cppn.model.tree import Path, part_at
from cppn.model.twins import mapped
from cppn.rendering import Raster
from cppn.rendering.scene.picking import Copy, copy_near, copy_under
from cppn.workspace.editor import PartEditor
from cppn_app.widgets import badges
from cppn_app.widgets.canvas import KEY_STEPS, Canvas, panned
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.render_queue import RenderQueue, to_image

_KEY_STEP, _KEY_GROWTH, _KEY_DEGREES = 0.02, 1.05, 5
_RING_STEP = 0.04
_DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_HANDLE_REACH = 13  # pixels


def _lettering_about(genome: Genome, path: Path, uv: complex) -> Copy | None:
    """A title can be held between its letters."""
    part = part_at(genome, path)
    outline, copy = part.genome.outline, copy_near(genome, path, uv)
    if not (part.is_title and outline and copy):
        return None
    at = complex(mapped(np.linalg.pinv(copy.map), genome.frame.point(uv))) - outline.centre
    is_within = abs(at.real) < outline.half_size.real and abs(at.imag) < outline.half_size.imag
    return copy if is_within else None


@lru_cache(maxsize=1)  # every step of one drag asks the same
def _copy_held(genome: Genome, path: Path, uv: complex) -> Copy | None:
    under = copy_under(genome, uv)
    if under is None or under.path[: len(path)] != path:
        return _lettering_about(genome, path, uv)
    return under if under.path == path else copy_near(genome, path, uv)


def _dragged_or_panned(genome: Genome, path: Path, start: complex, end: complex) -> Genome:
    copy = _copy_held(genome, path, start)
    return placing.dragged(genome, copy, start, end) if copy else panned(genome, start, end)


class PartCanvas(Canvas):
    delete_requested = Signal()

    def __init__(self, editor: PartEditor, slow: SlowEdits, queue: RenderQueue) -> None:
        super().__init__(editor.whole, queue, slow)
        self._selection = editor
        self.outline: QImage | None = None
        self.grip: Grip | None = None
        self.near = 0j
        """Of a part's twins, the one nearest to this has the handles."""
        self._outlined: object = None
        self._held: tuple[Grip, str] | None = None
        self._is_placing = False
        editor.changed.connect(self._forget_outline)
        editor.settled.connect(self._find_outline)
        self.presented.connect(self._find_outline)

    # The outline and the handles.

    def _forget_outline(self) -> None:
        self._queue.cancel(self._selection)
        self.outline = self.grip = self._outlined = None
        self.update()

    def _find_outline(self) -> None:
        """Not while a drag needs every frame."""
        genome, path, near = self._editor.genome, self._selection.path, self.near
        size = self.area.size().toSize()
        is_busy = self._is_placing or (self._editor.dirty and not self.is_sharp)
        if not path or is_busy or self._outlined == size:
            return
        self._outlined, raster = size, Raster(max(size.width(), 1), max(size.height(), 1))

        def work(_: Event) -> tuple[QImage, Grip | None]:
            return to_image(outline_of(genome, path, raster)), placing.grip_of(genome, path, near)

        def done(found: tuple[QImage, Grip | None]) -> None:
            self.outline, self.grip = found
            self.update()

        self._queue.request(self._selection, work, done)

    def _handle_at(self, point: QPointF) -> tuple[Grip, str] | None:
        if self.grip and self.tool == "move":
            for name in ("handle", "root"):
                apart = point - self.point(getattr(self.grip, name))
                if abs(complex(apart.x(), apart.y())) < _HANDLE_REACH:
                    return self.grip, name
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.tool != "move":
            return
        with QPainter(self) as painter:
            if self.outline and not self.time:  # it is the still picture's
                painter.drawImage(QRectF(self.area), self.outline)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._held and self._held[1] == "handle" and self._pointer is not None:
                badges.handles(painter, self.point(self._held[0].root), self.point(self._pointer))
            elif self.grip:
                badges.handles(painter, self.point(self.grip.root), self.point(self.grip.handle))

    # Input.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._is_placing = is_plain and self.tool == "move" and bool(self._selection.path)
        self._held = self._handle_at(event.position()) if self._is_placing else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._pressed is None and self.tool == "move":
            is_over = self._handle_at(event.position())
            self.setCursor(
                Qt.CursorShape.SizeAllCursor if is_over else Qt.CursorShape.OpenHandCursor
            )

    def _dragged(self, event: QMouseEvent, pressed: complex, start: complex, end: complex) -> None:
        if not self._is_placing:
            super()._dragged(event, pressed, start, end)
        elif self._held:
            grip, name = self._held
            move = placing.swung if name == "handle" else placing.dragged
            self._slow.drag(partial(move, copy=grip.copy, start=pressed, end=end))
        else:
            path, self.near = self._selection.path, end
            self._slow.drag(partial(_dragged_or_panned, path=path, start=pressed, end=end))

    def _let_go(self, pressed: complex, *, has_moved: bool) -> None:
        was_on_handle = self._held is not None
        self._is_placing, self._held = False, None
        super()._let_go(pressed, has_moved=has_moved or was_on_handle)
        self._find_outline()
        self.update()

    def _use_tool(self, event: QKeyEvent) -> None:
        """The arrow keys move its ring, and with Shift they pull. Delete erases."""
        key, start, reach = Qt.Key(event.key()), self._pointer or 0j, self.reaches[self.tool]
        if step := KEY_STEPS.get(key):
            self._pointer = end = start + _RING_STEP * step
            if self.tool == "pull" and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._slow.nudge(lambda genome: pulled(genome, start, end, reach))
            self.update()
        elif self.tool == "erase" and key in _DELETE_KEYS:
            self._erase(start, reach, whole=True)
            self._slow.commit()
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, path = Qt.Key(event.key()), self._selection.path
        step = KEY_STEPS.get(key)
        if self.tool != "move":
            self._use_tool(event)
        elif path and key in _DELETE_KEYS:
            self.delete_requested.emit()
        elif not (path and step):
            super().keyPressEvent(event)
        elif not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._slow.nudge(
                partial(placing.stepped, path=path, step=_KEY_STEP * step, near=self.near)
            )
        elif step.imag:
            self._slow.nudge(partial(placing.sized, path=path, factor=_KEY_GROWTH**-step.imag))
        else:
            self._slow.nudge(partial(placing.turned, path=path, degrees=_KEY_DEGREES * step.real))
