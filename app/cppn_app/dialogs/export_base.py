"""What the two export dialogs share: a preview beside a form, and a check before going on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from cppn.errors import CppnError
from cppn_app.widgets.controls import STRETCH, choices, column, described, label, row

_SMOOTHING = [("None", 1), ("Good (2 × 2)", 2), ("Better (3 × 3)", 3), ("Best (5 × 5)", 5)]


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, preview: QWidget, samples: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        preview.setMinimumSize(420, 420)
        self.form = QFormLayout()
        self.samples = choices("Antialiasing", "Points averaged in each pixel", _SMOOTHING)
        self.samples.setCurrentIndex(self.samples.findData(samples))
        self.cluster = QLineEdit(placeholderText="This computer")
        described(
            self.cluster, "Cluster", "The address of a dask.distributed scheduler to render on"
        )
        self.summary = label(dim=True, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = row(
            preview,
            column(self.form, self.summary, STRETCH, buttons, spacing=12),
            margin=14,
            spacing=16,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def finish_form(self) -> None:
        self.form.addRow("Antialiasing", self.samples)
        self.form.addRow("Render on", self.cluster)
        self.refresh()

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
