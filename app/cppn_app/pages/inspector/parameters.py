"""A control for each parameter of a style or an arrangement: a slider, or a row of choices."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from cppn.model.genome import Genome
from cppn.styles.kit import StyleParameter
from cppn.workspace.editor import Editing
from cppn_app.pages.inspector.following import follow
from cppn_app.widgets.controls import Switches, add_row, described, form, slider_of
from cppn_app.widgets.numbers import PERCENT, Scale, Slider

_POSITION_DIGITS = 6  # enough for a tenth of a degree in several turns


def _ends(parameter: StyleParameter) -> tuple[float, float]:
    """The numbers shown at positions 0 and 1."""
    if parameter.whole:
        return parameter.low, parameter.high
    if parameter.degrees:
        return parameter.low * parameter.degrees, parameter.high * parameter.degrees
    return PERCENT.low, PERCENT.high


def scale_of(parameter: StyleParameter) -> Scale:
    """A count or an angle is shown as it is, and anything else as a share of its range."""
    low, high = _ends(parameter)
    if parameter.whole:
        return Scale(low, high)
    if parameter.degrees:
        return Scale(round(low, 1), round(high, 1), "°", decimals=1, wraps=high - low == 360)
    return PERCENT


def number_at(parameter: StyleParameter, position: float) -> float:
    low, high = _ends(parameter)
    return round(low + position * (high - low), scale_of(parameter).decimals)


def position_of(parameter: StyleParameter, number: float) -> float:
    low, high = _ends(parameter)
    return round(min(max((number - low) / (high - low), 0), 1), _POSITION_DIGITS)


class ParameterControls(QWidget):
    """Between the controls that are always `first` and `last`."""

    def __init__(
        self,
        editor: Editing,
        edit: Callable[[Genome, str, float], Genome],
        first: Sequence[QWidget] = (),
        last: Sequence[QWidget] = (),
    ) -> None:
        super().__init__()
        self._editor, self._edit, self._last = editor, edit, last
        self._parameters: Sequence[StyleParameter] = ()
        self.sliders: dict[str, Slider] = {}
        self.switches: dict[str, Switches] = {}
        self.rows = form()
        self.setLayout(self.rows)
        for each in (*first, *last):
            add_row(self.rows, each)

    def _moved(self, parameter: StyleParameter, genome: Genome, number: float) -> Genome:
        return self._edit(genome, parameter.name, position_of(parameter, number))

    def _choose(self, parameter: StyleParameter, choice: str) -> None:
        number = parameter.low + parameter.choices.index(choice)
        self._editor.apply(lambda genome: self._moved(parameter, genome, number))

    def _control_for(self, parameter: StyleParameter) -> QWidget:
        name, label, tip = parameter.name, parameter.label, parameter.tip
        if parameter.choices:
            self.switches[name] = Switches({each: (each, tip) for each in parameter.choices})
            self.switches[name].chosen.connect(partial(self._choose, parameter))
            return described(self.switches[name], label, tip)
        self.sliders[name] = slider_of(label, tip, scale_of(parameter))
        follow(self._editor, self.sliders[name], partial(self._moved, parameter))
        return self.sliders[name]

    def _make_controls(self) -> None:
        for control in (*self.sliders.values(), *self.switches.values()):
            control.hide()  # so that nothing half typed is taken
            self.rows.removeRow(control)
        self.sliders, self.switches = {}, {}
        for each in self._parameters:
            add_row(self.rows, self._control_for(each), self.rows.rowCount() - len(self._last))

    def show_positions(
        self, parameters: Sequence[StyleParameter], positions: Iterable[tuple[str, float]]
    ) -> None:
        if parameters != self._parameters:
            self._parameters = parameters
            self._make_controls()
        at = dict(positions)
        chosen = {
            each.name: each.choices[round(each.value(at[each.name]) - each.low)]
            for each in parameters
            if each.choices
        }
        for each in parameters:
            if each.choices:
                self.switches[each.name].show_choice(chosen[each.name])
            else:
                self.sliders[each.name].field.show_number(number_at(each, at[each.name]))
                self.sliders[each.name].setEnabled(each.needs in (None, *chosen.items()))
