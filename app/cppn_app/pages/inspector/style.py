"""The picture's style, and a slider for each of that style's parameters."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QSlider, QWidget

from cppn.evolution.styling import locked_to, with_style
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import Style, StyleParameter
from cppn_app.pages.inspector.following import follow
from cppn_app.panels.pickers import StylePicker
from cppn_app.widgets.controls import STRETCH, column, label, set_quietly, slider
from cppn_app.workers.services import Services

_STEPS = 200


def _with_position(parameter: StyleParameter, steps: int, genome: Genome, value: int) -> Genome:
    return genome.with_parameters(**{parameter.name: round(value / steps, 4)})


class StyleTab(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._editor = services, services.workspace.editor
        self._style: Style | None = None
        self.sliders: dict[str, QSlider] = {}
        self.picker = StylePicker(services.queue, with_any=False)
        self.picker.chosen.connect(self._restyle)
        self.summary, self._form = label(dim=True, wrap=True), QFormLayout()
        self.setLayout(
            column(self.picker, self.summary, self._form, STRETCH, margin=10, spacing=10)
        )
        self._editor.settled.connect(self._show)

    @property
    def _lock(self) -> Palette | None:
        """The locked palette, if it is this picture's."""
        palette = self._editor.genome.palette
        return palette if palette == self._services.workspace.options.palette else None

    def _restyle(self, name: str) -> None:
        original, lock = self._editor.genome, self._lock

        def work() -> Genome:
            styled = with_style(original, name)
            return locked_to(styled, lock) if lock else styled

        def done(styled: Genome) -> None:
            self._editor.apply(lambda genome: styled if genome is original else genome)
            self._show()

        self._services.chores.run(work, done)

    def _make_sliders(self, style: Style) -> None:
        self._style, self.sliders = style, {}
        self.summary.setText(f"{style.summary}.")
        while self._form.rowCount():
            self._form.removeRow(0)
        for parameter in style.parameters:
            steps = round(parameter.high - parameter.low) if parameter.whole else _STEPS
            made = self.sliders[parameter.name] = slider(parameter.label, parameter.tip, 0, steps)
            follow(self._editor, made, partial(_with_position, parameter, steps))
            self._form.addRow(parameter.label, made)

    def _show(self) -> None:
        genome = self._editor.genome
        if genome.style is not self._style:
            self._make_sliders(genome.style)
        self.picker.show_choice(genome.mode)
        self.picker.show_picture(genome, self._lock)
        for name, position in genome.parameters:
            set_quietly(self.sliders[name], position * self.sliders[name].maximum())
