"""The picture being edited. A gesture previews many genomes, and commits one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QAbstractSlider

from cppn.errors import GenomeError
from cppn.model.genome import Genome
from cppn_app.studio import Studio

_PAUSE_MS = 450
_NOTHING = Genome((), ("x",), "gray")


class Editor(QObject):
    changed = Signal()
    """At every step of a drag."""
    settled = Signal()
    """When a gesture ends, or another picture arrives."""
    refused = Signal(str)

    def __init__(self, studio: Studio, parent: QObject) -> None:
        super().__init__(parent)
        self._studio = studio
        self.place = self._generation = 0
        self.genome = self._committed = _NOTHING
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.commit)

    @property
    def dirty(self) -> bool:
        return self.genome is not self._committed

    def load(self, place: int) -> None:
        """Take the picture at this place of the studio's grid."""
        if grid := self._studio.grid:
            self.place, genome = place, grid.pictures[place].genome
            self._generation = grid.id
            if genome is not self.genome:
                self.genome = self._committed = genome
                self.changed.emit()
                self.settled.emit()

    def abandon(self) -> None:
        self._pause.stop()
        self._committed = self.genome

    def preview(self, change: Callable[[Genome], Genome]) -> bool:
        self._pause.stop()
        try:
            self.genome = change(self.genome)
        except GenomeError as error:
            reason = str(error)
            self.refused.emit(f"{reason[0].upper()}{reason[1:]}.")
            return False
        self.changed.emit()
        return True

    def commit(self) -> None:
        """Store the gesture as one step of the history."""
        self._pause.stop()
        if self.genome == self._committed:
            self._committed = self.genome
            return
        changes = {self.place: self.genome}
        self._committed = self.genome
        self._studio.edit(self._generation, lambda: changes)
        self.settled.emit()

    def apply(self, change: Callable[[Genome], Genome]) -> bool:
        """An edit that is a whole step by itself."""
        self.commit()
        accepted = self.preview(change)
        self.commit()
        return accepted

    def nudge(self, change: Callable[[Genome], Genome]) -> None:
        """For wheels and keys, whose gesture only ends with a pause."""
        self.preview(change)
        self._pause.start()

    def follow(self, slider: QAbstractSlider, change: Callable[[Genome, int], Genome]) -> None:
        def moved(value: int) -> None:
            step = self.preview if slider.isSliderDown() else self.nudge
            step(lambda genome: change(genome, value))

        slider.valueChanged.connect(moved)
        slider.sliderReleased.connect(self.commit)
