"""Ties sliders to the editor."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QAbstractSlider, QFormLayout, QSlider

from cppn.model.genome import Genome
from cppn.styles.kit import StyleParameter
from cppn.workspace.editor import Editing
from cppn_app.widgets.controls import set_quietly, slider

_STEPS = 200


def follow(editor: Editing, slider: QAbstractSlider, edit: Callable[[Genome, int], Genome]) -> None:
    """One drag, or one run of key presses, is one step of Undo."""

    def moved(value: int) -> None:
        step = editor.preview if slider.isSliderDown() else editor.nudge
        step(lambda genome: edit(genome, value))

    slider.valueChanged.connect(moved)
    slider.sliderReleased.connect(editor.commit)


class ParameterSliders(QFormLayout):
    """One for each parameter of a style or an arrangement, under any that are `always` there."""

    def __init__(
        self,
        editor: Editing,
        edit: Callable[[Genome, str, float], Genome],
        always: Sequence[QSlider] = (),
    ) -> None:
        super().__init__()
        self._editor, self._edit, self._fixed_rows = editor, edit, len(always)
        self._parameters: Sequence[StyleParameter] = ()
        self.sliders: dict[str, QSlider] = {}
        for each in always:
            self.addRow(each.accessibleName(), each)

    def _moved(self, name: str, steps: int, genome: Genome, value: int) -> Genome:
        return self._edit(genome, name, round(value / steps, 4))

    def _make_sliders(self) -> None:
        self.sliders = {}
        while self.rowCount() > self._fixed_rows:
            self.removeRow(self._fixed_rows)
        for each in self._parameters:
            steps = round(each.high - each.low) if each.whole else _STEPS
            made = self.sliders[each.name] = slider(each.label, each.tip, 0, steps)
            follow(self._editor, made, partial(self._moved, each.name, steps))
            self.addRow(each.label, made)

    def show_positions(
        self, parameters: Sequence[StyleParameter], positions: Iterable[tuple[str, float]]
    ) -> None:
        if parameters != self._parameters:
            self._parameters = parameters
            self._make_sliders()
        for name, position in positions:
            if made := self.sliders.get(name):
                set_quietly(made, position * made.maximum())
