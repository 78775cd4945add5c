"""Shows how the drawing is being read, and offers the other ways where that is a guess."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from cppn_app.pages.pad.paper import PAPER
from cppn_app.widgets.controls import Switches, column, label
from cppn_app.workers.render_queue import to_image

if TYPE_CHECKING:
    from cppn.sketching import Sketch

BLANK = "The pad is blank."
_WIDTH, _HEIGHT = 250, 170
_KINDS = {
    "figure": ("Figure", "Read it as shapes on a plain ground"),
    "scene": ("Scene", "Read it as blocks of colour that fill the frame"),
    "photo": ("Photo", "Read it as light and dark"),
}


def picture_of(sketch: "Sketch", pixel_ratio: float) -> QImage:
    """For any thread."""
    width = min(_WIDTH, _HEIGHT * sketch.aspect)
    image = to_image(sketch.picture(round(pixel_ratio * max(width, width / sketch.aspect))))
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        painter.fillRect(image.rect(), PAPER)
    image.setDevicePixelRatio(pixel_ratio)
    return image


class Verdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.picture.setAccessibleName("What was read")
        self.kinds = Switches(_KINDS)
        self.description = label(dim=True, wrap=True)
        self.setLayout(column(self.picture, self.kinds, self.description))
        self.show_nothing()

    def show_nothing(self, reason: str = BLANK) -> None:
        self.picture.hide()
        self.kinds.hide()
        self.description.setText(reason)

    def show_sketch(self, sketch: "Sketch", picture: QImage) -> None:
        self.picture.setPixmap(QPixmap(picture))
        self.picture.setAccessibleDescription(sketch.description)
        self.picture.show()
        self.description.setText(sketch.description)
        self.kinds.setVisible(bool(sketch.other_kinds))
        self.kinds.show_choice(sketch.kind)
        for kind, each in self.kinds.buttons.items():
            each.setVisible(kind in (sketch.kind, *sketch.other_kinds))
