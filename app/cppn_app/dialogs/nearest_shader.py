"""Says why a picture cannot be a shader, beside the nearest one that can."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from cppn.media import MOST_SHADER_COPIES
from cppn.model.genome import Genome
from cppn_app.dialogs.dialog import Dialog
from cppn_app.widgets.controls import column, described, label, row
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import RenderQueue

_SIDE = 320


class NearestShaderDialog(Dialog):
    loop_requested = Signal()

    def __init__(
        self, parent: QWidget, queue: RenderQueue, genome: Genome, nearest: Genome
    ) -> None:
        super().__init__(parent, "Export Shader")
        self.reason = label(
            "This picture has too many copies for a shader, which holds at most "
            f"{MOST_SHADER_COPIES}. Export the nearest picture that fits, or film this one as a "
            "loop. To breed only pictures that fit, set Made for to A shader in Options.",
            wrap=True,
        )
        self.views = PictureView(queue), PictureView(queue)
        pictures = {"This picture": genome, "The nearest that fits": nearest}
        columns = []
        for view, (title, shown) in zip(self.views, pictures.items(), strict=True):
            described(view, title).setMinimumSize(_SIDE, _SIDE)
            view.show_genome(shown, shown.aspect)
            columns.append(column(view, label(title, dim=True)))
            columns[-1].setStretch(0, 1)
        buttons, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.loop = buttons.addButton("Export a Loop…", role.ActionRole)
        self.loop.clicked.connect(self._film)
        self.export = buttons.addButton("Export the Nearest…", role.AcceptRole)
        self.export.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        layout = column(self.reason, row(*columns, spacing=12), buttons, margin=14, spacing=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.export.setFocus()

    def _film(self) -> None:
        self.reject()
        self.loop_requested.emit()

    def _stop(self) -> None:
        for view in self.views:
            view.show_genome(None)
