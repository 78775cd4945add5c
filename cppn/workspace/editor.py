"""The picture being edited, or one part of it. A gesture previews many genomes, and commits one."""

from collections.abc import Callable

from psygnal import Signal

from cppn.errors import GenomeError
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.sketchbook import Generation

Edit = Callable[[Genome], Genome]
_NOTHING = Genome((), ("x",), "gray")


class Editing:
    """What a control needs to change a genome, be that a picture's or a part's."""

    changed = Signal()
    """At every step of a drag."""
    settled = Signal()
    """When a gesture ends, or another genome arrives."""

    genome: Genome

    def preview(self, edit: Edit) -> bool:
        raise NotImplementedError

    def nudge(self, edit: Edit) -> None:
        """For wheels and keys."""
        raise NotImplementedError

    def commit(self) -> None:
        """Store the gesture as one step of the history."""
        raise NotImplementedError

    def apply(self, edit: Edit) -> bool:
        """An edit that is a whole step by itself."""
        self.commit()
        accepted = self.preview(edit)
        self.commit()
        return accepted


class Editor(Editing):
    nudged = Signal()
    """After a step of a gesture that has no end of its own. Commit once they stop coming."""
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

    def refuse(self, error: GenomeError) -> None:
        reason = str(error)
        self.refused.emit(f"{reason[0].upper()}{reason[1:]}.")

    def preview(self, edit: Edit) -> bool:
        try:
            self.genome = edit(self.genome)
        except GenomeError as error:
            self.refuse(error)
            return False
        self.changed.emit()
        return True

    def commit(self) -> None:
        is_new = self.dirty and self.genome != self.committed
        self.committed = self.genome
        if is_new:
            self._store(self._generation, self.place, self.genome)
            self.settled.emit()

    def nudge(self, edit: Edit) -> None:
        self.preview(edit)
        self.nudged.emit()


def _own(genome: Genome) -> Genome:
    return genome.but(parts=()) if genome.parts else genome


def _followed(path: tree.Path, before: Genome, after: Genome) -> tree.Path:
    """Where a part is after an edit or an Undo. If it has gone, the picture itself."""
    if not path:
        return path
    old = tree.part_at(before, path)
    kin = [at for at, part in tree.walk(after) if part.seed == old.seed]
    if len(kin) == 1:
        return kin[0]
    if not tree.has_path(after, path):
        return ()
    # A part that is rearranged has a new seed, and parts that a program made may share one.
    ours, theirs = (tree.genome_at(each, path[:-1]).parts for each in (before, after))
    new = theirs[path[-1]]
    is_same = new.seed == old.seed or new.genome.nodes == old.genome.nodes
    return path if is_same and len(ours) == len(theirs) else ()


class PartEditor(Editing):
    """Lifts each edit onto the selected part, whose genome it shows without that one's parts.

    With the empty path, it is the picture's own genome that is selected.
    """

    selected = Signal()
    """Before `settled`, which follows."""

    def __init__(self, whole: Editor) -> None:
        self.whole, self._seen = whole, whole.genome
        self.path: tree.Path = ()
        self.genome = _own(whole.genome)
        whole.changed.connect(self._follow, priority=1)  # so that no one sees a stale path
        whole.settled.connect(self.settled.emit)

    @property
    def part(self) -> Part | None:
        return tree.part_at(self._seen, self.path) if self.path else None

    def _look_at(self, path: tree.Path) -> None:
        is_another, self.path, self._seen = path != self.path, path, self.whole.genome
        if (own := _own(tree.genome_at(self._seen, path))) != self.genome:
            self.genome = own
        if is_another:
            self.selected.emit()
        self.changed.emit()

    def _follow(self) -> None:
        self._look_at(_followed(self.path, self._seen, self.whole.genome))

    def select(self, path: tree.Path) -> None:
        """A path that leads nowhere selects the picture itself."""
        path = path if tree.has_path(self.whole.genome, path) else ()
        if path != self.path:
            self.whole.commit()
            self._look_at(path)
            self.settled.emit()

    def lifted(self, edit: Edit) -> Edit:
        """As an edit of the whole picture, for the part that is selected now. For any thread."""
        path = self.path

        def with_its_parts(genome: Genome) -> Genome:
            if not genome.parts:
                return edit(genome)
            return edit(_own(genome)).but(parts=genome.parts, palette=genome.palette)

        return lambda picture: tree.changed_at(picture, path, with_its_parts)

    def preview(self, edit: Edit) -> bool:
        return self.whole.preview(self.lifted(edit))

    def nudge(self, edit: Edit) -> None:
        self.whole.nudge(self.lifted(edit))

    def commit(self) -> None:
        self.whole.commit()
