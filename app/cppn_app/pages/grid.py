"""The grid of pictures: its layout, and picking by mouse and keyboard."""

from typing import Literal

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QLabel

from cppn.evolution.options import DEFAULTS, Region
from cppn.rendering.engine import ENGINE
from cppn.sketchbook import Generation
from cppn_app.pages.page import Page
from cppn_app.pages.player import Player
from cppn_app.pages.tile_layout import TileLayout
from cppn_app.panels import hints
from cppn_app.widgets import badges, theme
from cppn_app.widgets.focus import MARKS_ITS_FOCUS, is_by_tab
from cppn_app.widgets.picture import PictureView
from cppn_app.widgets.tile import CARRIED_OFFSET, CARRIED_SIDE, Tile
from cppn_app.workers.services import Services

Marking = Literal["keep", "only"]
"""The option that a marked area is for."""

_CAPTIONS = {
    "new": "",
    "parent": "Parent",
    "opened": "Opened",
    "edited": "Edited",
    "blended": "Blended",
}
_MIDDLE = Region(0.25, 0.25, 0.75, 0.75)


def _caption(grid: Generation, place: int) -> str:
    picture = grid.pictures[place]
    role = _CAPTIONS[picture.role]
    if grid.action == "styles":
        return " · ".join(filter(None, (picture.genome.mode.capitalize(), role)))
    if place in grid.picks and picture.role not in ("new", "parent"):
        return f"{role}, and picked"  # which the user did not do
    return role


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


