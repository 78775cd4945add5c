"""Paper as a stack of sheets, and flat inks as stencils, ready for a cutter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import NamedTuple

import shapely
from cachetools import LRUCache, cached

from cppn.errors import OptionError, stop_if_set
from cppn.export import sheet_pictures
from cppn.export.checking import format_for
from cppn.export.cutting import Cut
from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.files import PathLike
from cppn.files.writing import new_file, new_folder
from cppn.formats import cut_files
from cppn.maths.polygons import Geometry, clipped, polygons_in, rings_in
from cppn.media import SHEETS
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.styles.kit import GROUND_INK
from cppn.vectors.areas import MarksAndAll
from cppn.vectors.cuts.drawn import drawn_in
from cppn.vectors.cuts.ink_map import Board, InkMap
from cppn.vectors.cuts.layers import is_layered, stack_of
from cppn.vectors.cuts.sturdy import Sturdy, frame_round, stencil_openings, sturdy
from cppn.vectors.outlines import Labels

_WRITERS = {"SVG": cut_files.write_svg, "DXF": cut_files.write_dxf}
_TOO_FINE = "Some lettering or drawn detail is too small for the least width: choose a larger size"

Strengthen = Callable[..., Sturdy]
"""`sturdy`, with all that is the same for every sheet."""


class CutSheet(NamedTuple):
    name: str
    """With its place in the order, and its colour."""
    color: str
    """Of the sheet itself; or for a stencil, of the paint."""
    holes: Geometry
    """In the picture. Every sheet has the registration holes besides."""
    bridged: int
    dropped: int


@dataclass(frozen=True)
class Piece:
    sheets: list[CutSheet]
    """From the back, or in the order of painting."""
    size: tuple[float, float]
    registration: Geometry
    ground: str | None
    """What stencils are painted on. A stack has none."""
    mixes: bool = False
    """Whether the paints are translucent."""
    is_too_fine: bool = False
    """Whether some of what was drawn or typed is lost, for being under the least width."""

    @property
    def is_stack(self) -> bool:
        return self.ground is None

    @property
    def bridged(self) -> int:
        return sum(each.bridged for each in self.sheets)

    @property
    def dropped(self) -> int:
        return sum(each.dropped for each in self.sheets)

    @property
    def summary(self) -> str:
        sheets = _counted(len(self.sheets), "sheet" if self.is_stack else "stencil")
        width, height = (round(side, 1) for side in self.size)
        islands = f"{_counted(self.bridged, 'island')} bridged and {self.dropped:,} dropped"
        summary = f"{sheets} of {width:g} × {height:g} mm, with {islands}"
        return f"{summary}. {_TOO_FINE}" if self.is_too_fine else summary

    def all_holes(self, index: int) -> Geometry:
        parts = [*polygons_in(self.sheets[index].holes), *polygons_in(self.registration)]
        return shapely.MultiPolygon(parts)

    def preview(self, longer_side: int, index: int | None = None) -> Pixels:
        """8-bit RGB of the stack, or of what the stencils paint; or of one sheet."""
        canvas = sheet_pictures.Canvas(self.size, longer_side)
        if index is not None:
            canvas.lay(self.all_holes(index), self.sheets[index].color)
        elif self.ground:
            canvas.fill(self.ground)
            for each in self.sheets:
                canvas.paint(each.holes, each.color, mixes=self.mixes)
        else:
            for number, each in enumerate(self.sheets):
                canvas.lay(self.all_holes(number), each.color)
        return canvas.pixels()


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" + ("" if count == 1 else "s")


def _sheet(name: str, color: str, made: Sturdy) -> CutSheet:
    return CutSheet(f"{name} {color}", color, made.holes, made.bridged, made.dropped)


def _stack(
    genome: Genome, board: Board, frame: Sturdy, cut: Cut, strengthen: Strengthen, job: Job
) -> list[CutSheet]:
    """It is cut from the front, so that each bridge lies on one in the sheet behind."""
    stack = stack_of(genome, board, cut.sheet_counts, job.cancel, has_mat=True)
    layers, made = stack.layers, [frame]
    for index in job.in_turn(range(len(layers) - 1, 0, -1), len(layers) - 1):
        made.append(strengthen(stack.area_of(index), made[-1], spared=stack.spared_by(index)))
    back = Sturdy(shapely.MultiPolygon(), frame.core)
    return [
        _sheet(f"Sheet {number} of {len(layers)}", layer.color, sheet)
        for number, (layer, sheet) in enumerate(zip(layers, [back, *made[:0:-1]], strict=True), 1)
    ]


def _stencils(
    inks: InkMap, frame: Sturdy, cut: Cut, strengthen: Strengthen, job: Job
) -> list[CutSheet]:
    inked = clipped(inks.area_of(~inks.labels_of([GROUND_INK])), frame.holes)

    def stencil(color: str, labels: Labels) -> tuple[str, Sturdy]:
        openings = stencil_openings(inks.area_of(labels), inked, cut.least, job.cancel)
        return color, strengthen(frame.holes - openings, frame)

    here = Job(progress=job.progress, cancel=job.cancel)  # a survey is too large to send
    coats = inks.coats()
    stencils = here.results(stencil, coats, len(coats))
    found = [(color, made) for color, made in stencils if not made.holes.is_empty]
    if not found:
        raise OptionError(
            "nothing in this picture is wide enough to cut: choose a larger size, a smaller least "
            "width, or a bolder style"
        )
    return [
        _sheet(f"Stencil {number} of {len(found)}", color, made)
        for number, (color, made) in enumerate(found, 1)
    ]


def _registration(width: float, height: float, frame: float, hole: float) -> Geometry:
    corners = [
        (x, y) for x in (frame / 2, width - frame / 2) for y in (frame / 2, height - frame / 2)
    ]
    return shapely.MultiPoint(corners).buffer(hole / 2)


@cached(LRUCache(1), key=lambda genome, size, job=None: (genome, size), lock=Lock())
def cut_out(genome: Genome, size: Print, job: Job = Job()) -> Piece:
    """The last is remembered, since an export follows its preview."""
    cut, (width, height) = size.cut, size.trimmed(genome)
    SHEETS.require(genome, "a cut sheet")
    cut.check_sheets(width, height)
    border = cut.frame_for(width, height)
    board = Board(size.raster_for(genome), (width, height), cut.least, border)
    frame = frame_round(board.window, cut.least)
    holes = _registration(width, height, border, cut.hole)
    counters, is_too_fine = drawn_in(genome, board, job.cancel)
    strengthen = partial(
        sturdy, least=cut.least, bridges=cut.bridges, cancel=job.cancel, counters=counters
    )
    if is_layered(genome):
        sheets = _stack(genome, board, frame, cut, strengthen, job)
        return Piece(sheets, (width, height), holes, None, is_too_fine=is_too_fine)
    inks = InkMap(MarksAndAll(genome), board, job.cancel)
    ground, mixes = inks.inking.colors[GROUND_INK], bool(inks.inking.translucent)
    stencils = _stencils(inks, frame, cut, strengthen, job)
    return Piece(stencils, (width, height), holes, ground, mixes, is_too_fine)


def export_sheets(
    genome: Genome,
    folder: PathLike,
    size: Print = Print(),
    *,
    suffix: str = ".svg",
    job: Job = Job(),
) -> Piece:
    """A file for each sheet, and a guide to their order, in a folder that is new or empty."""
    write = _WRITERS[format_for(genome, replace(size, content="sheets"), f"sheet{suffix}")]
    with new_folder(folder, "sheets") as spare:
        piece = cut_out(genome, size, job.part(0, 2))
        for index, sheet in job.part(1, 2).in_turn(enumerate(piece.sheets), len(piece.sheets)):
            holes = rings_in(piece.all_holes(index))
            template = cut_files.Template(sheet.name, piece.size, holes)
            with new_file(spare / f"sheet-{index + 1}{suffix.lower()}") as stream:
                write(stream, template)
        order = "Sheet 1 is the back" if piece.is_stack else f"Paint in order, on {piece.ground}"
        names = [each.name for each in piece.sheets]
        guide = sheet_pictures.guide(piece.preview, f"{piece.summary}. {order}.", names)
        with new_file(spare / "guide.png") as stream:
            guide.save(stream, "PNG")
        stop_if_set(job.cancel)
    return piece
