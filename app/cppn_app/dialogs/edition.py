"""Choosing an edition: how many and how different, and which of its pictures must go."""

from contextlib import suppress
from dataclasses import replace
from threading import Event
from typing import Annotated

import msgspec
from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QSpinBox, QWidget

from cppn.evolution.editions.edition import MOST_PALETTES, Edition
from cppn.evolution.options import MAX_COUNT, Options
from cppn.model.genome import Genome
from cppn_app.dialogs.dialog import Dialog
from cppn_app.dialogs.edition_sheet import EditionSheet
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import (
    STRETCH,
    add_row,
    button,
    column,
    described,
    form,
    label,
    on_delete,
    row,
    slider,
)
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.background import Background
from cppn_app.workers.render_queue import RenderQueue

_STRENGTH_STEPS, _LAST_SEED = 10, 999_999
_PAUSE_MS = 250
_PREVIEW_SIDE = 340
_USUAL_SIZE, _SHARE_OF_SCREEN = QSize(1284, 880), 0.94
_ADVICE = "Reject any that you would not sign, and another takes its number."


class _Choices(msgspec.Struct):
    """With the picture, they make the same edition again."""

    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)] = 50
    strength: Annotated[int, msgspec.Meta(ge=0, le=_STRENGTH_STEPS)] = _STRENGTH_STEPS // 2
    palettes: Annotated[int, msgspec.Meta(ge=1, le=MOST_PALETTES)] = 1
    seed: Annotated[int, msgspec.Meta(ge=1, le=_LAST_SEED)] = 1
    rejected: dict[str, list[int]] = {}
    """For each set that has been tried, so that a slip of a slider loses nothing."""


def _number_box(name: str, tip: str, value: int, most: int) -> QSpinBox:
    return described(QSpinBox(minimum=1, maximum=most, value=value), name, tip)