class Grid(Page):
    name = "grid"

    breed_requested = Signal()
    star_requested = Signal()
    inspect_requested = Signal()
    menu_requested = Signal(QPoint)
    combine_requested = Signal(int, int)
    """The places of a host, and of what is to be its part."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        workspace, queue = services.workspace, services.queue
        self._queue = queue
        self._all_tiles: list[Tile] = []
        self.tiles: list[Tile] = []
        self.place = 0
        """The picture that commands act on."""
        self.marking: Marking | None = None
        self._repeated = False
        self._hovered: int | None = None
        self._show_cursor = False
        self.has_a_panel = False
        self.placing = TileLayout(self)
        self.preview = Preview(queue, self)
        self.preview.hide()
        self.preview.clicked.connect(self.toggle_preview)
        self._carried: int | None = None
        self._target: int | None = None
        self._ghost = QLabel(self)
        self._ghost.hide()
        self._playing = False
        self.player = Player(
            self, services, lambda: self.tiles if self.preview.isHidden() else [self.preview]
        )
        self.setAccessibleName("Pictures")
        self.setProperty(MARKS_ITS_FOCUS, True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.grid_changed.connect(self._show_new_grid)
        workspace.picks_changed.connect(self._show_marks)
        workspace.settings_changed.connect(self._show_marks)
        workspace.favourites.changed.connect(self._show_stars)

    def _make_tile(self, place: int) -> Tile:
        tile = Tile(self._queue, self)
        tile.lower()  # beneath the scroll bar

        def here() -> None:
            self.place, self._show_cursor = place, False
            self.setFocus()
            self._show_marks()

        for signal in (tile.clicked, tile.double_clicked, tile.star_clicked, tile.inspect_clicked):
            signal.connect(here)
        self._services.prepared.connect(tile.redraw)
        tile.clicked.connect(self.toggle_pick)
        tile.double_clicked.connect(self.breed_requested)
        tile.star_clicked.connect(self.star_requested)
        tile.inspect_clicked.connect(self.inspect_requested)
        tile.hovered.connect(lambda: setattr(self, "_hovered", place))
        tile.marked.connect(lambda region: self._mark(place, region))
        tile.carried.connect(lambda point: self._carry(place, point))
        tile.let_go.connect(self._drop)
        return tile

    # Showing the workspace's state.

    @property
    def hint(self) -> str:
        if self._target is not None:
            return hints.COMBINING
        if self.marking:
            return hints.MARKING[self.marking]
        if not self.preview.isHidden():
            return hints.PREVIEWING
        grid, options = self._workspace.grid, self._workspace.options
        if grid and not grid.picks and options == DEFAULTS and self._workspace.has_started_over:
            return hints.STARTED_OVER
        hint = hints.for_grid(grid, options)
        return hint + hints.PREPARING if ENGINE.is_compiling_apart else hint

    def _show_new_grid(self) -> None:
        self.placing.begin_a_grid(beside_a_panel=self.has_a_panel)
        self._show_grid()

    def _show_grid(self) -> None:
        grid = self._workspace.grid
        genomes = grid.genomes if grid else []
        self.put_back()
        self._all_tiles += map(self._make_tile, range(len(self._all_tiles), len(genomes)))
        self.tiles = self._all_tiles[: len(genomes)]
        for spare in self._all_tiles[len(genomes) :]:
            spare.hide()
            spare.show_genome(None)
        self._lay_out()
        for tile, genome in zip(self.tiles, genomes, strict=True):
            tile.show()
            tile.repeats = 2 if self._repeated and genome.symmetry.pattern else 1
            tile.show_genome(genome)
        self.place = grid.picks[0] if grid and grid.picks else 0
        self.preview.hide()
        self._show_stars()
        self.update()
        self.changed.emit()

    def _show_stars(self) -> None:
        for tile in self.tiles:
            tile.starred = bool(tile.genome and self._workspace.favourites.find(tile.genome))
        self._show_marks()

    def _show_marks(self) -> None:
        grid, options = self._workspace.grid, self._workspace.options
        if grid is None:
            return
        for place, (tile, picture) in enumerate(zip(self.tiles, grid.pictures, strict=False)):
            tile.picked, tile.caption = place in grid.picks, _caption(grid, place)
            tile.has_cursor = self._show_cursor and place == self.place
            tile.region = options.region if tile.picked or picture.role == "parent" else None
            tile.marking = bool(self.marking)
            states = {tile.caption: tile.caption, "picked": tile.picked, "starred": tile.starred}
            words = [word for word, applies in states.items() if applies]
            tile.setAccessibleName(", ".join([f"Picture {place + 1}", *words]))
            tile.setAccessibleDescription(f"In the style {picture.genome.mode}")
            tile.update()
        if not self.preview.isHidden():
            self.preview.picked = self.place in grid.picks
            genome = grid.pictures[self.place].genome
            self.preview.repeats = self.tiles[self.place].repeats
            self.preview.show_genome(genome, genome.aspect)
            if self.preview.image is None:
                self.preview.image = self.tiles[self.place].image
            self.preview.update()

    def _lay_out(self) -> None:
        self.preview.setGeometry(self.rect())
        if self.tiles and (grid := self._workspace.grid):
            self.placing.lay_out(self.tiles, grid.genomes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.GROUND)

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
        if grid := self._workspace.grid:
            others = [place for place in grid.picks if place != self.place]
            picks = others if self.place in grid.picks else [*others, self.place]
            if picks and not self._show_cursor and self.preview.isHidden():
                self.place = picks[-1]
            self._workspace.set_picks(picks)

    def set_playing(self, playing: bool) -> None:
        self._playing = playing
        self.player.set_running(playing and self.isVisible())

    def showEvent(self, event: QShowEvent) -> None:
        self.player.set_running(self._playing)

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.set_running(False)

    def set_repeated(self, repeated: bool) -> None:
        self._repeated, place = repeated, self.place
        self._show_grid()
        self.place = place

    def toggle_preview(self) -> None:
        self.preview.setVisible(self.preview.isHidden() and bool(self.tiles))
        self.preview.raise_()
        self.setFocus()
        self._show_marks()
        self.changed.emit()

    def set_marking(self, marking: Marking | None) -> None:
        self.marking = marking
        self.setCursor(Qt.CursorShape.CrossCursor if marking else Qt.CursorShape.ArrowCursor)
        self._show_marks()
        self.changed.emit()

    def _mark(self, place: int, region: Region) -> None:
        self.place = place
        self._workspace.set_picks([place])
        marks = {"keep": None, "only": None, "part": None, self.marking or "keep": region}
        self._workspace.set_options(**marks)
        self.set_marking(None)

    # Carrying one picture to another.

    @property
    def is_carrying(self) -> bool:
        return self._carried is not None

    def show_target(self, target: int | None) -> None:
        """The picture that would take what is being dragged as a part."""
        if target != self._target:
            self._target = self._hovered = target
            for place, tile in enumerate(self._all_tiles):
                tile.is_target = place == target
                tile.update()
            self.changed.emit()

    def _carry(self, place: int, point: QPoint) -> None:
        if not self.is_carrying:
            self._carried = self.place = place
            self.toggle_pick()  # the press was no click after all
            if image := self.tiles[place].image:
                smoothly = Qt.TransformationMode.SmoothTransformation
                small = image.scaledToWidth(CARRIED_SIDE, smoothly)
                self._ghost.setPixmap(QPixmap.fromImage(small))
                self._ghost.adjustSize()
                self._ghost.raise_()
                self._ghost.show()
        self._ghost.move(point + CARRIED_OFFSET)
        target = self.place_at(point)
        self.show_target(None if target == place else target)

    def put_back(self) -> None:
        if self._carried is not None:
            self._all_tiles[self._carried].drop_hold()
        self._carried = None
        self._ghost.hide()
        self.show_target(None)

    def _drop(self) -> None:
        host, motif = self._target, self._carried
        self.put_back()
        if host is not None and motif is not None:
            self.combine_requested.emit(host, motif)

    # Input.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key(event.key()), len(self.tiles)
        steps = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self.placing.columns,
            Qt.Key.Key_Down: self.placing.columns,
            Qt.Key.Key_Home: -self.place,
            Qt.Key.Key_End: count - 1 - self.place,
        }
        if key in steps:
            if 0 <= self.place + steps[key] < count:
                self.place += steps[key]
            self._show_the_cursor()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._show_cursor = True
            if self.marking:
                self._mark(self.place, _MIDDLE)
            else:
                self.toggle_pick()
        else:
            event.ignore()

    def _show_the_cursor(self) -> None:
        self._show_cursor, self._hovered = True, None
        self._show_marks()
        if self.tiles:
            self.placing.reveal(self.tiles[self.place])
            focus = QAccessibleEvent(self.tiles[self.place], QAccessible.Event.Focus)
            QAccessible.updateAccessibility(focus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if is_by_tab(event):
            self._show_the_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if is_by_tab(event):
            self._show_cursor = False
            self._show_marks()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        self.placing.scroll_by(-(turn.x() or turn.y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None

    def place_at(self, point: QPoint) -> int | None:
        return next(
            (i for i, tile in enumerate(self.tiles) if tile.geometry().contains(point)), None
        )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = event.globalPos()
        if event.reason() != QContextMenuEvent.Reason.Mouse and self.tiles:
            self._show_the_cursor()
            at = self.mapToGlobal(self.tiles[self.place].geometry().center())
        elif self.preview.isHidden():
            if (place := self.place_at(event.pos())) is None:
                return
            self.place = self._hovered = place
        self.menu_requested.emit(at)
