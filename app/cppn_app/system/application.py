"""The Qt application, with what macOS and our worker threads ask of one."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QColorSpace, QFileOpenEvent, QSurfaceFormat
from PySide6.QtWidgets import QApplication

from cppn_app.system.memory import Collector, share_one_heap

# Breeding is Python on another thread. At the usual 5 ms, each paint would wait long for it.
_SWITCH_SECONDS = 0.001


class Application(QApplication):
    file_opened = Signal(Path)
    """Finder and the Dock send an event where other systems give a command-line argument."""

    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        share_one_heap()
        # A Mac takes an untagged window's colours for the screen's own, which P3 oversaturates.
        surface = QSurfaceFormat.defaultFormat()
        surface.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
        QSurfaceFormat.setDefaultFormat(surface)
        super().__init__(["cppn-studio"])
        self.setDesktopFileName("cppn-studio")  # how Wayland finds the icon
        self.collector = Collector(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)
