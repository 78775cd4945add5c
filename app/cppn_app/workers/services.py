"""The workspace, and the workers that every part of the window shares."""

from PySide6.QtCore import QObject, Signal

from cppn.rendering.engine import ENGINE
from cppn.workspace import Workspace
from cppn_app.workers.background import Background
from cppn_app.workers.export_queue import ExportQueue
from cppn_app.workers.render_queue import RenderQueue


class Services(QObject):
    said = Signal(str)
    """A passing remark."""
    failed = Signal(str)
    prepared = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._breeder = Background(self, "breed")
        self.workspace = Workspace(self._breeder)
        self.queue, self.exports = RenderQueue(self), ExportQueue(self)
        self.chores = Background(self, "chores")
        """For short jobs that change nothing in the workspace, such as reading a photo."""
        self.is_prepared = False
        for worker in (self.chores, self.queue.background, self.exports.background):
            worker.failed.connect(self.failed)
        self.workspace.problem.connect(self.failed.emit)
        self.workspace.editor.refused.connect(self.failed.emit)
        self.exports.finished.connect(self.said)

    def prepare(self) -> None:
        """On a first launch, NumPy draws the pictures until the kernel has been compiled."""
        self._breeder.submit(lambda: ENGINE.start(lambda: self.chores.post(self._prepared)))

    def _prepared(self) -> None:
        self.is_prepared = True
        self.prepared.emit()
        if ENGINE.problem:
            self.failed.emit(ENGINE.problem)

    def close(self) -> None:
        """Everything that the user did is stored first."""
        self.workspace.cancel()
        self._breeder.work_while(lambda: self.workspace.is_busy)
        for worker in (self.exports, self.queue, self.chores, self._breeder):
            worker.close()
        self.workspace.close()
