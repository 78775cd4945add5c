"""The picture being edited. A gesture previews many genomes, and commits one."""

from collections.abc import Callable

from psygnal import Signal

from cppn.errors import GenomeError
from cppn.model.genome import Genome
from cppn.sketchbook import Generation

Edit = Callable[[Genome], Genome]
_NOTHING = Genome((), ("x",), "gray")


class Editor:
    changed = Signal()
    """At every step of a drag."""
    nudged = Signal()
    """After a step of a gesture that has no end of its own. Commit once they stop coming."""
    settled = Signal()
    """When a gesture ends, or another picture arrives."""
    refused = Signal(str)

    def __init__(self, store: Callable[[int, int, Genome], object]) -> None:
        """`store` is given a generation's id, a place in it, and the genome to put there."""
        self._store = store
        self.place = self._generation = 0
        self.genome = self.committed = _NOTHING

    @property
    def dirty(self) -> bool:
        return self.genome is not self.committed

    def load(self, grid: Generation, place: int) -> None:
        self._generation, self.place = grid.id, place
        self.show(grid.pictures[place].genome)

    def show(self, genome: Genome) -> None:
        if genome is not self.genome:
            self.genome = self.committed = genome
            self.changed.emit()
            self.settled.emit()

    def abandon(self) -> None:
        self.committed = self.genome

    def preview(self, edit: Edit) -> bool:
        try:
            self.genome = edit(self.genome)
        except GenomeError as error:
            reason = str(error)
            self.refused.emit(f"{reason[0].upper()}{reason[1:]}.")
            return False
        self.changed.emit()
        return True

    def commit(self) -> None:
        """Store the gesture as one step of the history."""
        is_new = self.dirty and self.genome != self.committed
        self.committed = self.genome
        if is_new:
            self._store(self._generation, self.place, self.genome)
            self.settled.emit()

    def apply(self, edit: Edit) -> bool:
        """An edit that is a whole step by itself."""
        self.commit()
        accepted = self.preview(edit)
        self.commit()
        return accepted

    def nudge(self, edit: Edit) -> None:
        """For wheels and keys."""
        self.preview(edit)
        self.nudged.emit()
