"""The functions panel: a switch with a graph for each activation, and presets."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from cppn.evolution.options import PRESETS
from cppn.model.activations import FUNCTIONS
from cppn.workspace import Workspace
from cppn_app.widgets import theme
from cppn_app.widgets.controls import choices, column, described, label
from cppn_app.widgets.function_plot import plot_function, title_of

_COLUMNS = 3
_PLOT = QSize(78, 54)


@cache
def _plot(name: str, ratio: float) -> QPixmap:
    pixmap = QPixmap(_PLOT * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        plot_function(painter, QRectF(0, 0, _PLOT.width(), _PLOT.height()), FUNCTIONS[name])
    return pixmap


class Switch(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.setCheckable(True)
        self.setText(title_of(name))
        described(self, name, f"{name}: {FUNCTIONS[name].summary}")
        self.setMinimumSize(_PLOT + QSize(12, 14 + self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        on = self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.GOLD if self.hasFocus() else theme.RAISED, 1))
            painter.setBrush(theme.GROUND if on else theme.PANEL)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setOpacity(1 if on else 0.25)
            plot = _plot(self._name, self.devicePixelRatioF())
            painter.drawPixmap((self.width() - _PLOT.width()) // 2, 6, plot)
            painter.setOpacity(1 if on else 0.5)
            painter.setPen(theme.TEXT)
            where = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(
                self.rect().adjusted(0, 0, 0, -4), where, f"✓ {self.text()}" if on else self.text()
            )


class FunctionsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.presets = choices("Preset", "A set of functions with a character of its own")
        self.presets.addItems(list(PRESETS))
        self.presets.setPlaceholderText("Custom")
        self.presets.textActivated.connect(
            lambda name: workspace.set_options(functions=PRESETS[name])
        )
        self.switches = {name: Switch(name) for name in FUNCTIONS}
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, switch in enumerate(self.switches.values()):
            grid.addWidget(switch, *divmod(place, _COLUMNS))
            switch.clicked.connect(self._switched)
        note = label("For experts: the functions that new nodes may have.", dim=True, wrap=True)
        self.setLayout(column(self.presets, grid, note))
        workspace.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _switched(self) -> None:
        if names := frozenset(name for name, switch in self.switches.items() if switch.isChecked()):
            self._workspace.set_options(functions=names)
        self._show_settings()  # the last one stays on

    def _show_settings(self) -> None:
        enabled = self._workspace.options.functions
        for name, switch in self.switches.items():
            switch.setChecked(name in enabled)
        sets = list(PRESETS.values())
        self.presets.setCurrentIndex(sets.index(enabled) if enabled in sets else -1)
