"""The styles, each shown as one picture drawn that way."""

from functools import partial
from threading import Event

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from cppn.evolution.styling import OFFERED, locked_to, with_style
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.rendering import render
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import described
from cppn_app.workers.render_queue import RenderQueue, to_image

_SIDE = 70
_COLUMNS = 4
_SAMPLES = 3


class PictureButton(QAbstractButton):
    """A small picture over its name."""

    def __init__(self, text: str, tip: str, side: int = _SIDE) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.side = side
        self.setText(text)
        self.setCheckable(True)
        described(self, text, tip)
        self.setFixedSize(QSize(side, side + self.fontMetrics().height() + 2))

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(0, 0, self.side, self.side)
        with QPainter(self) as painter:
            painter.fillRect(area, theme.RAISED)
            if self.image:
                painter.drawImage(area, self.image)
            if self.isChecked() or self.hasFocus():
                badges.frame(painter, area, 3 if self.isChecked() else 1)
            painter.setPen(theme.BRIGHT if self.isChecked() else theme.DIM)
            where = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect(), where, self.text())


def _thumbnail(
    genome: Genome, palette: Palette | None, name: str, side: int, cancel: Event
) -> QImage:
    styled = with_style(genome, name)
    styled = locked_to(styled, palette) if palette else styled
    return to_image(render(styled, side, side, _SAMPLES, cancel=cancel))


class StylePicker(QWidget):
    chosen = Signal(str)

    def __init__(self, queue: RenderQueue, *, with_any: bool) -> None:
        super().__init__()
        self._queue = queue
        self._wanted: tuple[Genome, Palette | None] | None = None
        self._drawn: object = None
        self.buttons = {
            style.name: PictureButton(style.name.capitalize(), style.summary) for style in OFFERED
        }
        if with_any:
            self.buttons = {
                "any": PictureButton("Any", "Children mostly keep their parent's style")
            } | self.buttons
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for place, (name, each) in enumerate(self.buttons.items()):
            grid.addWidget(each, *divmod(place, _COLUMNS))
            each.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))
        self.setLayout(grid)

    def show_choice(self, chosen: str) -> None:
        for name, each in self.buttons.items():
            each.setChecked(name == chosen)

    def show_picture(self, genome: Genome, palette: Palette | None = None) -> None:
        self._wanted = genome, palette
        if self.isVisible() and self._wanted != self._drawn:
            self._drawn, side = self._wanted, round(_SIDE * self.devicePixelRatioF())
            for name, each in self.buttons.items():
                work = partial(
                    _thumbnail, genome, palette, genome.mode if name == "any" else name, side
                )
                self._queue.request(each, work, each.show_image, lateness=4)

    def showEvent(self, event: QShowEvent) -> None:
        if self._wanted:
            self.show_picture(*self._wanted)
