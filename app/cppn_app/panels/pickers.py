"""Styles and patterns, each shown as the current picture drawn that way."""

from collections.abc import Mapping
from functools import partial
from threading import Event

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from cppn.evolution.styling import locked_to, with_style
from cppn.model.color import Palette
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.network import Node
from cppn.model.symmetry import Symmetry
from cppn.model.wallpaper import GROUPS
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn.styles import STYLE_GROUPS
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import STRETCH, button, column, described, label, row
from cppn_app.workers.render_queue import RenderQueue, to_image

SIDE, _COLUMNS, _GAP = 55, 6, 3
_REPEATS_SHOWN = 1.5
_DISABLED_OPACITY = 0.25
_PATTERN_GROUPS = {
    "Plain": ("p1", "half-drop", "brick"),
    "Turned": ("p2", "pg", "pgg", "p4", "p3", "p6"),
    "Mirrored": ("pm", "cm", "pmm", "cmm", "pmg"),
    "Kaleidoscopes": ("p4m", "p4g", "p3m1", "p31m", "p6m"),
}

Entries = Mapping[str, tuple[str, str]]
"""For each name, its text and its tip."""

_PAISLEY = Genome(
    (
        Node("body", "bump", {"x": 1.8, "y": 1.8j, "bias": -0.2 - 0.55j}),
        Node("neck", "bump", {"x": 3.2 + 0.7j, "y": -1.2 + 1.9j, "bias": -1.7 + 0.2j}),
        Node("tip", "bump", {"x": 2.2 + 2.4j, "y": 1.1 - 4.8j, "bias": 0.2 - 3.8j}),
        Node("whole", "identity", {"body": 1.2, "neck": 0.7, "tip": 0.7, "bias": -0.4}),
    ),
    ("body", "bias", "bias"),
    "inks",
    levels=(Level(3, -2.6), Level(0, -3), Level(0, -3)),
    figure=Figure("whole", freedom=1),
    parameters=(("bands", 0),),
)


class PictureButton(QAbstractButton):
    """A small picture over its name."""

    def __init__(self, text: str, tip: str, side: int) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.side = side
        self.setText(text)
        self.setStyleSheet(f"font-size: {0.84 * self.font().pointSizeF():.1f}pt")
        self.setCheckable(True)
        described(self, text, tip)
        self.setFixedSize(QSize(side, side + self.fontMetrics().height() + 2))

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(0, 0, self.side, self.side)
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else _DISABLED_OPACITY)
            painter.fillRect(area, theme.RAISED)
            if self.image:
                painter.drawImage(area, self.image)
            if self.hasFocus():
                badges.frame(painter, area, 3, color=theme.GOLD)
            elif self.isChecked():
                badges.frame(painter, area, 3)
            painter.setPen(theme.BRIGHT if self.isChecked() else theme.DIM)
            where = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect(), where, self.text())


class _Picker(QWidget):
    chosen = Signal(str)

    def __init__(
        self, queue: RenderQueue, groups: Mapping[str, Entries], free: tuple[str, str] | None
    ) -> None:
        """`groups` are by heading. `free` is the text and tip of a button that chooses "any"."""
        super().__init__()
        self._queue = queue
        self._wanted: tuple[Genome, Palette | None] | None = None
        self._drawn: object = None
        self._pictured: dict[str, PictureButton] = {}
        self.buttons: dict[str, QAbstractButton] = {}
        layout = column(spacing=_GAP)
        if free:
            self.buttons["any"] = button(*free)
            layout.addLayout(row(self.buttons["any"], STRETCH))
            layout.addSpacing(_GAP)
        for heading, entries in groups.items():
            layout.addWidget(label(heading))
            layout.addLayout(self._make_group(entries))
        self.setLayout(layout)
        self.buttons |= self._pictured
        for name, each in self.buttons.items():
            each.setCheckable(True)
            each.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))

    def _make_group(self, entries: Entries) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, _GAP)
        grid.setSpacing(_GAP)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        for place, (name, words) in enumerate(entries.items()):
            self._pictured[name] = PictureButton(*words, SIDE)
            grid.addWidget(self._pictured[name], *divmod(place, _COLUMNS))
        return grid

    @staticmethod
    def changed(genome: Genome, name: str) -> Genome:
        """For any thread."""
        raise NotImplementedError

    def _thumbnail(
        self, genome: Genome, palette: Palette | None, name: str, side: int, cancel: Event
    ) -> QImage:
        genome = self.changed(genome, name)
        genome = locked_to(genome, palette) if palette else genome
        raster = Raster(side, side, 3, reach=_REPEATS_SHOWN if genome.symmetry.pattern else 1)
        return to_image(draw(lower(genome), raster, cancel=cancel))

    def show_choice(self, chosen: str) -> None:
        for name, each in self.buttons.items():
            each.setChecked(name == chosen)

    def show_picture(self, genome: Genome, palette: Palette | None = None) -> None:
        self._wanted = genome, palette
        if self.isVisible() and self._wanted != self._drawn:
            self._drawn, side = self._wanted, round(SIDE * self.devicePixelRatioF())
            for name, each in self._pictured.items():
                work = partial(self._thumbnail, genome, palette, name, side)
                self._queue.request(each, work, each.show_image, lateness=4)

    def showEvent(self, event: QShowEvent) -> None:
        if self._wanted:
            self.show_picture(*self._wanted)


class StylePicker(_Picker):
    def __init__(self, queue: RenderQueue, *, with_any: bool) -> None:
        groups = {
            heading: {style.name: (style.name.capitalize(), style.summary) for style in styles}
            for heading, styles in STYLE_GROUPS.items()
            if not styles[0].direct
        }
        free = "Any style", "Children mostly keep their parent's style"
        super().__init__(queue, groups, free if with_any else None)

    @staticmethod
    def changed(genome: Genome, name: str) -> Genome:
        return with_style(genome, name)


class PatternPicker(_Picker):
    def __init__(self, queue: RenderQueue) -> None:
        groups = {
            heading: {
                name: (GROUPS[name].title, f"{GROUPS[name].summary} ({name})") for name in names
            }
            for heading, names in _PATTERN_GROUPS.items()
        }
        super().__init__(queue, groups, None)

    @staticmethod
    def changed(genome: Genome, name: str) -> Genome:
        """A motif with no symmetry of its own shows a group best."""
        return _PAISLEY.but(palette=genome.palette, symmetry=Symmetry(pattern=name))
