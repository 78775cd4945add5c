"""A slider between two pictures."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from cppn.editing.blending import blended
from cppn.model.genome import Genome
from cppn.motion import Frame
from cppn_app.dialogs.dialog import Dialog
from cppn_app.widgets.controls import column, row, slider
from cppn_app.widgets.live import LiveView
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.services import Services

_STEPS = 100
_END_SIDE = 72


class BlendDialog(Dialog):
    kept = Signal(object)

    def __init__(self, parent: QWidget, services: Services, first: Genome, second: Genome) -> None:
        super().__init__(parent, "Blend")
        self._services, self._ends = services, (first, second)
        self._is_blending = self._is_closed = False
        self.preview = LiveView(services.queue)
        self.preview.setMinimumSize(520, 480)
        self.share = slider("Blend", "From one pick to the other", 0, _STEPS, "%")
        self.share.setValue(_STEPS // 2)
        self.share.valueChanged.connect(self._blend)
        self._views = PictureView(services.queue), PictureView(services.queue)
        for view, genome in zip(self._views, self._ends, strict=True):
            view.setFixedSize(_END_SIDE, _END_SIDE)
            view.show_genome(genome, genome.aspect)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.keep = buttons.addButton("Keep", QDialogButtonBox.ButtonRole.AcceptRole)
        self.keep.setDefault(True)
        buttons.accepted.connect(self._keep)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        layout = column(
            self.preview,
            row(self._views[0], self.share, self._views[1], spacing=12),
            buttons,
            margin=14,
            spacing=12,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.share.setFocus()
        self._blend()

    def _blend(self) -> None:
        """One at a time. When it lands, the slider's newest place is next."""
        if self._is_blending:
            return
        self._is_blending, place = True, self.share.value()

        def done(genome: Genome) -> None:
            self._is_blending = False
            if not self._is_closed:
                self.preview.aspect = genome.aspect
                self.preview.show_frame(Frame(genome))
                if place != self.share.value():
                    self._blend()

        self._services.chores.run(lambda: blended(*self._ends, place / _STEPS), done)

    def _keep(self) -> None:
        share = self.share.value() / _STEPS

        def done(genome: Genome) -> None:
            if not self._is_closed:
                self.kept.emit(genome)
                self.accept()

        self._services.chores.run(lambda: blended(*self._ends, share), done)

    def _stop(self) -> None:
        self._is_closed = True
        self.preview.stop()
        for view in self._views:
            view.show_genome(None)
