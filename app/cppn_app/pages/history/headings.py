"""The column beside the rows: each one's name, date and stars."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from cppn.sketchbook import Ref
from cppn.sketchbook.chart import MARGIN, Chart
from cppn_app.pages.history import words
from cppn_app.pages.history.thumbnails import Thumbnails
from cppn_app.widgets import theme

WIDTH = 236
_INNER_WIDTH = WIDTH - 2 * MARGIN
_LINE_HEIGHT = 21
_STARS_TOP = 2 * _LINE_HEIGHT + 6
_STAR_SIDE, _STAR_PITCH, _STARS_ACROSS, _MOST_STAR_LINES = 48, 52, 4, 3
_LONGEST_NAME = 200
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Heading:
    """In the chart's coordinates, so it lies left of 0. It stays in view while its row does."""

    def __init__(self, chart: Chart, row: int) -> None:
        self.row = chart.tree.rows[row]
        top, bottom = chart.top_of(row) + MARGIN, chart.top_of(row + 1)
        lines = min(int((bottom - top - _STARS_TOP) // _STAR_PITCH), _MOST_STAR_LINES)
        shown = self.row.stars[: lines * _STARS_ACROSS]
        height = _STARS_TOP + -(-len(shown) // _STARS_ACROSS) * _STAR_PITCH
        corner = QPointF(MARGIN - WIDTH, max(top, min(MARGIN, bottom - height - MARGIN)))
        self.name_box = QRectF(corner.x(), corner.y(), _INNER_WIDTH, _LINE_HEIGHT)
        self.star_boxes: list[tuple[Ref, QRectF]] = []
        for index, star in enumerate(shown):
            line, place = divmod(index, _STARS_ACROSS)
            box = QRectF(
                place * _STAR_PITCH, _STARS_TOP + line * _STAR_PITCH, _STAR_SIDE, _STAR_SIDE
            )
            self.star_boxes.append((star, box.translated(corner)))

    def star_at(self, point: QPointF) -> Ref | None:
        return next((star for star, box in self.star_boxes if box.contains(point)), None)

    def paint(self, painter: QPainter, thumbnails: Thumbnails) -> None:
        count = f"  ★ {len(self.row.stars):,}" if self.row.stars else ""
        painter.setPen(theme.GOLD)
        painter.drawText(self.name_box, _ONE_LINE | Qt.AlignmentFlag.AlignRight, count)
        room = _INNER_WIDTH - painter.fontMetrics().horizontalAdvance(count)
        painter.save()
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(theme.TEXT if self.row.start.name else theme.DIM)
        _draw_elided(painter, self.name_box, words.name(self.row), room)
        painter.restore()
        painter.setPen(theme.DIM)
        below = self.name_box.translated(0, _LINE_HEIGHT)
        _draw_elided(painter, below, words.details(self.row), WIDTH - MARGIN)
        for star, box in self.star_boxes:
            thumbnails.paint(painter, box, star)


def _draw_elided(painter: QPainter, box: QRectF, text: str, room: int) -> None:
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.drawText(QRectF(box.x(), box.y(), room, box.height()), _ONE_LINE, text)


class NameEditor(QLineEdit):
    """Lies over a heading's name. Enter or leaving it keeps the text, and Esc does not."""

    named = Signal(int, str)
    """A generation's id, and its new name."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page, maxLength=_LONGEST_NAME)
        self._page = page
        self._generation: int | None = None
        self.setAccessibleName("Name of this start")
        self.hide()

    def open(self, heading: Heading) -> None:
        self._generation = heading.row.start.id
        self.setText(heading.row.start.name)
        self.setPlaceholderText(words.default_name(heading.row))
        self.setGeometry(heading.name_box.translated(WIDTH, 0).adjusted(-4, -2, 4, 2).toRect())
        self.selectAll()
        self.show()
        self.setFocus()

    def finish(self, *, keep: bool = True) -> None:
        generation, self._generation = self._generation, None
        if generation is None:
            return
        if self.hasFocus():
            self._page.setFocus()
        self.hide()
        if keep and self.isModified():
            self.named.emit(generation, " ".join(self.text().split()))

    def event(self, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # or the window would take it to mean Back
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()  # no key may reach the page beneath

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # its own menu, to paste
            self.finish()
