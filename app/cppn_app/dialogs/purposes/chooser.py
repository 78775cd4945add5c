"""The controls that choose a purpose, one of its offers and a format, with that offer's fields."""

from collections.abc import Collection, Iterator, Mapping

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QTabBar

from cppn.export.outputs import Output
from cppn_app.dialogs.purposes import PURPOSES
from cppn_app.dialogs.purposes.kit import FORMATS, Field, Offer, Purpose
from cppn_app.dialogs.remembering import put
from cppn_app.widgets.controls import choices, described


def _purposes(*, with_folders: bool) -> Iterator[Purpose]:
    for purpose in PURPOSES:
        offers = [o for o in purpose.offers if with_folders or not Output(o.content, "").is_folder]
        if offers:
            yield purpose._replace(offers=offers)


class Chooser(QObject):
    purpose_changed = Signal()

    def __init__(
        self, form: QFormLayout, advanced: QFormLayout, *, with_folders: bool, is_flat: bool
    ) -> None:
        """A picture that is not flat starts in a format that takes it as it is."""
        super().__init__(form)
        self._form, self._advanced, self._is_flat = form, advanced, is_flat
        self._purposes = list(_purposes(with_folders=with_folders))
        self.tabs = described(QTabBar(), "What it is for")
        for each in self._purposes:
            self.tabs.setTabToolTip(self.tabs.addTab(each.title), each.tip)
        self.content = choices("Export", "What the file holds")
        self.format = choices("File type", "The kind of file")
        form.addRow("Export", self.content)
        form.addRow("File type", self.format)
        offers = [offer for each in self._purposes for offer in each.offers]
        self._fields = {make: make() for make in dict.fromkeys(each.fields for each in offers)}
        titles = {each.fields: each.title for each in reversed(offers)}
        self.all_fields = {
            f"{titles[make]}: {name}": field
            for make, fields in self._fields.items()
            for name, field in fields.items()
        }
        """By the key that each is remembered under."""
        self._offer_contents()
        self.tabs.currentChanged.connect(self._offer_contents)
        self.content.currentIndexChanged.connect(self._offer_formats)

    def _form_of(self, field: Field) -> QFormLayout:
        return self._advanced if field.is_advanced else self._form

    def add_fields(self) -> None:
        """After the rows of the form so far, and before the advanced ones."""
        others = self._advanced.rowCount()
        for field in self.all_fields.values():
            form = self._form_of(field)
            place = form.rowCount() - others if field.is_advanced else form.rowCount()
            form.insertRow(place, field.label, field.control)

    def show_fields(self, names: Collection[str]) -> None:
        for fields in self._fields.values():
            for name, field in fields.items():
                is_shown = fields is self.fields and name in names
                self._form_of(field).setRowVisible(field.control, is_shown)

    def start_at(self, medium: str) -> None:
        put(self.tabs, medium.capitalize())

    @property
    def purpose(self) -> Purpose:
        return self._purposes[self.tabs.currentIndex()]

    @property
    def offer(self) -> Offer:
        return self.purpose.offers[max(self.content.currentIndex(), 0)]

    @property
    def fields(self) -> Mapping[str, Field]:
        return self._fields[self.offer.fields]

    @property
    def _format(self) -> tuple[str, int]:
        return FORMATS[self.format.currentText() or self.offer.formats[0]]

    @property
    def output(self) -> Output:
        return Output(self.offer.content, self._format[0])

    @property
    def settings(self) -> dict[str, object]:
        return {"depth": self._format[1]} | {name: f.read() for name, f in self.fields.items()}

    def _offer_contents(self) -> None:
        with QSignalBlocker(self.content):
            self.content.clear()
            self.content.addItems([each.title for each in self.purpose.offers])
        self._form.setRowVisible(self.content, self.content.count() > 1)
        self._offer_formats()
        self.purpose_changed.emit()

    def _offer_formats(self) -> None:
        with QSignalBlocker(self.format):
            self.format.clear()
            self.format.addItems(self.offer.formats)
            if self.output == Output("picture", ".pdf") and not self._is_flat:
                self.format.setCurrentText("TIFF")
