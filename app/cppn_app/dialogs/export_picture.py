"""Choosing what a picture is for and what it is to be, beside a preview of the real output."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from cppn.errors import CppnError, OptionError
from cppn.export import Print
from cppn.export.orders import Crop, Named, Order, resized
from cppn.export.outputs import Output
from cppn.export.sizes import parse_sizes
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.workspace import Editor
from cppn_app.dialogs.export_base import ExportDialog
from cppn_app.dialogs.export_notes import notes_on
from cppn_app.dialogs.proofs import Proofs
from cppn_app.dialogs.purposes.chooser import Chooser
from cppn_app.dialogs.purposes.inks import InkNames
from cppn_app.dialogs.purposes.kit import Subject
from cppn_app.dialogs.remembering import Control
from cppn_app.dialogs.sheet_size import SheetSize
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import button, check_box, described, label
from cppn_app.widgets.loupe import Loupe
from cppn_app.workers.render_queue import RenderQueue

_OPENING_SIZE = 1040, 660


class PictureDialog(ExportDialog):
    def __init__(
        self,
        parent: QWidget,
        queue: RenderQueue,
        pictures: Sequence[Named],
        picks: Sequence[Named] = (),
        *,
        edition_of: Genome | None = None,
        medium: str = "any",
    ) -> None:
        """`picks` are offered in place of the one picture. An edition has one file for each.

        A picture that was never exported starts at the `medium` that it was bred for.
        """
        self._cropping = Editor(lambda *_: None)
        self.preview = described(
            Canvas(self._cropping, queue), "Crop", "Drag to pan, and wheel to zoom"
        )
        self.proofs = Proofs(self.preview, queue)
        self.loupe = Loupe(self.preview, self._cropping, queue)
        self.magnify = button("Loupe", "See the export's own pixels, at 100% (Z)")
        self.magnify.setCheckable(True)
        self.magnify.setShortcut(QKeySequence("Z"))
        self.magnify.toggled.connect(self._magnify)
        title = "Export Picture" if len(pictures) == 1 else f"Export {len(pictures)} Pictures"
        super().__init__(parent, title, self.proofs, self.magnify)
        self._is_edition = edition_of is not None
        self._pictures, self._picks, self._original = pictures, picks, pictures[0][1]
        self._cropping.show(self._original)
        self._make_controls()
        self._offer_sizes()
        self.chooser.purpose_changed.connect(self._offer_sizes)
        self.chooser.start_at(medium)
        self._remember(edition_of)
        self.sheet.adopt()
        for signal in (self.sheet.changed, self.all_picks.toggled, self.proofs.finished):
            signal.connect(self.refresh)
        self._cropping.changed.connect(self._cropped)
        for signal in (self.purpose.currentChanged, self.content.currentIndexChanged):
            signal.connect(self.proofs.show_output)
        self.sheet.ratio.refused.connect(self.summary.setText)
        self.finished.connect(self._stop)
        self.refresh()
        self.proofs.show_output()
        self.resize(*_OPENING_SIZE)

    def _make_controls(self) -> None:
        is_flat = MEDIA["print"].can_take(self._original)
        self.chooser = chooser = Chooser(
            self.form, self.advanced, with_folders=not self._is_edition, is_flat=is_flat
        )
        self.purpose, self.content, self.format = chooser.tabs, chooser.content, chooser.format
        self.also = QLineEdit(placeholderText="More sizes, such as 1080x1080, 30x40cm")
        described(self.also, "Also at", "A file for each of these sizes too")
        self.all_picks = check_box(f"All {len(self._picks)} picks", "A file for each pick")
        self.dither = check_box(
            "Dither against banding", "Add faint noise that hides steps in slow gradients"
        )
        self.side.insertWidget(0, label("What is it for?", dim=True))
        self.side.insertWidget(1, self.purpose)
        self.sheet = SheetSize(self.form, self._original.aspect)
        chooser.add_fields()
        self.form.addRow("", self.transparent)
        self.form.addRow("", self.all_picks)
        self.advanced.addRow("Also at", self.also)
        self.advanced.addRow("", self.dither)
        self.advanced.setRowVisible(self.also, not self._is_edition)
        self.form.setRowVisible(self.all_picks, len(self._picks) > 1)
        self.form.setRowVisible(self.sheet.repeat, bool(self._original.symmetry.pattern))

    def _remember(self, edition_of: Genome | None) -> None:
        own: dict[str, Control] = {
            name: getattr(self, name) for name in ("purpose", "content", "format", "also", "dither")
        }
        fields = self.chooser.all_fields
        self.remember(
            "edition's size" if edition_of else "picture",
            [edition_of] if edition_of else [genome for _, genome in self._pictures],
            own | self.sheet.controls | {key: field.control for key, field in fields.items()},
            [key for key, field in fields.items() if field.is_habit],
        )

    def _stop(self) -> None:
        self.preview.stop()
        self.proofs.stop()
        self.loupe.set_on(False)

    def _magnify(self, is_on: bool) -> None:
        if is_on:
            self.proofs.show_crop()
        self.loupe.set_on(is_on)

    def _cropped(self) -> None:
        if self._cropping.dirty:  # and not merely shown in another style
            self.refresh()

    def _offer_sizes(self) -> None:
        self.sheet.offer(self.chooser.purpose.centimetres)

    @property
    def _output(self) -> Output:
        return self.chooser.output

    @property
    def address(self) -> str:
        """Only pixels are drawn on a cluster."""
        return super().address if "samples" in self._matters() else ""

    def _settings(self) -> dict[str, object]:
        return {
            "samples": self.samples.currentData(),
            "dither": self.dither.isChecked(),
            "transparent": self.transparent.isChecked(),
            **self.chooser.settings,
        }

    def _matters(self) -> set[str]:
        names = self._output.settings(str(self._settings().get("inks", "rgb")))
        if "sheets" in names:
            plain = Order([("", self._original)], [self._output.print_with({})], self._output)
            return names if plain.made_possible().has_sheets else names - {"sheets"}
        return names

    def _show_what_matters(self) -> None:
        has = self._matters()
        self.chooser.show_fields(has)
        self.form.setRowVisible(self.transparent, "transparent" in has)
        for control in (self.samples, self.dither, self.cluster):
            self.advanced.setRowVisible(control, "samples" in has)
        is_real = self.chooser.purpose.centimetres is not None
        self.sheet.unit.setVisible(is_real)
        self.sheet.dpi.setVisible(is_real and (self.sheet.size.unit == "px" or "samples" in has))
        self.magnify.setVisible(self._output.has_pixels)
        if not self._output.has_pixels:
            self.magnify.setChecked(False)

    @property
    def _chosen(self) -> Sequence[Named]:
        return self._picks if self.all_picks.isChecked() else self._pictures

    def _sizes(self) -> list[Print]:
        sheet = self.sheet
        repeat = sheet.repeat_pixels if self._original.symmetry.pattern else None
        matters = self._matters()
        settings = {name: value for name, value in self._settings().items() if name in matters}
        usual = self._output.print_with(settings, Print(dpi=sheet.dpi.value(), repeat=repeat))
        first = resized(usual, sheet.size)
        if sheet.is_as_shown and any(g.aspect != self._original.aspect for _, g in self._chosen):
            first = replace(usual, longer_side=max(sheet.pixels))  # each keeps its own shape
        return [first, *(resized(usual, each) for each in parse_sizes(self.also.text()))]

    def _order_of(self, pictures: Sequence[Named]) -> Order:
        crop = Crop(self._original, self._cropping.genome.view, self._is_edition)
        return Order(pictures, self._sizes(), self._output, crop)

    def order(self) -> Order:
        """Its `made_possible` is what to export."""
        return self._order_of(self._chosen)

    def _alone(self) -> Order:
        """Of only the picture on show."""
        return self._order_of([("", self._original)])

    def _show_inks(self) -> None:
        names = self.chooser.fields.get("names")
        if names and isinstance(names.control, InkNames) and "names" in self._matters():
            uncropped = replace(self._alone(), crop=None).made_possible().pictures[0][1]
            names.control.show_inks_of(uncropped, transparent=self.transparent.isChecked())

    def describe(self) -> str:
        self._show_what_matters()
        try:
            self._show_inks()
            alone = self._alone().made_possible()
            alone.check()
        except CppnError:
            self.loupe.show_print(None)
            self.proofs.stop()
            raise
        (_, shown), size = alone.pictures[0], alone.sizes[0]
        raster = size.raster_for(shown)
        self.preview.aspect, self.preview.reach = raster.width / raster.height, raster.reach
        self.preview.alpha = size.transparent
        self._cropping.show(shown)
        self.loupe.show_print(size, f"100% of {raster.width:,} × {raster.height:,} pixels")
        self.proofs.prove(Subject(shown, size, self._output), self.chooser.offer.prove)
        if self.proofs.problem:
            raise OptionError(self.proofs.problem)
        notes = list(notes_on(self.order(), self._original, alone, self.sheet.size.unit))
        return " ".join([*notes, self.proofs.summary]).strip()
