"""The inspector's page: the canvas, its few buttons, and the tabs beside it."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QImage
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from cppn.editing.lifting import lifted, path_of_lifted
from cppn.editing.placing import reordered
from cppn.inspection.eyedropper import shows_palette, stop_at
from cppn.model import tree
from cppn.model.color import Palette
from cppn.model.editing import with_palette
from cppn.rendering.scene.picking import Copy, copy_under
from cppn.sketchbook import Generation
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.colors import Colors
from cppn_app.pages.inspector.framing import Framing
from cppn_app.pages.inspector.knobs import Knobs
from cppn_app.pages.inspector.motion import MotionTab
from cppn_app.pages.inspector.network import Network
from cppn_app.pages.inspector.part_canvas import PartCanvas
from cppn_app.pages.inspector.part_list import PartList
from cppn_app.pages.inspector.place import PlaceTab
from cppn_app.pages.inspector.print_size import print_for
from cppn_app.pages.inspector.style import StyleTab
from cppn_app.pages.inspector.text import TextTab
from cppn_app.pages.page import Page, PhotoUse, Subject
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import (
    STRETCH,
    Switches,
    action_button,
    column,
    row,
    set_quietly,
    slider,
)
from cppn_app.widgets.loupe import Loupe
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.services import Services

_PANEL_WIDTH = 380
# The panel widens to the left for the network, and no tab must leave the pointer then.
_TABS_STYLE = "QTabWidget::tab-bar { alignment: right } QTabBar::tab { min-width: 37px }"
_ZOOM_STEP = 1.25
_TOOLS = {
    "move": (
        "Move",
        "Frame the picture",
        "Drag to pan, wheel to zoom, and click a colour to change it.",
    ),
    "pull": (
        "Pull",
        "Drag a feature, and the picture follows",
        "Drag a feature to where it should be, or use Shift and the arrow keys.",
    ),
    "erase": (
        "Erase",
        "Smooth a feature away",
        "Click a feature to smooth it away, or use the arrow keys and Delete.",
    ),
}
_WITH_LOUPE = "Move the loupe with the pointer, or the arrow keys. Z or Esc puts it away."
_WITH_PARTS = "Click a part to select it. Drag to pan, and wheel to zoom."
_WITH_SELECTION = (
    "Drag the part to move it, and its dot to size and turn it. Or use the arrow keys, "
    "with and without Shift. V breeds only this part. Esc deselects it."
)


class Inspector(Page):
    name = "inspector"
    photo_use = PhotoUse.COLORS

    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__(services)
        editor, queue = services.workspace.editor, services.queue
        self._editor, self._bare = editor, False
        self.selection = selection = PartEditor(editor)
        self._slow = slow = SlowEdits(editor, services.chores)
        self.canvas = PartCanvas(selection, slow, queue)
        self.canvas.clicked.connect(self._click)
        self.canvas.delete_requested.connect(self.delete_part)
        self.loupe = Loupe(self.canvas, editor, queue)
        self.canvas.presented.connect(self._size_the_loupe)
        services.exports.idled.connect(self._size_the_loupe)
        self.parts = PartList(selection, queue, self.delete_part)
        self.placing = PlaceTab(selection, slow, queue, actions)
        self.text = TextTab(selection, slow, actions["title"])
        self.styling, self.colors = StyleTab(services, selection, slow), Colors(services)
        self.knobs, self.network = Knobs(selection, queue), Network(selection, queue)
        self.motion = MotionTab(selection, queue, self.canvas, actions["play"])
        self.tabs = QTabWidget()
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setAccessibleName("Tools")
        for name, tab in (
            ("Style", self.styling),
            ("Colours", self.colors),
            ("Motion", self.motion),
            ("Knobs", self.knobs),
            ("Text", self.text),
            ("Place", self.placing),
            ("Network", self.network),
        ):
            self.tabs.addTab(tab, name)
        self.tabs.setMinimumWidth(_PANEL_WIDTH)
        self.tabs.setStyleSheet(_TABS_STYLE)
        self._panel = QWidget()
        self._panel.setLayout(beside := column(spacing=0))
        beside.addWidget(self.parts)
        beside.addWidget(self.tabs, stretch=1)
        self.framing = Framing(editor)
        back = action_button(actions["back"])
        back.pressed.connect(self._let_all_go)  # so that it does lead to the grid
        tools = (action_button(actions[name]) for name in ("reset_view", "repeat", "loupe"))
        self.tools = Switches({name: words[:2] for name, words in _TOOLS.items()})
        self.tools.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tools.chosen.connect(self._choose_tool)
        self.reach = slider("Reach", "How much of the picture the tool changes", 3, 90, "%")
        self.reach.setMaximumWidth(130)
        self.reach.valueChanged.connect(self._set_reach)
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
        self.splitter.addWidget(self._panel)
        self.splitter.setStretchFactor(0, 1)
        self.setLayout(column(self.splitter))
        self.setFocusProxy(self.canvas)
        self._choose_tool("move")
        # After a click, Qt would hand the keyboard from a field to the new tab's first control.
        self.tabs.tabBarClicked.connect(lambda: self.canvas.setFocus())
        self.tabs.currentChanged.connect(self._share_width)
        self.tabs.currentChanged.connect(self.changed)
        editor.settled.connect(self._show_aspect)
        self.selection.selected.connect(self._follow_selection)
        self.selection.settled.connect(self._show_tabs)

    def open(self, place: int, thumbnail: QImage | None) -> None:
        """The thumbnail stands in for the moment before the first frame."""
        for tab in (self.styling, self.motion, self.knobs, self.network):
            tab.forget()
        self.canvas.image = thumbnail
        self.loupe.set_on(False)
        if grid := self._workspace.grid:
            self._editor.load(grid, place)
        self.selection.select(self._workspace.options.path)
        self.selection.settled.emit()  # it may be the picture that was here before
        self._show_aspect()
        self._share_width()

    def hideEvent(self, event: QHideEvent) -> None:
        self._slow.cancel()

    def set_bare(self, bare: bool) -> None:
        """Nothing but the picture, out to every edge."""
        self._bare = bare
        self._toolbar.setVisible(not bare)
        self._panel.setVisible(not bare)
        if bare:
            self.selection.select(())
        self._show_aspect()

    def set_repeated(self, repeated: bool) -> None:
        self.canvas.repeats = 3 if repeated else 1
        self._show_aspect()

    def toggle_loupe(self) -> None:
        self.loupe.set_on(not self.loupe.is_on)
        self._size_the_loupe()
        self.changed.emit()

    def _size_the_loupe(self) -> None:
        if self.loupe.is_on:
            shown = self.canvas.area.size() * self.devicePixelRatioF()
            aspect = self.canvas.aspect or shown.width() / max(shown.height(), 1)
            on_screen = max(shown.width(), shown.height())
            self.loupe.show_print(*print_for(aspect, Preferences().last_print, on_screen))

    def _let_all_go(self) -> None:
        self.loupe.set_on(False)
        self.selection.select(())

    def _show_aspect(self) -> None:
        fills = self._bare and self.canvas.repeats == 1
        self.canvas.aspect = None if fills else self._editor.genome.aspect
        self.canvas.show_frame()

    @property
    def hint(self) -> str:
        tool, advice = self.canvas.tool, _TOOLS[self.canvas.tool][2]
        if self.loupe.is_on:
            return _WITH_LOUPE
        if tool == "move" and self.selection.path:
            return _WITH_SELECTION
        if tool == "move" and self._click_selects:
            advice = _WITH_PARTS
        return f"{advice} Undo brings the original back."

    def back(self) -> None:
        if self.loupe.is_on:
            self.toggle_loupe()
        elif self.selection.path:
            self.selection.select(())
        else:
            self.finished.emit()

    def subject(self, grid: Generation, cursor: int) -> Subject:
        return Subject(self._editor.place, self._editor.genome)

    def breed(self) -> None:
        if self._workspace.options.path:  # the part that varies is the one that is seen selected
            self._workspace.set_options(part=self.selection.path or None)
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
        self.framing.setVisible(tool == "move")
        set_quietly(self.reach, 100 * self.canvas.reaches.get(tool, 0))
        self.changed.emit()

    def _set_reach(self, hundredths: int) -> None:
        self.canvas.reaches[self.canvas.tool] = hundredths / 100

    # Parts.

    def delete_part(self) -> None:
        if path := self.selection.path:
            self._workspace.set_options(part=None)  # its path may now lead to another
            self._editor.apply(lambda genome: tree.with_part_at(genome, path, None))

    def lift(self) -> None:
        self._workspace.set_options(part=None)
        if self._editor.apply(lifted):
            self.selection.select(path_of_lifted(self._editor.genome))

    def add_title(self) -> None:
        if self._editor.apply(self.text.titled):
            self.selection.select((len(self._editor.genome.parts) - 1,))
            self.tabs.setCurrentWidget(self.text)
            self.text.start_typing()

    def reorder_part(self, way: int) -> None:
        self._workspace.set_options(part=None)
        changed, path = reordered(self._editor.genome, self.selection.path, way)
        self._editor.apply(lambda _: changed)
        self.selection.select(path)

    def _follow_selection(self) -> None:
        self.knobs.forget()
        self.network.forget()
        self.changed.emit()

    def _show_tabs(self) -> None:
        has_parts = bool(self._editor.genome.parts)
        if not has_parts and self.tabs.currentWidget() is self.placing:
            self.tabs.setCurrentWidget(self.styling)
        place = self.tabs.indexOf(self.placing)
        if self.tabs.isTabVisible(place) != has_parts:  # told twice, Qt forgets to lay tabs out
            self.tabs.setTabVisible(place, has_parts)

    @property
    def _click_selects(self) -> bool:
        return bool(self._editor.genome.parts) and self.tabs.currentWidget() is not self.colors

    def _click(self, uv: complex) -> None:
        if not self._bare:
            (self._select_at if self._click_selects else self._find_color)(uv)

    def _select_at(self, uv: complex) -> None:
        genome = self._editor.genome

        def found(copy: Copy | None) -> None:
            if self._editor.genome is genome:
                self.canvas.near = uv
                self.selection.select(copy.path if copy else ())

        self._services.chores.run(lambda: copy_under(genome, uv), found)

    def _find_color(self, uv: complex) -> None:
        def found(stop: int) -> None:
            self.tabs.setCurrentWidget(self.colors)
            self.colors.select(stop)

        if shows_palette(genome := self._editor.genome):
            self._services.chores.run(lambda: stop_at(genome, uv), found)

    def _share_width(self) -> None:
        whole = self.window().width()
        panel = whole * 3 // 5 if self.tabs.currentWidget() is self.network else _PANEL_WIDTH
        self.splitter.setSizes([self.width() - panel if self.isVisible() else whole - panel, panel])
