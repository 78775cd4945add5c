"""The selected part's style: one page to choose it, and one to adjust it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget, QWidget

from cppn.evolution.growth.drawn import on_its_own
from cppn.evolution.styling import awakened, locked_to, with_style
from cppn.inspection import roles
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import ACCENTS, GROUND, StyleParameter
from cppn.styles.kit.placing import AROUND
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import follow, share
from cppn_app.pages.inspector.own_ink import OwnInk
from cppn_app.pages.inspector.parameters import ParameterControls
from cppn_app.panels.pickers import StylePicker
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    check_box,
    column,
    label,
    line_up,
    slider_of,
)
from cppn_app.widgets.numbers import PERCENT
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.widgets.swatch_row import SwatchRow
from cppn_app.workers.services import Services

_SWATCH = QSize(22, 20)
_FURTHEST = 0.4  # zoom
_PAGES = {
    "choose": ("Choose", "Try the picture in another style"),
    "adjust": ("Adjust", "Change the settings of the style that it has"),
}


def _with_position(genome: Genome, name: str, position: float) -> Genome:
    return genome.with_parameters(**{name: position})


def _near_enough(genome: Genome) -> Genome:
    """From further off, a thumbnail shows no style, and its marks take seconds to place."""
    view = genome.view
    return genome if view.zoom >= _FURTHEST else genome.but(view=replace(view, zoom=_FURTHEST))


def _summary(genome: Genome) -> str:
    if genome.is_bare:
        return "Bare ground. Click a part to adjust its style."
    if genome.is_plain:
        return "One flat ink."
    return f"{genome.mode.capitalize()}. {genome.style.summary}."


class _RoleSwatches(SwatchRow):
    """The colours that `ground` or `accents` can choose."""

    def __init__(
        self,
        editor: PartEditor,
        parameter: StyleParameter,
        offered: Callable[[Genome, Genome | None], roles.Offer],
    ) -> None:
        super().__init__(parameter.label, parameter.tip, _SWATCH)
        self.parameter, self._editor, self._offered = parameter, editor, offered
        self.chosen.connect(self._choose)

    @property
    def _offer(self) -> roles.Offer:
        editor = self._editor
        return self._offered(editor.genome, editor.whole.genome if editor.path else None)

    def _choose(self, index: int) -> None:
        offer = self._offer
        if (color := offer.colors[index]) != offer.chosen:
            self._editor.apply(lambda genome: genome.with_parameters(**offer.positions[color]))

    def refresh(self) -> None:
        offer = self._offer
        self.show_colors(offer.colors, offer.colors.index(offer.chosen))


class StyleTab(QWidget):
    def __init__(self, services: Services, editor: PartEditor, slow: SlowEdits) -> None:
        super().__init__()
        self._workspace, self._editor, self._slow = services.workspace, editor, slow
        self.pages = Switches(_PAGES)
        self.pages.chosen.connect(self.show_page)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._make_chooser(services))
        self._stack.addWidget(self._make_settings())
        self.pages.setContentsMargins(10, 8, 10, 0)
        self.setLayout(column(self.pages, self._stack, spacing=0))
        self.pages.show_choice("choose")
        editor.selected.connect(self.forget)
        editor.settled.connect(self._show)

    def _make_chooser(self, services: Services) -> QWidget:
        self.picker = StylePicker(services.queue, with_any=False)
        self.picker.chosen.connect(self._restyle)
        self.everything = check_box(
            "Restyle the whole picture", "Give the next style that you choose to every part"
        )
        self.everything.clicked.connect(self._show)
        page = Scrolling()
        page.fill(column(self.everything, self.picker, STRETCH, margin=10))
        return page

    def _make_settings(self) -> QWidget:
        editor = self._editor
        self.summary = label(dim=True, wrap=True)
        self.ink = OwnInk(editor, self._slow)
        self.ground = _RoleSwatches(editor, GROUND, roles.grounds)
        self.accents = _RoleSwatches(editor, ACCENTS, roles.accents)
        self.turbulence = slider_of(
            "Turbulence", "Churns more of the shapes into fine detail", PERCENT
        )
        self.material = slider_of(
            "Material", "Adds paper grain, uneven ink and slipped plates to all of it", PERCENT
        )
        follow(editor, self.turbulence, lambda genome, at: genome.but(turbulence=share(at)))
        follow(editor.whole, self.material, lambda genome, at: genome.but(material=share(at)))
        self.parameters = ParameterControls(
            editor, _with_position, (self.ground, self.accents), (self.turbulence, self.material)
        )
        page = Scrolling()
        page.fill(column(self.summary, self.ink, self.parameters, STRETCH, margin=10, spacing=10))
        return page

    def show_page(self, name: str) -> None:
        self.pages.show_choice(name)
        self._stack.setCurrentIndex(list(_PAGES).index(name))

    def forget(self) -> None:
        self.everything.setChecked(not self._editor.path)

    @property
    def _lock(self) -> Palette | None:
        """The locked palette, if it is this picture's."""
        palette = self._editor.genome.palette
        return palette if palette == self._workspace.options.palette else None

    @property
    def _restyles_all(self) -> bool:
        return self.everything.isChecked() or self._editor.genome.is_bare

    def _restyle(self, name: str) -> None:
        lock = self._lock

        def restyled(genome: Genome) -> Genome:
            styled = with_style(awakened(genome), name)
            return locked_to(styled, lock) if lock else styled

        self.picker.show_choice(name)
        self._slow.apply(restyled if self._restyles_all else self._editor.lifted(restyled))

    def _offered(self) -> list[StyleParameter]:
        genome = self._editor.genome
        if genome.is_plain:
            return []
        if genome.is_bare:  # it has a colour, and nothing else
            return [each for each in genome.style.parameters if each == GROUND]
        idle = [GROUND] if genome.ink is not None else []  # its own ink is its ground
        if self._editor.path or not genome.figure:  # there is nothing to flow around
            idle.append(AROUND)
        return [each for each in genome.style.parameters if each not in idle]

    def _show(self) -> None:
        genome, picture = self._editor.genome, self._editor.whole.genome
        self.everything.setVisible(bool(picture.parts) and not genome.is_bare)
        self.picker.show_choice("" if genome.is_plain else genome.mode)
        sample = on_its_own(awakened(genome), picture) if self._editor.path else genome
        self.picker.show_picture(
            _near_enough(picture if self._restyles_all else sample), self._lock
        )
        self._show_settings(genome, picture)

    def _show_settings(self, genome: Genome, picture: Genome) -> None:
        self.summary.setText(_summary(genome))
        self.ink.setVisible(bool(genome.outline and self._editor.path))
        offered = self._offered()
        for swatches in (self.ground, self.accents):
            self.parameters.rows.setRowVisible(swatches, swatches.parameter in offered)
            if swatches.parameter in offered:
                swatches.refresh()
        rest = [each for each in offered if each not in (GROUND, ACCENTS)]
        self.parameters.show_positions(rest, genome.parameters)
        line_up(self.ink.rows, self.parameters.rows)
        self.turbulence.setEnabled(not (genome.is_bare or genome.is_plain))
        self.turbulence.field.show_number(100 * genome.turbulence)
        self.material.field.show_number(100 * picture.material)