class EditionDialog(Dialog):
    export_requested = Signal()

    def __init__(
        self, parent: QWidget, queue: RenderQueue, genome: Genome, options: Options
    ) -> None:
        super().__init__(parent, "Edition")
        self._genome, self._options = genome, options
        self._worker, self._cancel = Background(self, "edition"), Event()
        self._edition: Edition | None = None
        last = _Choices()
        with suppress(msgspec.ValidationError):  # the file may have been edited
            last = msgspec.convert(Preferences().job("edition", [genome]), _Choices)
        self._rejections = last.rejected
        self.sheet, self.preview = EditionSheet(queue), PictureView(queue)
        self.preview.setFixedSize(_PREVIEW_SIDE, _PREVIEW_SIDE)
        self.preview.show_genome(genome, genome.aspect)  # until there are others
        self.count = _number_box("Pictures", "How many there are", last.count, MAX_COUNT)
        self.strength = slider("Variety", "How different they are", 0, _STRENGTH_STEPS)
        self.strength.setValue(last.strength)
        self.palettes = _number_box(
            "Palettes", "How many, the picture's own included", last.palettes, MOST_PALETTES
        )
        if options.palette:
            self.palettes.setMaximum(1)
            self.palettes.setSpecialValueText("The locked one")
            self.palettes.setEnabled(False)
        self.seed = _number_box("Set", "Another number gives other pictures", last.seed, _LAST_SEED)
        self.replace = button("Reject", "Another picture takes its number (Delete)", self._reject)
        self.undo = button("Undo", "Bring the last one back (Ctrl+Z)", self._undo)
        self.summary = label(dim=True, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export.setDefault(True)
        self._lay_out(buttons)
        room = self.screen().availableGeometry().size() * _SHARE_OF_SCREEN
        self.resize(room.boundedTo(_USUAL_SIZE))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._connect(buttons)
        self.sheet.setFocus()
        self._make()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        rows, side = form(), QWidget()
        for control in (self.count, self.strength, self.palettes, self.seed):
            add_row(rows, control)
        judging = row(self.replace, self.undo, STRETCH)
        side.setLayout(
            column(self.preview, judging, rows, self.summary, STRETCH, buttons, spacing=10)
        )
        side.setFixedWidth(_PREVIEW_SIDE)
        self.setLayout(row(self.sheet, side, margin=14, spacing=16))

    def _connect(self, buttons: QDialogButtonBox) -> None:
        for control in (self.count, self.strength, self.palettes, self.seed):
            control.valueChanged.connect(self._outdate)
        self._pause.timeout.connect(self._make)
        self._worker.failed.connect(lambda text: self.summary.setText(f"Not possible: {text}."))
        self.sheet.selectionModel().currentChanged.connect(self._show_current)
        on_delete(self.sheet, self.replace.click)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self.undo.click)
        buttons.accepted.connect(self.export_requested)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)

    @property
    def pictures(self) -> list[Genome]:
        return list(self.sheet.pictures)

    @property
    def is_busy(self) -> bool:
        return bool(self._worker.pending or self._pause.isActive())

    @property
    def _set(self) -> str:
        """All that the shapes depend on."""
        return f"{self.count.value()} {self.strength.value()} {self.seed.value()}"

    @property
    def _rejected(self) -> list[int]:
        numbers = self._rejections.get(self._set, [])
        return [number for number in numbers if 1 <= number <= self.count.value()]

    def _enable(self, *, is_up_to_date: bool) -> None:
        self.export.setEnabled(is_up_to_date)
        self.replace.setEnabled(self._edition is not None)
        self.undo.setEnabled(self._edition is not None and bool(self._rejected))

    def _outdate(self) -> None:
        self._cancel.set()
        self._edition = None
        self._pause.start()
        self._enable(is_up_to_date=False)

    def _make(self) -> None:
        self._cancel = cancel = Event()
        count, seed, palettes = (each.value() for each in (self.count, self.seed, self.palettes))
        options = replace(self._options, strength=self.strength.value() / _STRENGTH_STEPS)

        def show(share: float) -> None:
            if not cancel.is_set():
                self.summary.setText(f"Looking for {count:,} good ones: {share:.0%}")

        def work() -> Edition:
            return Edition(
                self._genome,
                count,
                seed=seed,
                options=options,
                palettes=palettes,
                cancel=cancel,
                progress=lambda share: self._worker.post(lambda: show(share)),
            )

        def done(edition: Edition) -> None:
            if not cancel.is_set():
                self._edition = edition
                self._show_without(self._rejected)

        self._enable(is_up_to_date=False)
        self._worker.run(work, done)

    def _show_without(self, rejected: list[int]) -> None:
        def done(pictures: list[Genome]) -> None:
            if self._edition is edition and self._rejected == rejected:
                self._remember()
                self.sheet.show_pictures(pictures)
                self._show_current()
                self.summary.setText(f"{len(rejected):,} rejected." if rejected else _ADVICE)
                self._enable(is_up_to_date=True)

        if edition := self._edition:
            self._rejections[self._set] = rejected
            self._enable(is_up_to_date=False)
            self._worker.run(lambda: edition.pictures(rejected), done)

    def _reject(self) -> None:
        self._show_without([*self._rejected, self.sheet.place + 1])

    def _undo(self) -> None:
        *earlier, last = self._rejected
        self.sheet.go_to(last - 1)
        self._show_without(earlier)

    def _show_current(self) -> None:
        if self.sheet.pictures:
            genome = self.sheet.pictures[self.sheet.place]
            self.preview.show_genome(genome, genome.aspect, blank=False)
            self.replace.setText(f"Reject No. {self.sheet.place + 1}")

    def _remember(self) -> None:
        rejected = {key: numbers for key, numbers in self._rejections.items() if numbers}
        choices = _Choices(
            self.count.value(),
            self.strength.value(),
            self.palettes.value(),
            self.seed.value(),
            rejected,
        )
        Preferences().remember_job("edition", [self._genome], msgspec.to_builtins(choices))

    def _stop(self) -> None:
        self._pause.stop()
        self._cancel.set()
        self._worker.close()
        self.sheet.show_pictures(())
        self.preview.show_genome(None)
