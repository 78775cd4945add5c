"""Choosing what a picture is for and what it is to be, beside a preview of the real output."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFormLayout, QLineEdit, QTabBar, QWidget

from cppn.errors import CppnError, OptionError
from cppn.export import Press, Print, proofs
from cppn.export.orders import Crop, Named, Order, resized
from cppn.export.outputs import Output
from cppn.export.sizes import parse_sizes
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.workspace import Editor
from cppn_app.dialogs.export_base import ExportDialog
from cppn_app.dialogs.export_notes import notes_on
from cppn_app.dialogs.proofs import Proofs
from cppn_app.dialogs.purposes import PURPOSES
from cppn_app.dialogs.purposes.inks import InkNames
from cppn_app.dialogs.purposes.kit import FORMATS, Field, Offer, Purpose, Subject
from cppn_app.dialogs.remembering import Control
from cppn_app.dialogs.sheet_size import SheetSize
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import button, check_box, choices, described, label
from cppn_app.widgets.loupe import Loupe
from cppn_app.workers.render_queue import RenderQueue

_OPENING_SIZE = 1040, 660


def _purposes(*, with_folders: bool) -> Iterator[Purpose]:
    for purpose in PURPOSES:
        offers = [o for o in purpose.offers if with_folders or not Output(o.content, "").is_folder]
        if offers:
            yield purpose._replace(offers=offers)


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
        self._purposes = list(_purposes(with_folders=not edition_of))
        self._cropping.show(self._original)
        self._make_controls()
        self._lay_out()
        titles = [each.title.lower() for each in self._purposes]
        self.purpose.setCurrentIndex(titles.index(medium) if medium in titles else 0)
        self._offer_contents()
        self.purpose.currentChanged.connect(self._offer_contents)
        self.content.currentIndexChanged.connect(self._offer_formats)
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
        self.purpose = described(QTabBar(), "What it is for")
        for each in self._purposes:
            self.purpose.setTabToolTip(self.purpose.addTab(each.title), each.tip)
        self.content = choices("Export", "What the file holds")
        self.format = choices(
            "Format", "Only PNG and SVG carry the genome, to open and breed again"
        )
        self.also = QLineEdit(placeholderText="More sizes, such as 1080x1080, 30x40cm")
        described(self.also, "Also at", "A file for each of these sizes too")
        self.all_picks = check_box(f"All {len(self._picks)} picks", "A file for each pick")
        self.dither = check_box(
            "Dither against banding", "Add faint noise that hides steps in slow gradients"
        )
        makers = dict.fromkeys(o.fields for each in self._purposes for o in each.offers)
        self._fields = {make: make() for make in makers}

    def _form_of(self, field: Field) -> QFormLayout:
        return self.advanced if field.is_advanced else self.form

    def _lay_out(self) -> None:
        self.side.insertWidget(0, label("What is it for?", dim=True))
        self.side.insertWidget(1, self.purpose)
        self.form.addRow("Export", self.content)
        self.form.addRow("Format", self.format)
        self.sheet = SheetSize(self.form, self._original.aspect)
        for field in (each for fields in self._fields.values() for each in fields.values()):
            form = self._form_of(field)
            # The advanced ones go before the two that every export has.
            place = form.rowCount() - 2 if field.is_advanced else form.rowCount()
            form.insertRow(place, field.label, field.control)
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
        titles = {o.fields: o.title for each in self._purposes for o in reversed(each.offers)}
        fields = {
            f"{titles[make]}: {name}": field
            for make, made in self._fields.items()
            for name, field in made.items()
        }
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

    @property
    def _purpose(self) -> Purpose:
        return self._purposes[self.purpose.currentIndex()]

    @property
    def _offer(self) -> Offer:
        return self._purpose.offers[max(self.content.currentIndex(), 0)]

    @property
    def fields(self) -> Mapping[str, Field]:
        """Of what is on offer now."""
        return self._fields[self._offer.fields]

    @property
    def _format(self) -> tuple[str, int]:
        return FORMATS[self.format.currentText() or self._offer.formats[0]]

    @property
    def _output(self) -> Output:
        return Output(self._offer.content, self._format[0])

    def _offer_contents(self) -> None:
        with QSignalBlocker(self.content):
            self.content.clear()
            self.content.addItems([each.title for each in self._purpose.offers])
        self.form.setRowVisible(self.content, self.content.count() > 1)
        self._offer_formats()
        self.sheet.offer(self._purpose.centimetres)

    def _offer_formats(self) -> None:
        """A picture starts in a format that takes it as it is."""
        formats = self._offer.formats
        needs_pixels = self._offer.content == "picture" and formats[0] == "PDF"
        with QSignalBlocker(self.format):
            self.format.clear()
            self.format.addItems(formats)
            if needs_pixels and not MEDIA["print"].can_take(self._original):
                self.format.setCurrentText("TIFF")

    def _settings(self) -> dict[str, object]:
        return {
            "samples": self.samples.currentData(),
            "depth": self._format[1],
            "dither": self.dither.isChecked(),
            "transparent": self.transparent.isChecked(),
            **{name: field.read() for name, field in self.fields.items()},
        }

    def _matters(self) -> set[str]:
        names = self._output.settings(str(self._settings().get("inks", "rgb")))
        if "sheets" in names:
            plain = Order([("", self._original)], [self._output.print_with({})], self._output)
            return names if plain.made_possible().has_sheets else names - {"sheets"}
        return names

    def _show_what_matters(self) -> None:
        has = self._matters()
        for fields in self._fields.values():
            for name, field in fields.items():
                matters = fields is self.fields and name in has
                self._form_of(field).setRowVisible(field.control, matters)
        self.form.setRowVisible(self.transparent, "transparent" in has)
        for control in (self.samples, self.dither, self.cluster):
            self.advanced.setRowVisible(control, "samples" in has)
        is_real, in_pixels = self._purpose.centimetres is not None, self.sheet.size.unit == "px"
        self.sheet.unit.setVisible(is_real)
        self.sheet.dpi.setVisible(is_real and (in_pixels or "samples" in has))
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
        """The picture on show, as it will be drawn."""
        return self._order_of([("", self._original)]).made_possible()

    def _show_inks(self) -> None:
        names = self.fields.get("names")
        if names and isinstance(names.control, InkNames) and "names" in self._matters():
            alone = self._alone()
            unnamed = replace(alone.sizes[0], press=Press())
            names.control.show_inks(proofs.inks_of(alone.pictures[0][1], unnamed))

    def describe(self) -> str:
        self._show_what_matters()
        try:
            self._show_inks()
            alone = self._alone()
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
        self.proofs.prove(Subject(shown, size, self._output), self._offer.prove)
        if self.proofs.problem:
            raise OptionError(self.proofs.problem)
        made = [f"{self.proofs.summary.rstrip('.')}."] if self.proofs.summary else []
        return " ".join(
            [*notes_on(self.order(), self._original, alone, self.sheet.size.unit), *made]
        )
