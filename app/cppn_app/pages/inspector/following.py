"""Ties sliders and dials to the editor."""

from collections.abc import Callable

from cppn.model.genome import Genome
from cppn.workspace.editor import Editing
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.numbers import Slider


def follow(
    editor: Editing, control: Slider | Dial, edit: Callable[[Genome, float], Genome]
) -> None:
    """The edit is given the number shown. One drag, or one run of keys, is one step of Undo."""

    def moved() -> None:
        step = editor.preview if control.isSliderDown() else editor.nudge
        step(lambda genome: edit(genome, control.field.number))

    control.valueChanged.connect(moved)
    control.sliderReleased.connect(editor.commit)


def share(percent: float) -> float:
    return round(percent / 100, 6)
