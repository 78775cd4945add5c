"""The commands that send pictures out: each asks what it must, then hands the work on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from cppn.errors import CppnError
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.options import Options
from cppn.export import Job, Print, export_edition, export_shader
from cppn.export.film import export_planned
from cppn.export.orders import Named, Order
from cppn.export.still import png_bytes
from cppn.files import unused_path
from cppn.formats.loading import save
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.model.view import half_size, size_for
from cppn.motion import Loop, Morph
from cppn.sketchbook import Sketchbook
from cppn_app.dialogs.edition import EditionDialog
from cppn_app.dialogs.export_motion import MotionDialog
from cppn_app.dialogs.export_picture import PictureDialog
from cppn_app.dialogs.files import ask_for_folder, ask_to_save
from cppn_app.dialogs.nearest_shader import NearestShaderDialog
from cppn_app.system.clipboard import copy_picture
from cppn_app.system.preferences import Preferences, PrintScale
from cppn_app.workers.services import Services

_CLIPBOARD_SIDE = 1600


def _remember_scale(order: Order) -> None:
    """For the inspector's loupe."""
    if not order.output.has_pixels:
        return
    (_, genome), size = order.pictures[0], order.sizes[0]
    half, span = half_size(genome.aspect), min(size.raster_for(genome).spans)
    longer_side = round(span * max(half.real, half.imag))
    Preferences().remember_print(PrintScale(longer_side, size.dpi or 1))


class Exporting:
    def __init__(self, window: QWidget, services: Services) -> None:
        self._window, self._workspace, self._said = window, services.workspace, services.said
        self._queue, self._jobs, self._chores = services.queue, services.exports, services.chores

    def save_genome(self, name: str, genome: Genome) -> None:
        def chosen(path: Path, overwrite: bool) -> None:
            self._chores.run(
                lambda: save(genome, path, overwrite=overwrite),
                lambda _: self._said.emit(f"Saved {path.name}"),
            )

        ask_to_save(self._window, "Save Genome", name, ".cppn", chosen)

    def copy(self, genome: Genome) -> None:
        size = Print(*size_for(genome.aspect, _CLIPBOARD_SIDE))

        def work() -> tuple[bytes, QImage]:
            data = png_bytes(genome, size)
            return data, QImage.fromData(data)

        def done(result: tuple[bytes, QImage]) -> None:
            copy_picture(*result)
            self._said.emit("Copied the picture")

        self._chores.run(work, done)

    def pictures(self, pictures: Sequence[Named], picks: Sequence[Named] = ()) -> None:
        dialog = PictureDialog(
            self._window, self._queue, pictures, picks, medium=self._workspace.options.medium
        )
        dialog.accepted.connect(lambda: self._place(dialog.order(), dialog.address))
        dialog.open()

    def _place(self, order: Order, address: str) -> None:
        def export(paths: Sequence[Path], overwrite: bool, job: Job) -> None:
            order.made_possible().export(paths, job=job, overwrite=overwrite)

        def one(path: Path, overwrite: bool) -> None:
            _remember_scale(order)
            self._jobs.start(path.name, partial(export, [path], overwrite), address)

        def many(folder: Path) -> None:
            _remember_scale(order)
            title = order.output.content if order.output.is_folder else f"{len(order)} pictures"
            self._jobs.start(
                f"{title} into {folder.name or folder}",
                lambda job: export(order.paths_in(folder, unused=True), False, job),
                address,
            )

        if order.is_one_file:
            ask_to_save(self._window, "Export Picture", order.pictures[0][0], order.suffix, one)
        else:
            ask_for_folder(self._window, "Export into a Folder", many)

    def edition(self, name: str, genome: Genome) -> None:
        """Of the picture as it is, so few of the options for breeding apply."""
        chosen = self._workspace.options
        options = Options(
            palette=chosen.palette, outline=chosen.outline, functions=chosen.functions
        )
        series = EditionDialog(self._window, self._queue, genome, options)

        def ask_for_size() -> None:
            pictures = [(name, each) for each in series.pictures]
            sizes = PictureDialog(series, self._queue, pictures, edition_of=genome)
            sizes.accepted.connect(
                lambda: self._place_edition(series, sizes.order(), sizes.address)
            )
            sizes.open()

        series.export_requested.connect(ask_for_size)
        series.open()

    def _place_edition(self, series: EditionDialog, order: Order, address: str) -> None:
        name = order.pictures[0][0]

        def chosen(folder: Path) -> None:
            def export(job: Job) -> None:
                pictures = [genome for _, genome in order.made_possible().pictures]
                own = unused_path(folder, f"{name} edition", "")
                export_edition(
                    pictures, own, order.sizes[0], name=name, suffix=order.suffix, job=job
                )

            _remember_scale(order)
            self._jobs.start(
                f"an edition of {len(order):,} into {folder.name or folder}", export, address
            )
            series.accept()

        ask_for_folder(series, "Put the Edition's Folder In", chosen)

    def loop(self, name: str, genome: Genome) -> None:
        self._chores.run(lambda: Loop(genome), partial(self._film, "Export Loop", f"{name} loop"))

    def morph(self, genomes: Sequence[Genome]) -> None:
        self._film("Export Morph", "Morph", Morph(genomes))

    def ancestry(self, name: str, place: int) -> None:
        def read(book: Sketchbook) -> Morph:
            grid = self._workspace.grid  # by now it holds any edit that was just made
            if grid is None or len(line := book.ancestry(grid.ref(place))) < 2:
                raise CppnError("This picture has no ancestors to film: breed from it first.")
            return Morph(line, loops=False)

        self._workspace.ask(read, partial(self._film, "Export Ancestry", f"{name} ancestry"))

    def _film(self, title: str, name: str, film: Loop | Morph) -> None:
        dialog = MotionDialog(self._window, self._queue, title, film)
        dialog.accepted.connect(lambda: self._ask_where(dialog, name))
        dialog.open()

    def _ask_where(self, dialog: MotionDialog, name: str) -> None:
        plan, limit, address = dialog.plan, dialog.max_size, dialog.address

        def chosen(path: Path, overwrite: bool) -> None:
            def export(job: Job) -> str:
                named = replace(plan, suffix=plan.suffix and path.suffix.lower())
                return export_planned(named, path, max_size=limit, job=job, overwrite=overwrite)

            self._jobs.start(path.name, export, address)

        if suffix := plan.suffix:
            ask_to_save(self._window, dialog.windowTitle(), name, suffix, chosen)
        else:
            plain = name.replace(".", " ")  # an ending would choose a format
            ask_for_folder(
                self._window,
                "Put a Folder of Frames In",
                lambda folder: chosen(unused_path(folder, plain, ""), False),
            )

    def shader(self, name: str, genome: Genome, suffix: str) -> None:
        def nearest() -> Genome | None:
            return None if MEDIA["shader"].can_take(genome) else fitted_to_medium(genome, "shader")

        def offer(found: Genome | None) -> None:
            if found is None:
                self._save_shader(name, genome, suffix)
                return
            dialog = NearestShaderDialog(self._window, self._queue, genome, found)
            dialog.accepted.connect(lambda: self._save_shader(name, found, suffix))
            dialog.loop_requested.connect(lambda: self.loop(name, genome))
            dialog.open()

        self._chores.run(nearest, offer)

    def _save_shader(self, name: str, genome: Genome, suffix: str) -> None:
        def chosen(path: Path, overwrite: bool) -> None:
            self._jobs.start(path.name, lambda _: export_shader(genome, path, overwrite=overwrite))

        ask_to_save(self._window, "Export Shader", name, suffix, chosen)
