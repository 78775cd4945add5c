"""Flat pictures as SVG and PDF."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from threading import Event
from typing import TYPE_CHECKING, BinaryIO

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.export.tracing import Grid, one_repeat
from cppn.formats import pdf, svg
from cppn.formats.artwork import (
    OPAQUE,
    Artwork,
    Colorants,
    Curves,
    Film,
    InkLayer,
    Layer,
    Spots,
)
from cppn.formats.profiles import PrintersProfile
from cppn.model.genome import Genome
from cppn.rendering.renderer import core_count
from cppn.rendering.scene.inking import Ink, Inking
from cppn.rendering.scene.readings import has_marks
from cppn.styles.kit import GROUND_INK
from cppn.vectors import stacking
from cppn.vectors.outlines import Tracer
from cppn.vectors.survey import Survey
from cppn.vectors.tiling import Tiling

if TYPE_CHECKING:
    from cppn.vectors.marks.stamping import Stamps

_MOST_REPEATS_OF_MARKS = 4  # that are written out in full
_MOST_TILES_AT_ONCE = 4  # each takes some tens of megabytes


def _on_film(tint: float) -> str:
    return "#" + 3 * f"{round(OPAQUE * (1 - tint)):02x}"


def _corners(across: float, down: float, one: Survey) -> list[complex]:
    """Of each repeat that shows, in cells."""
    columns, rows = (
        range(-(reach := math.ceil(count / 2 - 0.501)), reach + 1) for count in (across, down)
    )
    return [
        complex((column + (across - 1) / 2) * one.width, (row + (down - 1) / 2) * one.height)
        for row, column in product(rows, columns)
    ]


class _Sheet:
    """What a picture and its separations are both made from."""

    def __init__(self, genome: Genome, size: Print, job: Job) -> None:
        self.inking = inking = Inking(genome, size.press.name_for)
        self._genome, self._size = genome, size
        self.is_marked = any(has_marks(s.shape) and not s.is_clip for s in inking.scene.sources)
        self.inks = size.inks_printed(len(inking.inks))
        # A survey is too large to send to another machine.
        workers = min(core_count(), _MOST_TILES_AT_ONCE)
        self._steps = self._steps_of(replace(job, executor=None, workers=workers, check=None))
        self._grid = grid = Grid(genome, size, inking, job.cancel)
        self.tracer = Tracer(inking, grid.survey, size.transparent, run=next(self._steps).results)
        self._tiling = Tiling(self.tracer, grid.cells)
        self.blank = Artwork(
            size.page(genome), self._tiling.cells, None, [], spare_number=inking.spare_number
        )

    def _steps_of(self, job: Job) -> Iterator[Job]:
        count = 3 if self.is_marked else 2
        if self._size.press.trap:
            count += 2 if self.is_marked else 1
        return (job.part(index, count) for index in range(count))

    def coats(self, plates: Sequence[stacking.Plate]) -> list[list[Curves]]:
        return self._tiling.outlines(plates, next(self._steps).results)

    def marks(self, *, overlaps: bool) -> "Stamps | None":
        """If it `overlaps`, they run on a little way under the flat inks beside them."""
        if not self.is_marked:
            return None
        (stamps,) = next(self._steps).results(self._stamps, [(overlaps,)], 1)
        return stamps

    def _stamps(self, overlaps: bool) -> "Stamps":
        from cppn.vectors.marks.stamping import Stamps  # SciPy is slow to import

        inking, grid, tracer = self.inking, self._grid, self.tracer
        survey, repeats = Survey(grid.region, grid.survey.cancel, inking.fineness), (1.0, 1.0)
        if grid.cells and (survey.is_coarse or math.prod(grid.repeats) > _MOST_REPEATS_OF_MARKS):
            survey = Survey(one_repeat(self._genome), survey.cancel, inking.fineness)
            repeats = grid.repeats
        if not survey.is_like(tracer.survey):
            tracer = Tracer(inking, survey, self._size.transparent)
        across, down = self.blank.cells
        stretch = across / (repeats[0] * survey.width), down / (repeats[1] * survey.height)
        return Stamps(tracer, _corners(*repeats, survey), stretch, overlaps)

    def traps(self, *, has_tints: bool) -> dict[str, InkLayer]:
        """For each colour that has one: all of it that is solid, with its trap."""
        if not (trap := self._size.press.trap):
            return {}
        inking, tiling, tracer = self.inking, self._tiling, self.tracer
        if self.is_marked:
            run = next(self._steps).results
            tracer = Tracer(inking, tracer.survey, False, tape=inking.solids(), run=run)
            tiling = Tiling(tracer, self._grid.cells)
        width = trap * self.blank.cells[0] / self.blank.page.picture.width
        solid = inking.unmixed(self.inks) if has_tints else self.inks
        plates = [
            each for each in stacking.spreading(inking, solid, width) if tracer.shows(each.above)
        ]
        return {
            inking.colors[plate.ink]: InkLayer(
                inking.name(plate.ink), inking.colors[plate.ink], [rings]
            )
            for plate, rings in zip(
                plates, tiling.outlines(plates, next(self._steps).results), strict=True
            )
            if rings
        }


def _opaque(sheet: _Sheet, size: Print) -> list[Layer]:
    """Marks lie on some inks, and run on under others."""
    inking, marks = sheet.inking, sheet.marks(overlaps=True)
    is_exact = bool(size.press.trap and not marks)
    under, over = stacking.opaque(inking, is_exact=is_exact, has_ground=not size.transparent)
    layers = [
        InkLayer(inking.name(plate.ink), inking.colors[plate.ink], [rings] if rings else [])
        for plate, rings in zip(under + over, sheet.coats(under + over), strict=True)
    ]
    below, above = (
        [each for each in part if each.coats]
        for part in (layers[: len(under)], layers[len(under) :])
    )
    return [*below, *_mark_layers(marks, size), *above]


def _translucent(sheet: _Sheet, size: Print) -> list[Layer]:
    """The inks darken one another but not the ground, which is laid last, around them."""
    inking, marks = sheet.inking, sheet.marks(overlaps=False)
    plates, coats = stacking.translucent(inking, sheet.inks), defaultdict(list)
    for plate, rings in zip(plates, sheet.coats(plates), strict=True):
        if rings:
            coats[plate.ink].append(rings)
    layers = [
        InkLayer(inking.name(ink), inking.colors[ink], own, multiplies=ink != GROUND_INK)
        for ink, own in coats.items()
    ]
    return [*layers, *_mark_layers(marks, size)]


def _mixed(sheet: _Sheet, size: Print) -> list[Layer]:
    """Translucent inks, with each crossing as a colour of its own for a profile to convert."""
    inking, marks = sheet.inking, sheet.marks(overlaps=False)
    plates = stacking.by_label(inking)
    layers = [
        InkLayer(
            " + ".join(map(inking.name, inking.inks_with(label))), inking.color_with(label), [rings]
        )
        for label, rings in zip(plates, sheet.coats(list(plates.values())), strict=True)
        if rings
    ]
    return [*layers, *_mark_layers(marks, size)]


def _mark_layers(marks: "Stamps | None", size: Print) -> Sequence[Layer]:
    return marks.layers(as_spots=size.press.inks == "spot") if marks else []


def artwork_of(genome: Genome, size: Print, job: Job) -> Artwork:
    press = size.press
    colorants: Colorants = PrintersProfile.load(press.profile) if press.profile else None
    sheet = _Sheet(genome, size, job)
    inking, has_ground = sheet.inking, not size.transparent
    if not inking.translucent:
        layers = _opaque(sheet, size)
    elif press.profile:
        layers = _mixed(sheet, size)
    else:
        layers, has_ground = _translucent(sheet, size), False
    if press.inks == "spot":
        colorants = Spots(inking.inks, {ink: inking.tints[ink] for ink in inking.sheets})
        bare = stacking.of_inks(inking, inking.by_color(range(len(inking.inks)))[GROUND_INK])
        has_ground &= sheet.is_marked or sheet.tracer.shows(bare.own)
    ground = InkLayer(inking.name(GROUND_INK), inking.colors[GROUND_INK], ())
    return sheet.blank._replace(
        ground=ground if has_ground else None,
        layers=layers,
        traps=list(sheet.traps(has_tints=press.inks == "spot").values()),
        colorants=colorants,
    )


def separations_of(genome: Genome, size: Print, job: Job) -> Iterator[tuple[Ink, Artwork]]:
    """Each ink in use, and its plate."""
    sheet = _Sheet(genome, size, job)
    inking, marks = sheet.inking, sheet.marks(overlaps=False)
    plates = {at: stacking.by_tint(inking, own) for at, own in inking.plates(sheet.inks).items()}
    coats = iter(sheet.coats([each for tints in plates.values() for each in tints.values()]))
    traps = sheet.traps(has_tints=True)
    for number, tints in plates.items():
        ink = inking.inks[number]
        areas = {tint: rings for tint in tints if (rings := next(coats))}
        trap, is_on_ink = traps.get(ink.color), bool(areas)
        if trap and not marks:  # it holds all that is solid
            areas.pop(1.0, None)
        layers: list[Layer] = [
            InkLayer(ink.label, _on_film(tint), [rings]) for tint, rings in areas.items()
        ]
        if marks:
            layers += marks.plate(number, is_on_ink=is_on_ink)
        if trap:
            layers.append(trap._replace(name=ink.label, color=_on_film(1)))
        if layers:
            yield ink, sheet.blank._replace(layers=layers, colorants=Film(ink.name))


def write(
    stream: BinaryIO, artwork: Artwork, kind: str, genome: Genome | None, cancel: Event | None
) -> None:
    """An SVG carries the genome."""
    if kind == "SVG":
        svg.write(stream, artwork, genome, cancel)
    else:
        pdf.write(stream, artwork, cancel)
