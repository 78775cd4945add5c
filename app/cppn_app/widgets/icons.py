"""Icons that show a colour or a picture."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from cppn_app.widgets import theme


def swatch_icon(color: str, size: QSize) -> QIcon:
    """It has a rim, or a dark ink would vanish into the window."""
    pixmap = QPixmap(size)
    pixmap.fill(theme.LINE)
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect().adjusted(1, 1, -1, -1), QColor(color))
    return QIcon(pixmap)


def picture_icon(pixmap: QPixmap) -> QIcon:
    """The same whether or not it is selected, since Qt's tint would pass for ink."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
