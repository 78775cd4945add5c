"""Several pictures at several sizes, as one export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Self

from cppn.evolution.conforming import nearest_for
from cppn.evolution.styling import locked_to, with_style
from cppn.export.checking import format_for, medium_for, medium_for_plates, separation_format
from cppn.export.job import Job
from cppn.export.outputs import Output
from cppn.export.printing import Print
from cppn.export.sizes import Size
from cppn.export.still import export_picture, export_separations
from cppn.files import distinct_paths, refuse_existing
from cppn.media import Medium
from cppn.model.genome import Genome
from cppn.model.tree import shown
from cppn.model.view import View

Named = tuple[str, Genome]


_nearest_for = lru_cache(maxsize=8)(nearest_for)


@lru_cache(maxsize=8)
def in_style(genome: Genome, name: str) -> Genome:
    """For an export, in which a flat style keeps to the palette's own colours."""
    if all(each.mode == name for each in genome.family):
        return genome
    styled = with_style(genome, name)
    return locked_to(styled, styled.palette) if styled.style.flat else styled


def resized(sheet: Print, size: Size) -> Print:
    width, height = size.pixels(sheet.resolution)
    return replace(sheet, width=width, height=height, millimetres=size.millimetres)


@dataclass(frozen=True)
class Crop:
    """Every picture with the original's shapes and framing, such as a colourway, takes the view."""

    original: Genome
    view: View
    of_family: bool = False
    """Whether other shapes with that framing take it too, as in an edition."""

    def view_for(self, genome: Genome) -> View:
        is_kin = self.of_family or genome.nodes == self.original.nodes
        return self.view if is_kin and genome.view == self.original.view else genome.view


@dataclass(frozen=True)
class Order:
    pictures: Sequence[Named]
    sizes: Sequence[Print]
    output: Output
    crop: Crop | None = None

    def __len__(self) -> int:
        return len(self.pictures) * len(self.sizes)

    @property
    def suffix(self) -> str:
        return self.output.suffix

    @property
    def is_one_file(self) -> bool:
        return len(self) == 1 and not self.output.is_folder

    @property
    def medium(self) -> Medium:
        if self.output.content == "separations":
            return medium_for_plates(self.sizes[0])
        return medium_for(self.sizes[0], self.output.kind)[0]

    @property
    def has_sheets(self) -> bool:
        """Whether any of its pictures is of layered paper."""
        return any(each.style.has_sheets for _, genome in self.pictures for each in shown(genome))

    def made_possible(self) -> Self:
        """With each picture as it is to be drawn. Restyling a picture takes some milliseconds."""

        def finished(genome: Genome) -> Genome:
            styled = _nearest_for(genome, self.medium)  # first, so a crop cannot change it
            return styled.but(view=self.crop.view_for(genome)) if self.crop else styled

        pictures = [(name, finished(each)) for name, each in self.pictures]
        return replace(self, pictures=pictures, crop=None)

    def paths_in(self, folder: Path, *, unused: bool = False) -> list[Path]:
        names = (
            "{} {}x{}".format(name, *size.raster_for(genome)[:2]) if len(self.sizes) > 1 else name
            for (name, genome), size in product(self.pictures, self.sizes)
        )
        suffix = "" if self.output.is_folder else self.suffix
        return distinct_paths(folder, names, suffix, unused=unused)

    def _items(self, paths: Sequence[Path]) -> list[tuple[Genome, Path, Print]]:
        each = zip(product(self.pictures, self.sizes), paths, strict=True)
        # Among patterns, a picture that is none is simply drawn at the sheet's size.
        has_patterns = any(genome.symmetry.pattern for _, genome in self.pictures)
        return [
            (
                genome,
                path,
                replace(size, repeat=None)
                if has_patterns and not genome.symmetry.pattern
                else size,
            )
            for ((_, genome), size), path in each
        ]

    def check(self, paths: Sequence[Path] = ()) -> None:
        """Raises OptionError if any of it cannot be done."""
        unnamed = [Path("picture" + self.suffix)] * len(self)
        for genome, path, size in self._items(paths or unnamed):
            if self.output.content == "separations":
                separation_format(genome, size, self.suffix)
            else:
                format_for(genome, size, unnamed[0] if self.output.is_folder else path)

    def _write(self, genome: Genome, path: Path, size: Print, job: Job, overwrite: bool) -> None:
        if self.output.content == "separations":
            export_separations(genome, path, size, suffix=self.suffix, job=job)
        elif self.output.content == "sheets":
            from cppn.export.sheets import export_sheets  # shapely is slow to import

            export_sheets(genome, path, size, suffix=self.suffix, job=job)
        else:
            export_picture(genome, path, size, job=job, overwrite=overwrite)

    def export(
        self, paths: Sequence[Path], *, job: Job = Job(), overwrite: bool = False
    ) -> dict[Path, str]:
        """Gives a line about each plot, logo, stack or solid. Those that are finished stay."""
        self.check(paths)
        if not (overwrite or self.output.is_folder):
            for path in paths:
                refuse_existing(path)
        summaries = {}
        for index, (genome, path, size) in enumerate(self._items(paths)):
            self._write(genome, path, size, job.part(index, len(self)), overwrite)
            if made := self.output.made(genome, size, Job(cancel=job.cancel)):
                summaries[path] = made.summary
        return summaries
