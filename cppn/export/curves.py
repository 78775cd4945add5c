"""Flat pictures as SVG and PDF."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from threading import Event
from typing import BinaryIO

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.formats import pdf, svg
from cppn.formats.artwork import Artwork, Curves, InkLayer, Layer
from cppn.model.genome import Genome
from cppn.rendering.scene.inking import Ink, Inking
from cppn.rendering.scene.readings import has_marks
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.vectors.outlines import Plate, Tracer, ground_plate, plates
from cppn.vectors.survey import Survey

_PEN_INCHES = 0.35 / 25.4
_MOST_REPEATS_OF_MARKS = 4  # that are written out in full
_BLACK = "#000000"


def _corners(across: float, down: float, one: Survey) -> list[complex]:
    """Of each repeat that shows, in cells."""
    columns, rows = (
        range(-(reach := math.ceil(count / 2 - 0.501)), reach + 1) for count in (across, down)
    )
    return [
        complex((column + (across - 1) / 2) * one.width, (row + (down - 1) / 2) * one.height)
        for row, column in product(rows, columns)
    ]


def _blank(genome: Genome, size: Print, inking: Inking, job: Job) -> tuple[Artwork, Survey]:
    raster = size.raster_for(genome)
    width, height = size.trimmed(genome)
    inches = width / 25.4, height / 25.4
    survey = Survey(raster, job.cancel, inking.fineness)
    return Artwork(inches, (survey.width, survey.height), None, []), survey


def _here(job: Job) -> Job:
    """A survey is too large to send."""
    return replace(job, executor=None, workers=None, check=None)


def _for_a_pen(genome: Genome, size: Print, job: Job) -> Artwork:
    from cppn.vectors.strokes import strokes  # SciPy is slow to import

    inking = Inking(genome)
    page, survey = _blank(genome, size, inking, job)
    coat = [*_here(job).results(strokes, [(inking, survey)], 1)]
    pen = InkLayer(inking.name(MAIN_INK), inking.colors[MAIN_INK], coat)
    return page._replace(layers=[pen], pen=_PEN_INCHES * survey.width / page.inches[0])


class _Sheet:
    """What a picture and its separations are both made from."""

    def __init__(self, genome: Genome, size: Print, job: Job, *, with_ground: bool) -> None:
        self.inking = inking = Inking(genome)
        self.page, survey = _blank(genome, size, inking, job)
        is_marked = any(has_marks(s.shape) and not s.is_clip for s in inking.scene.sources)
        # A sheet of many repeats is too large to trace finely, so one is traced and copied.
        self._corners, (across, down) = [0j], size.repeats(genome)
        is_many = survey.is_coarse or (is_marked and across * down > _MOST_REPEATS_OF_MARKS)
        if is_many and size.repeat and not inking.translucent:
            survey = Survey(Print().raster_for(genome), job.cancel, inking.fineness)
            cells = round(across * survey.width), round(down * survey.height)
            self.page = self.page._replace(cells=cells)
            self._corners = _corners(across, down, survey)
        tracer, (under, over) = Tracer(inking, survey, size.transparent), plates(inking)
        self._marks, job = None, _here(job)
        if is_marked:
            from cppn.vectors.marks.stamping import Stamps  # SciPy is slow to import

            (self._marks,) = job.part(0, 2).results(Stamps, [(tracer, self._corners)], 1)
            job = job.part(1, 2)
        if with_ground:
            under.insert(0, ground_plate(inking))
        wanted = [*under, *over]
        with closing(job.results(tracer.outlines, ((each,) for each in wanted), len(wanted))) as r:
            traced = list(zip(wanted, r, strict=True))
        self._under, self._over = map(self._inked, (traced[: len(under)], traced[len(under) :]))

    def _inked(self, traced: Sequence[tuple[Plate, list[Curves]]]) -> dict[int, InkLayer]:
        """Each repeat is a coat, since it overlaps its neighbours by its bleed."""
        coats: dict[int, list[list[Curves]]] = defaultdict(list)
        for plate, rings in traced:
            if rings:
                coats[plate.ink] += ([ring + corner for ring in rings] for corner in self._corners)
        name, colors = self.inking.name, self.inking.colors
        return {ink: InkLayer(name(ink), colors[ink], own) for ink, own in coats.items()}

    def layers(self) -> list[Layer]:
        marks = self._marks.layers() if self._marks else []
        return [*self._under.values(), *marks, *self._over.values()]

    def plate(self, ink: int) -> list[Layer]:
        under, over = (
            [inks[ink]._replace(color=_BLACK)] if ink in inks else []
            for inks in (self._under, self._over)
        )
        marks = self._marks.plate(ink, is_on_ink=bool(under)) if self._marks else []
        return [*under, *marks, *over]


def artwork_of(genome: Genome, size: Print, job: Job) -> Artwork:
    if size.content == "strokes":
        return _for_a_pen(genome, size, job)
    sheet = _Sheet(genome, size, job, with_ground=False)
    inking = sheet.inking
    ground = InkLayer(inking.name(GROUND_INK), inking.colors[GROUND_INK], ())
    return sheet.page._replace(
        ground=None if size.transparent else ground,
        layers=sheet.layers(),
        multiplies=bool(inking.translucent),
    )


def separations_of(genome: Genome, size: Print, job: Job) -> Iterator[tuple[Ink, Artwork]]:
    """The name of each ink in use, and its plate."""
    sheet = _Sheet(genome, size, job, with_ground=not size.transparent)
    for ink in range(MAIN_INK if size.transparent else GROUND_INK, len(sheet.inking.colors)):
        if layers := sheet.plate(ink):
            yield sheet.inking.inks[ink], sheet.page._replace(layers=layers)


def write(
    stream: BinaryIO, artwork: Artwork, kind: str, genome: Genome | None, cancel: Event | None
) -> None:
    """An SVG carries the genome."""
    if kind == "SVG":
        svg.write(stream, artwork, genome, cancel)
    else:
        pdf.write(stream, artwork, cancel)
