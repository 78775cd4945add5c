"""Ties sliders to the editor."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractSlider

from cppn.model.genome import Genome
from cppn.workspace import Editor


def follow(editor: Editor, slider: QAbstractSlider, edit: Callable[[Genome, int], Genome]) -> None:
    """One drag, or one run of key presses, is one step of Undo."""

    def moved(value: int) -> None:
        step = editor.preview if slider.isSliderDown() else editor.nudge
        step(lambda genome: edit(genome, value))

    slider.valueChanged.connect(moved)
    slider.sliderReleased.connect(editor.commit)
