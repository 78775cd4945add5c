"""The breeding options, in a panel that is one click away."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFormLayout, QTabBar

from cppn.media import MEDIA
from cppn.model.wallpaper import GROUPS
from cppn.styles import STYLES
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
        "hold": ("Hold", "Children keep a sketch's shapes exactly"),
        "vary": ("Vary", "Children take other poses, and always come back to the sketch"),
        "free": ("Let go", "The shapes drift away from the sketch"),
    },
}
_SYMMETRIES = [
    ("Any", "any"),
    ("None", "none"),
    ("Mirror", "mirror"),
    *((f"{folds}-fold", f"{folds}-fold") for folds in (2, 3, 4, 5, 6, 7, 8, 12)),
    *((f"Kaleidoscope of {folds}", f"{folds}-mirror") for folds in (3, 4, 5, 6, 8, 12)),
    *(
        (f"{group.title} pattern" + f" ({name})" * (name != group.title.lower()), name)
        for name, group in GROUPS.items()
    ),
]
_PAGES = [
    ("Styles", "How the form is drawn"),
    ("Patterns", "Repeats for fabric and wallpaper"),
    ("Functions", "Which functions new nodes may have"),
]


def _select(box: QComboBox, value: object) -> None:
    """A sketchbook from the command line may hold a value that the list lacks."""
    values = [box.itemData(index) for index in range(box.count())]
    if value not in values:
        box.addItem(str(value), value)
    box.setCurrentIndex([*values, value].index(value))


class OptionsPanel(Scrolling):
    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace = services.workspace
        self.styles = StylePicker(services.queue, with_any=True)
        self.styles.chosen.connect(self._choose_style)
        self.switches = {name: Switches(entries) for name, entries in _SWITCHES.items()}
        for name, switches in self.switches.items():
            switches.chosen.connect(lambda value, name=name: workspace.set_options(**{name: value}))
        self.symmetry = choices("Symmetry", "Every child has this symmetry", _SYMMETRIES)
        self.symmetry.activated.connect(
            lambda: workspace.set_options(symmetry=self.symmetry.currentData())
        )
        self.patterns = PatternPicker(services.queue)
        self.patterns.chosen.connect(self._choose_pattern)
        self.aspect = AspectBox(
            "Format", "Breed at the shape of the final work", [("As the parent", None), *SHAPES]
        )
        self.aspect.chosen.connect(lambda aspect: workspace.set_options(aspect=aspect))
        self.aspect.refused.connect(services.failed)
        self.palettes = PalettePicker(
            "Lock every child to one palette",
            services,
            none="Free to evolve",
            more={"This Picture's": actions["lock_colors"].trigger},
        )
        self.palettes.chosen.connect(lambda palette: workspace.set_options(palette=palette))
        self.medium = choices("Made for", "Breed only pictures that can go there")
        for index, (name, medium) in enumerate(MEDIA.items()):
            self.medium.addItem(medium.title, name)
            self.medium.setItemData(index, medium.summary, Qt.ItemDataRole.ToolTipRole)
        self.medium.activated.connect(self._choose_medium)
        sizes = ((str(size), size) for size in GRID_SIZES)
        self.count = choices("Grid size", "Pictures in the next grid (+ and -)", sizes)
        self.count.activated.connect(
            lambda: workspace.set_settings(
                replace(workspace.settings, grid_size=self.count.currentData())
            )
        )
        self.functions = FunctionsPanel(workspace)
        self.pages = QTabBar(drawBase=False, expanding=False)
        self.pages.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pages.setAccessibleName("Options")
        for text, tip in _PAGES:
            self.pages.setTabToolTip(self.pages.addTab(text), tip)
        self.pages.currentChanged.connect(self._show_page)

        self._form = form = QFormLayout()
        for name, switches in self.switches.items():
            form.addRow(name.capitalize(), switches)
        form.addRow("Palette", self.palettes)
        form.addRow("Symmetry", self.symmetry)
        form.addRow("Format", self.aspect)
        form.addRow("Made for", self.medium)
        form.addRow("Pictures", row(self.count, STRETCH))
        marks = (
            action_button(actions[name], outlined=True)
            for name in ("every_style", "colorways", "keep", "only")
        )
        body = self.fill(
            column(
                self.pages,
                self.styles,
                self.patterns,
                self.functions,
                form,
                row(*marks, STRETCH, spacing=3),
                STRETCH,
                margin=10,
                spacing=10,
            )
        )
        self._show_page(0)
        self.setMinimumWidth(
            body.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        )
        for signal in (workspace.settings_changed, workspace.grid_changed, workspace.picks_changed):
            signal.connect(self._show)
        self._show()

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

    def _show_page(self, index: int) -> None:
        for place, page in enumerate((self.styles, self.patterns, self.functions)):
            page.setVisible(place == index)

    def _show(self) -> None:
        grid, options = self._workspace.grid, self._workspace.options
        if grid:
            for picker in (self.styles, self.patterns):
                picker.show_picture(grid.pictures[(0, *grid.picks)[-1]].genome, options.palette)
        is_drawn = grid is not None and any(genome.has_drawing for genome in grid.genomes)
        self._form.setRowVisible(self.switches["outline"], is_drawn or options.outline != "vary")
        self.styles.show_choice(options.style)
        for name, switches in self.switches.items():
            switches.show_choice(getattr(options, name))
        for name, each in self.styles.buttons.items():
            each.setEnabled(name == "any" or MEDIA[options.medium].takes(STYLES[name]))
        _select(self.medium, options.medium)
        _select(self.symmetry, options.symmetry)
        self.patterns.show_choice(options.symmetry)
        self.aspect.show_aspect(options.aspect)
        self.palettes.show_palette(options.palette)
        _select(self.count, self._workspace.settings.grid_size)
