"""The grid of pictures: its layout, picking by mouse and keyboard, and dropping onto it."""

import math
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from cppn.evolution.options import Region
from cppn.model.genome import Genome
from cppn.sketchbook import Settings
from cppn.sketchbook.packing import unpack_grid
from cppn_app.studio import Studio
from cppn_app.widgets import badges, theme
from cppn_app.widgets.picture import PictureView
from cppn_app.widgets.tile import Tile
from cppn_app.workers.render_queue import RenderQueue

PICTURES_MIME = "application/x-cppn-pictures"
PREPARING = "Preparing the renderer. The first launch takes a few seconds."
GRID_STEPS = (4, 6, 9, 12, 16, 20, 24, 30, 35, 42, 48, 63, 80, 100)
_GAP = 6
_CAPTIONS = {"new": "", "parent": "Parent", "opened": "Opened", "edited": "Edited"}


def arrange(count: int, width: int, height: int, aspect: float) -> tuple[int, int, int]:
    """The columns, and the tile's width and height, that show the most picture."""

    def tile_width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min((width - _GAP) / columns - _GAP, ((height - _GAP) / rows - _GAP) * aspect)

    # A full last row is worth slightly smaller tiles.
    columns = max(range(1, count + 1), key=lambda n: tile_width(n) * (1 if count % n else 1.06))
    return columns, max(1, int(tile_width(columns))), max(1, int(tile_width(columns) / aspect))


def snug_size(room: QSize, settings: Settings) -> QSize:
    """The part of `room` that the grid would fill."""
    count = settings.grid_size
    columns, width, height = arrange(count, room.width(), room.height(), settings.options.aspect)
    return QSize(
        columns * (width + _GAP) + _GAP, math.ceil(count / columns) * (height + _GAP) + _GAP
    )


