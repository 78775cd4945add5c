"""The strip under the pictures: a line of guidance, progress, and the few everyday controls."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSlider, QWidget

from cppn.workspace import Activity
from cppn_app.widgets.controls import (
    STRETCH,
    action_button,
    button,
    column,
    described,
    label,
    row,
)
from cppn_app.widgets.numbers import NumberField, Scale
from cppn_app.workers.services import Services

_MESSAGE_MS = 5000
_STEPS = 1000
_SLOW = {Activity.EXPLORING: "Exploring", Activity.FITTING: "Reading the drawing"}
_LEFT = ("reroll", "draw", "explore", "undo", "redo")
_RIGHT = ("history", "play", "gallery", "options")
_LATER = ("explore", "undo", "redo", "history")
"""Hidden until the first step is taken. Their room is kept, so that no other moves then."""


class Progress(QWidget):
    def __init__(self, name: str, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.text = label(dim=True)
        self.text.setMaximumWidth(380)
        self.meter = described(QProgressBar(maximum=_STEPS, textVisible=False), f"{name} progress")
        self.meter.setFixedWidth(110)
        self.cancel = button("Cancel", f"Stop {name.lower()}", cancel)
        self.cancel.setStyleSheet("padding: 0 6px")
        self.setLayout(row(self.text, self.meter, self.cancel))
        self.hide()

    def report(self, text: str, done: float) -> None:
        self.text.setText(text)
        self.meter.setValue(round(_STEPS * done))
        self.show()


class Bar(QWidget):
    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        workspace, exports = services.workspace, services.exports
        self._workspace, self._hint = workspace, ""
        self.hint = label(dim=True)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hint.setFixedHeight(self.fontMetrics().height() + 8)  # progress must not move the grid
        self.hint.setIndent(9)
        self._message = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message.timeout.connect(lambda: self.set_hint(self._hint))
        self.working = Progress("Working", workspace.cancel)
        self.exporting = Progress("Exporting", exports.cancel)
        status = row(self.hint, self.working, self.exporting, spacing=16)
        status.setStretch(0, 1)

        tip = "How different the children look ( [ and ] )"
        self.strength = described(QSlider(Qt.Orientation.Horizontal), "Strength", tip)
        self.strength.setFixedWidth(120)
        self.percent = described(
            NumberField(self.strength, Scale(0, 100, "%")), "Strength value", tip
        )
        self.percent.setProperty("dim", True)
        self.strength.valueChanged.connect(
            lambda value: workspace.set_options(strength=value / 100)
        )
        self.buttons = {name: action_button(actions[name]) for name in (*_LEFT, *_RIGHT, "breed")}
        left, right = ([self.buttons[name] for name in names] for names in (_LEFT, _RIGHT))
        breed = self.buttons["breed"]
        breed.setObjectName("primary")
        strength = row(
            label("Subtle", dim=True), self.strength, label("Wild", dim=True), self.percent
        )
        strength.setContentsMargins(14, 0, 8, 0)
        self.setLayout(
            column(
                status,
                row(*left, STRETCH, *right, strength, breed, spacing=2),
                spacing=0,
            )
        )
        self.setContentsMargins(6, 2, 8, 6)

        for name in _LATER:
            policy = self.buttons[name].sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            self.buttons[name].setSizePolicy(policy)
            self.buttons[name].hide()

        workspace.settings_changed.connect(self._show_strength)
        workspace.activity_changed.connect(lambda: self._show_progress(0))
        workspace.progressed.connect(self._show_progress)
        exports.progressed.connect(self.exporting.report)
        exports.idled.connect(self.exporting.hide)
        services.said.connect(self.say)
        self._show_strength()

    def show_the_rest(self) -> None:
        for name in _LATER:
            self.buttons[name].show()

    def _show_strength(self) -> None:
        self.percent.show_number(100 * self._workspace.options.strength)
        self.percent.refresh()

    def _show_progress(self, done: float) -> None:
        if self._workspace.activity in _SLOW:
            self.working.report(_SLOW[self._workspace.activity], done)
        else:
            self.working.hide()

    def set_hint(self, hint: str) -> None:
        if hint != self._hint or not self._message.isActive():
            self._message.stop()
            self.hint.setText(hint)
        self._hint = hint

    def say(self, message: str) -> None:
        """Replaces the hint for a moment."""
        self.hint.setText(message)
        self._message.start()
