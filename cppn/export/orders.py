"""Several pictures at several sizes, as one export."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.export.still import export_batch, export_separations, separation_format
from cppn.files import distinct_paths
from cppn.model.genome import Genome


@dataclass(frozen=True)
class Order:
    pictures: Sequence[tuple[str, Genome]]
    """With their names."""
    sizes: Sequence[Print]
    suffix: str
    separations: bool = False
    """Whether each picture is a folder, with a file for each ink."""

    def __len__(self) -> int:
        return len(self.pictures) * len(self.sizes)

    @property
    def is_one_file(self) -> bool:
        return len(self) == 1 and not self.separations

    def paths_in(self, folder: Path, *, unused: bool = False) -> list[Path]:
        names = (
            "{} {}x{}".format(name, *size.raster_for(genome)[:2]) if len(self.sizes) > 1 else name
            for (name, genome), size in product(self.pictures, self.sizes)
        )
        return distinct_paths(folder, names, "" if self.separations else self.suffix, unused=unused)

    def _items(self, paths: Sequence[Path]) -> list[tuple[Genome, Path, Print]]:
        each = zip(product(self.pictures, self.sizes), paths, strict=True)
        return [(genome, path, size) for ((_, genome), size), path in each]

    def check(self, paths: Sequence[Path] = ()) -> None:
        """Raises OptionError if any of it cannot be done."""
        for genome, path, size in self._items(paths or [Path("picture" + self.suffix)] * len(self)):
            if self.separations:
                separation_format(genome, size, self.suffix)
            else:
                size.format_for(genome, path)

    def export(self, paths: Sequence[Path], *, job: Job = Job(), overwrite: bool = False) -> None:
        if not self.separations:
            export_batch(self._items(paths), job=job, overwrite=overwrite)
            return
        self.check(paths)
        for index, (genome, folder, size) in enumerate(self._items(paths)):
            export_separations(
                genome, folder, size, suffix=self.suffix, job=job.part(index, len(self))
            )
