"""Flat pictures as SVG and PDF."""

import math
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import product
from typing import BinaryIO

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.formats import pdf, svg
from cppn.formats.artwork import Artwork, Curves, InkLayer
from cppn.model.genome import Genome
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import GROUND_INK, MAIN_INK
from cppn.vectors.outlines import Tracer, ground_plate, plates
from cppn.vectors.survey import Survey

_SCREEN_DPI = 96
_PEN_INCHES = 0.35 / 25.4


def _repeated(
    coats: list[list[Curves]], size: Print, genome: Genome, one: Survey
) -> list[list[Curves]]:
    """Each repeat is a coat, since it overlaps its neighbours by its bleed."""
    across, down = size.repeats(genome)
    columns, rows = (
        range(-(reach := math.ceil(count / 2 - 0.501)), reach + 1) for count in (across, down)
    )
    corners = [
        complex((column + (across - 1) / 2) * one.width, (row + (down - 1) / 2) * one.height)
        for row, column in product(rows, columns)
    ]
    return [[curves + corner for curves in coat] for coat in coats for corner in corners]


def artwork_of(genome: Genome, size: Print, job: Job, *, trace_ground: bool = False) -> Artwork:
    """With `trace_ground`, the ground is one more layer of curves, and not a sheet behind them."""
    raster, inking = size.raster_for(genome), Inking(genome)
    inches = raster.width / (size.dpi or _SCREEN_DPI), raster.height / (size.dpi or _SCREEN_DPI)
    survey, multiplies = Survey(raster, job.cancel, inking.fineness), bool(inking.translucent)
    cells = survey.width, survey.height
    here = replace(job, executor=None, workers=None, check=None)  # a survey is too large to send
    if size.content == "strokes":
        from cppn.vectors.strokes import strokes  # SciPy is slow to import

        coat = [*here.results(strokes, [(inking, survey)], 1)]
        pen = InkLayer(inking.name(MAIN_INK), inking.colors[MAIN_INK], coat)
        return Artwork(inches, cells, None, [pen], pen=_PEN_INCHES * survey.width / inches[0])
    # A sheet of many repeats is too large to trace finely, so one is traced and copied.
    is_copied = survey.is_coarse and bool(size.repeat) and not multiplies
    if is_copied:
        survey = Survey(Print().raster_for(genome), job.cancel, inking.fineness)
        across, down = size.repeats(genome)
        cells = round(across * survey.width), round(down * survey.height)
    tracer, wanted = Tracer(inking, survey), plates(inking)
    coats: dict[int, list[list[Curves]]] = defaultdict(list)
    if trace_ground:
        wanted.insert(0, ground_plate(inking))
    with closing(
        here.results(tracer.outlines, ((each,) for each in wanted), len(wanted))
    ) as traced:
        for plate, outlines in zip(wanted, traced, strict=True):
            coats[plate.ink] += [outlines] if outlines else []
    layers = [
        InkLayer(
            inking.name(ink),
            inking.colors[ink],
            _repeated(own, size, genome, survey) if is_copied else own,
        )
        for ink, own in coats.items()
        if own
    ]
    ground = InkLayer(inking.name(GROUND_INK), inking.colors[GROUND_INK], ())
    return Artwork(inches, cells, None if size.transparent else ground, layers, multiplies)


def write(stream: BinaryIO, artwork: Artwork, kind: str, genome: Genome | None) -> None:
    """An SVG carries the genome."""
    if kind == "SVG":
        svg.write(stream, artwork, genome)
    else:
        pdf.write(stream, artwork)
