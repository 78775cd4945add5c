"""What the export dialogs share: a preview beside a form, a memory, and a check before going on."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from cppn.errors import CppnError
from cppn.model.genome import Genome
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import (
    STRETCH,
    button,
    check_box,
    choices,
    column,
    described,
    label,
    row,
)

Control = QComboBox | QAbstractButton | QSpinBox | QDoubleSpinBox | QLineEdit

_SMOOTHING = [("Where it shows", None), ("None", 1), ("3 × 3", 3), ("5 × 5", 5), ("8 × 8", 8)]
_FORM_WIDTH = 400


def _value_of(control: Control) -> object:
    if isinstance(control, QComboBox):
        return control.currentText()
    if isinstance(control, QAbstractButton):
        return control.isChecked()
    return control.text() if isinstance(control, QLineEdit) else control.value()


def _put(control: Control, value: object) -> None:
    if isinstance(control, QComboBox):
        control.setCurrentIndex(
            control.findText(str(value)) if value == "" else max(control.findText(str(value)), 0)
        )
    elif isinstance(control, QAbstractButton):
        control.setChecked(bool(value))
    elif isinstance(control, QLineEdit):
        control.setText(str(value))
    else:
        with suppress(TypeError, OverflowError):  # the file may have been edited
            control.setValue(value)  # type: ignore[arg-type]


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, preview: QWidget, *tools: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        preview.setMinimumSize(440, 440)
        self.is_new_job = True
        self.form, self.advanced = QFormLayout(), QFormLayout()
        self.transparent = check_box("Transparent ground", "Leave the ground clear")
        self.samples = choices("Antialiasing", "Points averaged in each pixel", _SMOOTHING)
        self.cluster = QLineEdit(placeholderText="This computer")
        described(
            self.cluster, "Cluster", "The address of a dask.distributed scheduler to render on"
        )
        self.advanced.addRow("Antialiasing", self.samples)
        self.advanced.addRow("Render on", self.cluster)
        self.advanced.setContentsMargins(0, 0, 0, 0)
        hidden = QWidget(visible=False)
        hidden.setLayout(self.advanced)
        self.more = button("More", "Antialiasing, and rendering on a cluster")
        self.more.setCheckable(True)
        self.more.toggled.connect(hidden.setVisible)
        self.summary = label(dim=True, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        side = QWidget()
        side.setMinimumWidth(_FORM_WIDTH)
        side.setLayout(
            column(
                self.form,
                hidden,
                self.summary,
                STRETCH,
                row(self.more, *tools, buttons),
                spacing=12,
            )
        )
        layout = row(preview, side, margin=14, spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.export.setFocus()

    def remember(
        self,
        name: str,
        genomes: Sequence[Genome],
        own: Mapping[str, Control],
        habits: Collection[str] = (),
    ) -> None:
        """Put back what `own` last held for these pictures, in order, and refresh on any change.

        For pictures that were never exported, the `habits` among them are as they were last time.
        """
        personal: dict[str, Control] = {
            "samples": self.samples,
            "cluster": self.cluster,
            "more": self.more,
        }
        own = {"transparent": self.transparent, **own}
        controls, carried = personal | own, {*personal, *habits}
        last = {key: value for key, value in Preferences().dialog(name).items() if key in carried}
        job = Preferences().job(name, genomes)
        self.is_new_job = not job
        last |= job
        for key, control in controls.items():
            if key in last:
                _put(control, last[key])
        for control in controls.values():
            if isinstance(control, QComboBox):
                control.currentIndexChanged.connect(self.refresh)
            elif isinstance(control, QAbstractButton):
                control.toggled.connect(self.refresh)
            elif not isinstance(control, QLineEdit):
                control.valueChanged.connect(self.refresh)

        def keep() -> None:
            values = {key: _value_of(control) for key, control in controls.items()}
            Preferences().remember_dialog(name, {key: values[key] for key in carried})
            Preferences().remember_job(name, genomes, {key: values[key] for key in own})

        self.accepted.connect(keep)

    def describe(self) -> str:
        """Bring the preview up to date and sum the export up, or raise CppnError to forbid it."""
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            text, allowed = self.describe(), True
        except CppnError as error:
            text, allowed = f"Not possible: {error}.", False
        self.summary.setText(text)
        self.export.setEnabled(allowed)
