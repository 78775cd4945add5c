"""The selected part's style, and a slider for each of that style's parameters."""

from PySide6.QtWidgets import QSlider

from cppn.evolution.growth.drawn import on_its_own
from cppn.evolution.styling import awakened, locked_to, with_style
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import GROUND
from cppn.styles.kit.placing import AROUND
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import ParameterSliders, follow
from cppn_app.pages.inspector.own_ink import OwnInk
from cppn_app.panels.pickers import StylePicker
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    check_box,
    column,
    label,
    set_quietly,
    slider,
)
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.services import Services

_STEPS = 100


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
        self.turbulence = slider("Turbulence", "Churn some of it into fine detail", 0, _STEPS)
        self.material = slider(
            "Material",
            "Paper tooth, uneven ink and slipped plates, over the whole picture",
            0,
            _STEPS,
        )
        follow(editor, self.turbulence, lambda genome, at: genome.but(turbulence=at / _STEPS))
        follow(editor.whole, self.material, lambda genome, at: genome.but(material=at / _STEPS))
        self._form = ParameterSliders(editor, _with_position, (self.turbulence, self.material))
        self.ink = OwnInk(editor, slow)
        controls = self.ink, self.everything, self.picker, self.summary, self._form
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
            styled = with_style(awakened(genome), name)
            return locked_to(styled, lock) if lock else styled

        self.picker.show_choice(name)
        self._slow.apply(restyled if self._restyles_all else self._editor.lifted(restyled))

    def _show(self) -> None:
        genome, picture = self._editor.genome, self._editor.whole.genome
        self.ink.setVisible(bool(genome.outline and self._editor.path))
        self.everything.setVisible(bool(picture.parts) and not genome.is_bare)
        summary = "A style that you choose here goes to every part"
        own_summary = "One flat ink" if genome.is_plain else genome.style.summary
        self.summary.setText(f"{summary if genome.is_bare else own_summary}.")
        self.picker.show_choice("" if genome.is_plain else genome.mode)
        sample = on_its_own(awakened(genome), picture) if self._editor.path else genome
        self.picker.show_picture(picture if self._restyles_all else sample, self._lock)
        # Bare ground has a colour, and nothing else.
        shown = [each for each in genome.style.parameters if each == GROUND or not genome.is_bare]
        if self._editor.path or not genome.figure:  # there is nothing to flow around
            shown = [each for each in shown if each != AROUND]
        if genome.ink is not None:  # that is its ground
            shown = [each for each in shown if each != GROUND and not genome.is_plain]
        self._form.show_positions(shown, genome.parameters)
        self.turbulence.setEnabled(not (genome.is_bare or genome.is_plain))
        set_quietly(self.turbulence, _STEPS * genome.turbulence)
        set_quietly(self.material, _STEPS * picture.material)
