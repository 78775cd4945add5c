"""A drop-down of the arrangements, under their groups' headings and each beside its picture."""

from threading import Event

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap, QShowEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox

from cppn.arrangements import ARRANGEMENT_GROUPS, ARRANGEMENTS
from cppn.inspection.samples import sample_of
from cppn.rendering import render
from cppn_app.widgets import theme
from cppn_app.widgets.controls import described
from cppn_app.widgets.icons import picture_icon
from cppn_app.workers.render_queue import RenderQueue, to_image

_SIDE = 26


class ArrangementBox(QComboBox):
    def __init__(self, queue: RenderQueue) -> None:
        super().__init__()
        described(self, "Arrangement", "How its copies are laid out")
        self._queue, self._has_icons = queue, False
        model = QStandardItemModel(self)
        for heading, rules in ARRANGEMENT_GROUPS.items():
            model.appendRow(item := QStandardItem(heading))
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setForeground(theme.DIM)
            for rule in rules:
                model.appendRow(item := QStandardItem(rule.name.capitalize()))
                item.setData(rule.name, Qt.ItemDataRole.UserRole)
                item.setToolTip(rule.summary)
        self.setModel(model)
        self.setMaxVisibleItems(model.rowCount())
        self.setIconSize(QSize(_SIDE, _SIDE))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        side, colors = (
            round(_SIDE * self.devicePixelRatioF()),
            (theme.PANEL.name(), theme.TEXT.name()),
        )

        def work(cancel: Event) -> dict[str, QImage]:
            return {
                name: to_image(render(sample_of(rule, *colors), side, side, 3, cancel=cancel))
                for name, rule in ARRANGEMENTS.items()
            }

        if not self._has_icons:
            self._queue.request(self, work, self._show_icons, lateness=3)

    def _show_icons(self, images: dict[str, QImage]) -> None:
        self._has_icons = True
        for name, image in images.items():
            self.setItemIcon(self.findData(name), picture_icon(QPixmap.fromImage(image)))
