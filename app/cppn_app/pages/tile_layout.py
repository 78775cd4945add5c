"""Where the grid's tiles lie. A panel never rearranges them: it slides them aside."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtWidgets import QScrollBar, QWidget

from cppn.export.contact_sheet import usual_aspect
from cppn.model.genome import Genome
from cppn_app.panels import PANEL_WIDTH
from cppn_app.widgets.arranging import arrange, cells
from cppn_app.widgets.controls import fitted

_ROUNDINGS = ((0, 0), (-1, 0), (0, -1))  # by which a cell may miss its pictures' shape
_LEAST_BESIDE_A_PANEL = 0.8  # of the size that tiles could have
_EDGE, _SCROLL_BAR_HEIGHT, _SCROLL_STEP = 6, 12, 40


def _box_in(cell: QRect, aspect: float) -> QRect:
    own = fitted(QRectF(cell), aspect).toRect()
    return cell if (own.size() - cell.size()).toTuple() in _ROUNDINGS else own


class TileLayout:
    def __init__(self, page: QWidget) -> None:
        self._page = page
        self.columns = 1
        self._is_beside_a_panel = False
        self._boxes: list[tuple[QWidget, QRect]] = []
        """From the left edge of them all."""
        self._span = 0
        self.scroll_bar = QScrollBar(Qt.Orientation.Horizontal, page)
        self.scroll_bar.setSingleStep(_SCROLL_STEP)
        self.scroll_bar.setAccessibleName("More pictures")
        self.scroll_bar.hide()
        self.scroll_bar.valueChanged.connect(lambda: self._move_tiles())

    def begin_a_grid(self, *, beside_a_panel: bool) -> None:
        """One that comes while a panel is open fits beside it, and stays so when that closes."""
        self._is_beside_a_panel = beside_a_panel
        self.scroll_bar.setValue(0)

    def _room_for(self, count: int, aspect: float) -> QSize:
        """It spares even a closed panel's width, unless tiles would be much smaller for it."""
        whole = QSize(self._page.window().width(), self._page.height())
        narrow = QSize(max(whole.width() - PANEL_WIDTH, 1), whole.height())
        beside, alone = (
            arrange(count, room.width(), room.height(), aspect)[1] for room in (narrow, whole)
        )
        is_affordable = beside >= _LEAST_BESIDE_A_PANEL * alone
        return narrow if self._is_beside_a_panel or is_affordable else whole

    def lay_out(self, tiles: Sequence[QWidget], genomes: Sequence[Genome]) -> None:
        count, aspect = len(tiles), usual_aspect(genomes)
        self.columns, places = cells(count, self._room_for(count, aspect), aspect)
        left = places[0].left() - _EDGE
        self._span = max(place.right() for place in places) + 1 + _EDGE - left
        self._boxes = [
            (tile, _box_in(place, genome.aspect).translated(-left, 0))
            for tile, place, genome in zip(tiles, places, genomes, strict=False)
        ]
        bar, width = self.scroll_bar, self._page.width()
        bar.setRange(0, max(self._span - width, 0))
        bar.setPageStep(width)
        bar.setGeometry(0, self._page.height() - _SCROLL_BAR_HEIGHT, width, _SCROLL_BAR_HEIGHT)
        bar.setVisible(bar.maximum() > _EDGE)
        self._move_tiles()

    def _move_tiles(self) -> None:
        left = max(self._page.width() - self._span, 0) // 2 - self.scroll_bar.value()
        for tile, box in self._boxes:
            tile.setGeometry(box.translated(left, 0))

    def scroll_by(self, distance: int) -> None:
        self.scroll_bar.setValue(self.scroll_bar.value() + distance)

    def reveal(self, tile: QWidget) -> None:
        beyond = tile.geometry().right() + _EDGE - self._page.width()
        self.scroll_by(min(max(beyond, 0), tile.x() - _EDGE))
