"""The breeding options, in a panel that is one click away."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFormLayout, QLayout, QStyle, QTabWidget, QWidget

from cppn.media import MEDIA
from cppn.model.wallpaper import GROUPS
from cppn.styles import STYLES
from cppn_app.panels import PANEL_WIDTH
from cppn_app.panels.functions import FunctionsPanel
from cppn_app.panels.palette_picker import PalettePicker
from cppn_app.panels.pickers import PatternPicker, StylePicker
from cppn_app.widgets.arranging import GRID_SIZES
from cppn_app.widgets.aspect_box import SHAPES, AspectBox
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    action_button,
    choices,
    column,
    described,
    form,
    row,
)
from cppn_app.workers.services import Services

_SWITCHES = {
    "change": {
        "both": ("All", "Some children grow a part, and a few try other colours or styles"),
        "shape": ("Shape", "Children keep their parent's colours and style, and grow nothing"),
        "grow": ("Grow", "Each child is its parent with one more part"),
        "color": ("Colour", "Children keep their shapes. A locked palette is only rearranged"),
        "style": ("Style", "Children keep their parent's form and palette"),
        "motion": ("Motion", "Children are the same picture, moving in other ways"),
    },
    "detail": {
        "simpler": ("Simpler", "Each generation is calmer than the last"),
        "same": ("Same", "Children have about as much detail as their parent"),
        "busier": ("Busier", "Each generation is richer than the last"),
    },
    "layout": {
        "any": ("Any", "Children mostly keep their parent's"),
        "full": ("Full", "Fill the frame"),
        "figure": ("Figure", "One motif on a clean ground"),
        "scene": ("Scene", "Pictures of several parts"),
    },
    "outline": {
        "hold": ("Hold", "Children keep your drawing's shapes exactly"),
        "vary": ("Vary", "Children take other poses, and always come back to your drawing"),
        "free": ("Let go", "The shapes drift away from your drawing"),
    },
}
_SYMMETRIES = [
    [("Any", "any"), ("None", "none"), ("Mirror", "mirror")],
    [(f"{folds}-fold", f"{folds}-fold") for folds in (2, 3, 4, 5, 6, 7, 8, 12)],
    [(f"Kaleidoscope of {folds}", f"{folds}-mirror") for folds in (3, 4, 5, 6, 8, 12)],
]
_MARGIN = 10


def _select(box: QComboBox, value: object, text: str = "") -> None:
    """A value that the list lacks is shown, but not offered."""
    box.setPlaceholderText(text or str(value))
    box.setCurrentIndex(box.findData(value))


def _form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    made = form()
    for title, control in rows.items():
        made.addRow(title, control)
    return made


class OptionsPanel(QWidget):
    """No row ever comes or goes, so nothing shifts under the pointer."""

    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._services, self._workspace = services, services.workspace
        self.buttons = {
            name: action_button(actions[name], outlined=True)
            for name in ("every_style", "colorways", "keep", "only", "reset_options", "start_with")
        }
        work = self._make_work(actions["lock_colors"])
        work.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 0)
        self.pages = QTabWidget()
        described(self.pages.tabBar(), "Options", "They apply from the next grid on")
        self.styles = StylePicker(services.queue, with_any=True)
        self.styles.chosen.connect(self._choose_style)
        self.functions = FunctionsPanel(self._workspace)
        self._add_page("Styles", column(self.styles))
        self._add_page("Patterns", self._make_patterns())
        self._add_page("Children", children := self._make_children())
        self._add_page("Functions", column(self.functions))
        self.pages.setStyleSheet(f"QTabWidget::tab-bar {{ left: {_MARGIN // 2}px; }}")
        foot = row(self.buttons["reset_options"], STRETCH, self.buttons["start_with"])
        foot.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self.setLayout(column(work, self.pages, foot))
        scroll_bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        widest = max(self.styles.minimumSizeHint().width(), children.minimumSize().width())
        self.setFixedWidth(max(PANEL_WIDTH, widest + 2 * _MARGIN + scroll_bar))
        workspace = self._workspace
        for signal in (workspace.settings_changed, workspace.grid_changed, workspace.picks_changed):
            signal.connect(self._show)
        self._show()

    def _add_page(self, title: str, layout: QLayout) -> None:
        page = Scrolling()
        page.fill(column(layout, STRETCH, margin=_MARGIN))
        self.pages.addTab(page, title)

    def _make_work(self, lock_colors: QAction) -> QLayout:
        """What the finished work needs."""
        workspace = self._workspace
        self.palettes = PalettePicker(
            "Lock every child to one palette",
            self._services,
            none="Free to evolve",
            more={"This Picture's": lock_colors.trigger},
        )
        self.palettes.chosen.connect(lambda palette: workspace.set_options(palette=palette))
        self.aspect = AspectBox(
            "Format", "Breed at the shape of the final work", [("As the parent", None), *SHAPES]
        )
        self.aspect.chosen.connect(lambda aspect: workspace.set_options(aspect=aspect))
        self.aspect.refused.connect(self._services.failed)
        self.medium = choices("Made for", "Breed only pictures that can go there")
        for index, (name, medium) in enumerate(MEDIA.items()):
            self.medium.addItem(medium.title, name)
            self.medium.setItemData(index, medium.summary, Qt.ItemDataRole.ToolTipRole)
        self.medium.activated.connect(self._choose_medium)
        return _form({"Palette": self.palettes, "Format": self.aspect, "Made for": self.medium})

    def _make_patterns(self) -> QLayout:
        self.symmetry = choices("Symmetry", "Every child has this symmetry")
        self.symmetry.setMaxVisibleItems(20)
        for group in _SYMMETRIES:
            if self.symmetry.count():
                self.symmetry.insertSeparator(self.symmetry.count())
            for text, name in group:
                self.symmetry.addItem(text, name)
        self.symmetry.activated.connect(
            lambda: self._workspace.set_options(symmetry=self.symmetry.currentData())
        )
        self.patterns = PatternPicker(self._services.queue)
        self.patterns.chosen.connect(self._choose_pattern)
        return column(_form({"Symmetry": self.symmetry}), self.patterns, spacing=_MARGIN)

    def _make_children(self) -> QLayout:
        workspace, buttons = self._workspace, self.buttons
        self.switches = {name: Switches(entries) for name, entries in _SWITCHES.items()}
        for name, switches in self.switches.items():
            switches.setAccessibleName(name.capitalize())
            switches.chosen.connect(lambda value, name=name: workspace.set_options(**{name: value}))
        described(self.switches["outline"], "Outline", "For pictures that start from a drawing")
        sizes = ((str(size), size) for size in GRID_SIZES)
        self.count = choices("Grid size", "How many pictures the next grid has (+ and -)", sizes)
        self.count.activated.connect(
            lambda: workspace.set_settings(
                replace(workspace.settings, grid_size=self.count.currentData())
            )
        )
        rows = _form(
            {
                **{name.capitalize(): switches for name, switches in self.switches.items()},
                "Grid size": row(self.count, STRETCH),
                "Areas": row(buttons["keep"], buttons["only"], STRETCH, spacing=2),
                "Fill the grid with": row(
                    buttons["every_style"], buttons["colorways"], STRETCH, spacing=2
                ),
            }
        )
        rows.setVerticalSpacing(_MARGIN)
        rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        return rows

    def _choose_style(self, name: str) -> None:
        self._workspace.set_options(style=name)
        self.styles.show_choice(name)

    def _choose_medium(self) -> None:
        """A chosen style that it cannot take is let go."""
        name, style = self.medium.currentData(), self._workspace.options.style
        is_taken = style == "any" or MEDIA[name].takes(STYLES[style])
        self._workspace.set_options(medium=name, style=style if is_taken else "any")

    def _choose_pattern(self, name: str) -> None:
        self._workspace.set_options(symmetry=name)
        self.patterns.show_choice(name)

    def _show(self) -> None:
        grid, options = self._workspace.grid, self._workspace.options
        if grid:
            for picker in (self.styles, self.patterns):
                picker.show_picture(grid.pictures[(0, *grid.picks)[-1]].genome, options.palette)
        is_drawn = grid is not None and any(genome.has_drawing for genome in grid.genomes)
        self.switches["outline"].setEnabled(is_drawn or options.outline != "vary")
        self.styles.show_choice(options.style)
        for name, switches in self.switches.items():
            switches.show_choice(getattr(options, name))
        for name, each in self.styles.buttons.items():
            each.setEnabled(name == "any" or MEDIA[options.medium].takes(STYLES[name]))
        _select(self.medium, options.medium)
        group = GROUPS.get(options.symmetry)
        _select(self.symmetry, options.symmetry, f"{group.title} pattern" if group else "")
        self.patterns.show_choice(options.symmetry)
        self.aspect.show_aspect(options.aspect)
        self.palettes.show_palette(options.palette)
        _select(self.count, self._workspace.settings.grid_size)