class Preview(PictureView):
    """One picture over the whole grid."""

    clicked = Signal()
    picked = False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
        super().paintEvent(event)

    def decorate(self, painter: QPainter) -> None:
        if self.picked:
            badges.picked(painter, self.area)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class Grid(QWidget):
    breed_requested = Signal()
    star_requested = Signal()
    inspect_requested = Signal()
    menu_requested = Signal(QPoint)
    files_dropped = Signal(list, object)
    mode_changed = Signal()

    def __init__(self, studio: Studio, queue: RenderQueue) -> None:
        super().__init__()
        self._studio, self._queue = studio, queue
        self._all_tiles: list[Tile] = []
        self.tiles: list[Tile] = []
        self.place = 0
        """The picture that commands act on."""
        self.marking = False
        self._hovered: int | None = None
        self._show_cursor = False
        self._columns = 1
        self._starred: set[Genome] = set()
        self.preview = Preview(queue, self)
        self.preview.hide()
        self.preview.clicked.connect(self.toggle_preview)
        self.setAccessibleName("Pictures")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)
        studio.grid_changed.connect(self._show_grid)
        studio.picks_changed.connect(self._show_marks)
        studio.settings_changed.connect(self._show_settings)
        studio.favourites_changed.connect(self._show_stars)
        studio.activity_changed.connect(self.update)

    def _make_tile(self, place: int) -> Tile:
        tile = Tile(self._queue, self)

        def here() -> None:
            self.place, self._show_cursor = place, False
            self.setFocus()
            self._show_marks()

        for signal in (tile.clicked, tile.double_clicked, tile.star_clicked, tile.inspect_clicked):
            signal.connect(here)
        tile.clicked.connect(self.toggle_pick)
        tile.double_clicked.connect(self.breed_requested)
        tile.star_clicked.connect(self.star_requested)
        tile.inspect_clicked.connect(self.inspect_requested)
        tile.hovered.connect(lambda: setattr(self, "_hovered", place))
        tile.marked.connect(lambda region: self._keep(place, region))
        return tile

    # Showing the studio's state.

    def _show_grid(self) -> None:
        grid = self._studio.grid
        genomes = grid.genomes if grid else []
        self._all_tiles += map(self._make_tile, range(len(self._all_tiles), len(genomes)))
        self.tiles = self._all_tiles[: len(genomes)]
        for spare in self._all_tiles[len(genomes) :]:
            spare.hide()
            spare.show_genome(None)
        self._lay_out()
        for tile, genome in zip(self.tiles, genomes, strict=True):
            tile.show()
            tile.show_genome(genome)
        self.place = grid.picks[0] if grid and grid.picks else 0
        self.preview.hide()
        self._show_stars()
        self.update()
        self.mode_changed.emit()

    def _show_settings(self) -> None:
        self._lay_out()
        self._show_marks()

    def _show_stars(self) -> None:
        self._starred = {favourite.genome for favourite in self._studio.favourites}
        for tile in self.tiles:
            tile.starred = bool(self._starred) and tile.genome in self._starred
        self._show_marks()

    def _show_marks(self) -> None:
        grid, options = self._studio.grid, self._studio.settings.options
        if grid is None:
            return
        for place, (tile, picture) in enumerate(zip(self.tiles, grid.pictures, strict=False)):
            tile.picked, tile.caption = place in grid.picks, _CAPTIONS[picture.role]
            tile.has_cursor = self._show_cursor and place == self.place
            tile.region = options.keep if tile.picked or picture.role == "parent" else None
            tile.marking = self.marking
            states = (tile.caption, "picked" * tile.picked, "starred" * tile.starred)
            tile.setAccessibleName(", ".join([f"Picture {place + 1}", *filter(None, states)]))
            tile.update()
        if not self.preview.isHidden():
            self.preview.picked = self.place in grid.picks
            self.preview.show_genome(grid.pictures[self.place].genome, options.aspect)
            if self.preview.image is None:
                self.preview.image = self.tiles[self.place].image
            self.preview.update()

    def _lay_out(self) -> None:
        self.preview.setGeometry(self.rect())
        if not self.tiles:
            return
        count, aspect = len(self.tiles), self._studio.settings.options.aspect
        self._columns, width, height = arrange(count, self.width(), self.height(), aspect)
        left = (self.width() - self._columns * (width + _GAP) + _GAP) // 2
        top = (self.height() - math.ceil(count / self._columns) * (height + _GAP) + _GAP) // 2
        for place, tile in enumerate(self.tiles):
            row, column = divmod(place, self._columns)
            tile.setGeometry(
                left + column * (width + _GAP), top + row * (height + _GAP), width, height
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.GROUND)
            if not self._studio.prepared:
                painter.setPen(theme.DIM)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, PREPARING)

    # Commands.

    def aim(self) -> None:
        """Let a one-key command act on the picture under the pointer, if the pointer moved last."""
        if (
            self._hovered is not None
            and self._hovered < len(self.tiles)
            and self.preview.isHidden()
        ):
            self.place = self._hovered

    def toggle_pick(self) -> None:
        if grid := self._studio.grid:
            others = [place for place in grid.picks if place != self.place]
            picks = others if self.place in grid.picks else [*others, self.place]
            if picks and not self._show_cursor and self.preview.isHidden():
                self.place = picks[-1]
            self._studio.set_picks(picks)

    def toggle_preview(self) -> None:
        self.preview.setVisible(self.preview.isHidden() and bool(self.tiles))
        self.preview.raise_()
        self.setFocus()
        self._show_marks()
        self.mode_changed.emit()

    def set_marking(self, marking: bool) -> None:
        self.marking = marking
        self.setCursor(Qt.CursorShape.CrossCursor if marking else Qt.CursorShape.ArrowCursor)
        self._show_marks()
        self.mode_changed.emit()

    def _keep(self, place: int, region: Region) -> None:
        self.place = place
        self._studio.set_picks([place])
        self._studio.set_options(keep=region)
        self.set_marking(False)

    # Input.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key(event.key()), len(self.tiles)
        steps = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self._columns,
            Qt.Key.Key_Down: self._columns,
            Qt.Key.Key_Home: -self.place,
            Qt.Key.Key_End: count - 1 - self.place,
        }
        if key in steps:
            if 0 <= self.place + steps[key] < count:
                self.place += steps[key]
            self._show_cursor, self._hovered = True, None
            self._show_marks()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._show_cursor = True
            if self.marking:
                self._keep(self.place, Region(0.25, 0.25, 0.75, 0.75))
            else:
                self.toggle_pick()
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None

    def _place_at(self, point: QPoint) -> int | None:
        return next(
            (i for i, tile in enumerate(self.tiles) if tile.geometry().contains(point)), None
        )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse and self.preview.isHidden():
            if (place := self._place_at(event.pos())) is None:
                return
            self.place = self._hovered = place
        self.menu_requested.emit(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(PICTURES_MIME) or any(url.isLocalFile() for url in data.urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data, place = event.mimeData(), self._place_at(event.position().toPoint())
        if data.hasFormat(PICTURES_MIME):
            self._studio.bring_in(unpack_grid(bytes(data.data(PICTURES_MIME).data())), place)
        else:
            paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
            self.files_dropped.emit(paths, place)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.setFocus()
