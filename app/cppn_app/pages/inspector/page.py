"""The inspector's page: the canvas, its few buttons, and the tabs beside it."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from cppn.inspection.eyedropper import stop_at
from cppn.model.color import Palette
from cppn.model.editing import with_palette
from cppn.sketchbook import Generation
from cppn_app.pages.inspector.colors import Colors
from cppn_app.pages.inspector.knobs import Knobs
from cppn_app.pages.inspector.motion import MotionTab
from cppn_app.pages.inspector.network import Network
from cppn_app.pages.inspector.style import StyleTab
from cppn_app.pages.page import Page, PhotoUse, Subject
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import (
    STRETCH,
    Switches,
    action_button,
    column,
    label,
    row,
    set_quietly,
    slider,
)
from cppn_app.workers.services import Services

_PANEL_WIDTH = 368
_ZOOM_STEP = 1.25
_TOOLS = {
    "move": (
        "Move",
        "Frame the picture",
        "Drag to pan, wheel to zoom, and click to find a colour.",
    ),
    "pull": (
        "Pull",
        "Drag a feature, and the picture follows",
        "Drag a feature to where it should be.",
    ),
    "erase": ("Erase", "Smooth a feature away", "Click a feature, or drag out from its middle."),
}


class Inspector(Page):
    name = "inspector"
    photo_use = PhotoUse.COLORS

    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__(services)
        editor, queue = services.workspace.editor, services.queue
        self._editor, self._bare = editor, False
        self.canvas = Canvas(editor, queue)
        self.canvas.clicked.connect(self._find_color)
        self.styling, self.colors = StyleTab(services), Colors(services)
        self.knobs, self.network = Knobs(editor, queue), Network(editor, queue)
        self.motion = MotionTab(services, self.canvas, actions["play"])
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setAccessibleName("Tools")
        for name, tab in (
            ("Style", self.styling),
            ("Colours", self.colors),
            ("Motion", self.motion),
            ("Knobs", self.knobs),
            ("Network", self.network),
        ):
            self.tabs.addTab(tab, name)
        self.tabs.setMinimumWidth(_PANEL_WIDTH)
        self.framing = label(dim=True)
        self.framing.setFixedWidth(self.fontMetrics().horizontalAdvance("0.0000×  -180°"))
        back, *tools = (
            action_button(actions[name])
            for name in ("back", "turn_left", "turn_right", "reset_view", "repeat", "full_screen")
        )
        self.tools = Switches({name: words[:2] for name, words in _TOOLS.items()})
        self.tools.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tools.chosen.connect(self._choose_tool)
        self.reach = slider("Reach", "How much of the picture the tool takes in", 3, 90)
        self.reach.setMaximumWidth(110)
        self.reach.valueChanged.connect(self._set_reach)
        self._choose_tool("move")
        self._toolbar = QWidget()
        self._toolbar.setLayout(
            row(
                back,
                row(self.tools, self.reach, margin=4, spacing=10),
                STRETCH,
                self.framing,
                *tools,
                margin=3,
                spacing=0,
            )
        )
        picture, layout = QWidget(), column(self._toolbar, self.canvas, spacing=0)
        layout.setStretch(1, 1)
        picture.setLayout(layout)
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.splitter.addWidget(picture)
        self.splitter.addWidget(self.tabs)
        self.splitter.setStretchFactor(0, 1)
        self.setLayout(column(self.splitter))
        self.setFocusProxy(self.canvas)
        self.tabs.currentChanged.connect(self._share_width)
        editor.changed.connect(self._show_view)
        editor.settled.connect(self._show_aspect)

    def open(self, place: int, thumbnail: QImage | None) -> None:
        """The thumbnail stands in for the moment before the first frame."""
        self.knobs.forget()
        self.motion.forget()
        self.network.forget()
        self.canvas.image = thumbnail
        if grid := self._workspace.grid:
            self._editor.load(grid, place)
        self._show_aspect()
        self._share_width()

    def set_bare(self, bare: bool) -> None:
        """Nothing but the picture, out to every edge."""
        self._bare = bare
        self._toolbar.setVisible(not bare)
        self.tabs.setVisible(not bare)
        self._show_aspect()

    def set_repeated(self, repeated: bool) -> None:
        self.canvas.repeats = 3 if repeated else 1
        self._show_aspect()

    def _show_aspect(self) -> None:
        fills = self._bare and self.canvas.repeats == 1
        self.canvas.aspect = None if fills else self._editor.genome.aspect
        self.canvas.show_frame()

    @property
    def hint(self) -> str:
        return (
            f"{_TOOLS[self.canvas.tool][2]} Edits make a new child: Undo brings the original back."
        )

    def subject(self, grid: Generation, cursor: int) -> Subject:
        return Subject(self._editor.place, self._editor.genome)

    def breed(self) -> None:
        self.finished.emit()
        self._workspace.breed(self._editor.place)

    def zoom(self, way: int) -> None:
        self.canvas.zoom_by(_ZOOM_STEP**way)

    def use_palette(self, palette: Palette) -> None:
        self._editor.apply(lambda genome: with_palette(genome, palette))

    def _choose_tool(self, tool: str) -> None:
        self.canvas.set_tool(tool)
        self.tools.show_choice(tool)
        self.reach.setHidden(tool == "move")
        set_quietly(self.reach, 100 * self.canvas.reaches.get(tool, 0))
        self.changed.emit()

    def _set_reach(self, hundredths: int) -> None:
        self.canvas.reaches[self.canvas.tool] = hundredths / 100

    def _find_color(self, uv: complex) -> None:
        def found(stop: int) -> None:
            self.tabs.setCurrentWidget(self.colors)
            self.colors.bar.select(stop)

        if (genome := self._editor.genome).style.uses_palette and not self._bare:
            self._services.chores.run(lambda: stop_at(genome, uv), found)

    def _share_width(self) -> None:
        whole = self.window().width()
        panel = whole * 3 // 5 if self.tabs.currentWidget() is self.network else _PANEL_WIDTH
        self.splitter.setSizes([self.width() - panel if self.isVisible() else whole - panel, panel])

    def _show_view(self) -> None:
        view = self._editor.genome.view
        turn = f"  {-view.rotation:.0f}°" if view.rotation else ""
        self.framing.setText(f"{round(view.zoom, 2):.4g}×{turn}")
