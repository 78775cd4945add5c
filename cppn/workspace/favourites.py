"""The open sketchbook's favourites, kept so that one more costs the same however many there are."""

from collections.abc import Iterable, Iterator

from psygnal import Signal

from cppn.formats.genome_json import digest
from cppn.model.genome import Genome
from cppn.sketchbook import Favourite


class Favourites:
    changed = Signal()

    def __init__(self) -> None:
        self._by_id: dict[int, Favourite] = {}
        self._by_digest: dict[bytes, Favourite] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Favourite]:
        """Newest first."""
        return map(self._by_id.__getitem__, sorted(self._by_id, reverse=True))

    def find(self, genome: Genome) -> Favourite | None:
        return self._by_digest.get(digest(genome)) if self._by_id else None

    def update(self, present: Iterable[Favourite] = (), gone: Iterable[int] = ()) -> None:
        for id in gone:
            if old := self._by_id.pop(id, None):
                del self._by_digest[old.digest]
        for each in present:
            self._by_id[each.id] = self._by_digest[each.digest] = each
        self.changed.emit()

    def replace(self, present: Iterable[Favourite]) -> None:
        self.update(present, list(self._by_id))
