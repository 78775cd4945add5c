"""What the export dialogs share: a preview beside a form, a memory, and a check before going on."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLineEdit,
    QWidget,
)

from cppn.errors import CppnError
from cppn.model.genome import Genome
from cppn_app.dialogs.dialog import Dialog
from cppn_app.dialogs.remembering import Control, on_change, put, value_of
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    button,
    check_box,
    choices,
    column,
    described,
    form,
    label,
    line_up,
    row,
)

_SMOOTHING = [("Where it shows", None), ("None", 1), ("3 × 3", 3), ("5 × 5", 5), ("8 × 8", 8)]
_FORM_WIDTH, _SPACING = 420, 12


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, preview: QWidget, *tools: QWidget) -> None:
        super().__init__(parent, title)
        preview.setMinimumSize(440, 440)
        self.is_new_job = True
        self.form, self.advanced = form(), form()
        self.transparent = check_box("Transparent ground", "Leave the ground clear")
        self.samples = choices("Antialiasing", "Points averaged in each pixel", _SMOOTHING)
        self.cluster = QLineEdit(placeholderText="This computer")
        described(
            self.cluster, "Cluster", "The address of a dask.distributed scheduler to render on"
        )
        self.advanced.addRow("Antialiasing", self.samples)
        self.advanced.addRow("Render on", self.cluster)
        self.advanced.setSpacing(_SPACING)
        hidden = QWidget(visible=False)
        hidden.setLayout(self.advanced)
        self.more = button("More", "The settings that are seldom needed")
        self.more.setCheckable(True)
        self.more.toggled.connect(hidden.setVisible)
        self.summary = label(dim=True, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        scrolling = Scrolling()
        scrolling.fill(column(self.form, hidden, STRETCH, spacing=_SPACING))
        scrolling.setMinimumWidth(_FORM_WIDTH)
        self.side = column(
            scrolling, self.summary, row(self.more, *tools, buttons), spacing=_SPACING
        )
        layout = row(preview, self.side, margin=14, spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.export.setDefault(True)  # only now can the dialog learn of it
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
                put(control, last[key])
        for control in controls.values():
            on_change(control, self.refresh)

        def keep() -> None:
            values = {key: value_of(control) for key, control in controls.items()}
            Preferences().remember_dialog(name, {key: values[key] for key in carried})
            Preferences().remember_job(name, genomes, {key: values[key] for key in own})

        self.accepted.connect(keep)

    @property
    def address(self) -> str:
        """Of a cluster to render on, if any."""
        return self.cluster.text().strip()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        line_up(self.form, self.advanced)

    def describe(self) -> str:
        """Bring the preview up to date and sum the export up, or raise CppnError to forbid it."""
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            text, allowed = self.describe(), True
        except CppnError as error:
            text, allowed = f"Not possible: {error}.", False
        self.summary.setText(text)
        if self.export.hasFocus() and not allowed:
            self.setFocus()  # or Cancel would take it, and Enter would then cancel
        self.export.setEnabled(allowed)
