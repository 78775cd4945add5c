"""The selected part's style, and a slider for each of that style's parameters."""

from PySide6.QtWidgets import QSlider

from cppn.evolution.styling import locked_to, with_style
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import GROUND
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import ParameterSliders
from cppn_app.panels.pickers import StylePicker
from cppn_app.widgets.controls import STRETCH, Scrolling, check_box, column, label
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.services import Services


def _with_position(genome: Genome, name: str, position: float) -> Genome:
    return genome.with_parameters(**{name: position})


class StyleTab(Scrolling):
    def __init__(self, services: Services, editor: PartEditor, slow: SlowEdits) -> None:
        super().__init__()
        self._workspace, self._editor, self._slow = services.workspace, editor, slow
        self.picker = StylePicker(services.queue, with_any=False)
        self.picker.chosen.connect(self._restyle)
        self.everything = check_box(
            "Restyle the whole picture", "Give the next style that you choose to every part"
        )
        self.everything.toggled.connect(self._show)
        self.summary = label(dim=True, wrap=True)
        self._form = ParameterSliders(editor, _with_position)
        controls = self.everything, self.picker, self.summary, self._form
        self.fill(column(*controls, STRETCH, margin=10, spacing=10))
        editor.selected.connect(self.forget)
        editor.settled.connect(self._show)

    def forget(self) -> None:
        self.everything.setChecked(False)

    @property
    def sliders(self) -> dict[str, QSlider]:
        return self._form.sliders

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
            styled = with_style(genome, name)
            return locked_to(styled, lock) if lock else styled

        self.picker.show_choice(name)
        self._slow.apply(restyled if self._restyles_all else self._editor.lifted(restyled))

    def _show(self) -> None:
        genome, picture = self._editor.genome, self._editor.whole.genome
        self.everything.setVisible(bool(picture.parts) and not genome.is_bare)
        summary = "A style that you choose here goes to every part"
        self.summary.setText(f"{summary if genome.is_bare else genome.style.summary}.")
        self.picker.show_choice(genome.mode)
        self.picker.show_picture(picture if self._restyles_all else genome, self._lock)
        # Bare ground has a colour, and nothing else.
        shown = [each for each in genome.style.parameters if each == GROUND or not genome.is_bare]
        self._form.show_positions(shown, genome.parameters)
