"""How the selected part is arranged: its copies, its size and turn, and what it lies before."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from cppn.arrangements import ARRANGEMENTS
from cppn.editing.lifting import can_lift
from cppn.editing.placing import with_changes
from cppn.evolution.growth.growing import as_figure, rearranged
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.rendering.scene.layout import is_cut
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import ParameterSliders, follow
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    action_button,
    button,
    choices,
    column,
    label,
    row,
    set_quietly,
    slider,
)
from cppn_app.widgets.slow_edits import SlowEdits

_LIES = {
    "behind": ("Behind", "Its host hides it, but for where the ground shows"),
    "inside": ("Inside", "It shows only within its host's outline"),
    "before": ("Before", "It lies on top of its host"),
}
_CHOOSE = "Click a part, in the picture or in the list."
_LIFT = "To move, size, hold or delete what the picture draws itself, make that a part too."
_OCTAVE = 40  # steps of the size slider
_SMALLEST, _LARGEST = -5, 3  # in octaves


class PlaceTab(Scrolling):
    def __init__(self, editor: PartEditor, slow: SlowEdits, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._editor, self._slow = editor, slow
        self.arrangement = choices("Arrangement", "How its copies are laid out")
        for index, (name, rule) in enumerate(ARRANGEMENTS.items()):
            self.arrangement.addItem(name.capitalize(), name)
            self.arrangement.setItemData(index, rule.summary, Qt.ItemDataRole.ToolTipRole)
        self.arrangement.activated.connect(self._rearrange)
        self.again = button("Again", "Lay it out afresh, in the same arrangement", self._rearrange)
        self.cut_out = button("Cut out", "Make this veil one shape with an outline", self._cut_out)
        self.summary = label(dim=True, wrap=True)
        self.lies = Switches(_LIES)
        self.lies.chosen.connect(lambda lies: editor.whole.apply(partial(self._changed, lies=lies)))
        self.scale = slider(
            "Size", "How large it is (Shift+Up, Down)", _SMALLEST * _OCTAVE, _LARGEST * _OCTAVE
        )
        self.turn = slider("Turn", "Which way it points (Shift+Left, Right)", -180, 180)
        follow(editor.whole, self.scale, self._with_size)
        follow(editor.whole, self.turn, lambda genome, turn: self._changed(genome, turn=turn))
        self.parameters = ParameterSliders(
            editor.whole, self._with_position, always=(self.scale, self.turn)
        )
        self.buttons = {
            name: action_button(actions[name], outlined=True)
            for name in ("part_backward", "part_forward", "delete_part", "breed_part")
        }
        backward, forward, delete, breed = self.buttons.values()
        choice = row(self.arrangement, self.again, self.cut_out)
        choice.setStretch(0, 1)
        self._controls = QWidget()
        self._controls.setLayout(
            column(
                choice,
                self.summary,
                row(self.lies, backward, forward, spacing=4),
                self.parameters,
                row(breed, STRETCH, delete),
                spacing=10,
            )
        )
        self._note = label(dim=True, wrap=True)
        self.lift = action_button(actions["lift"], outlined=True)
        self.fill(column(self._controls, self._note, row(self.lift, STRETCH), STRETCH, margin=10))
        editor.settled.connect(self._show)
        editor.whole.refused.connect(self._show)

    def _changed(self, genome: Genome, **changes: Any) -> Genome:
        return with_changes(genome, self._editor.path, **changes)

    def _with_size(self, genome: Genome, steps: int) -> Genome:
        return self._changed(genome, size=round(2 ** (steps / _OCTAVE), 4))

    def _with_position(self, genome: Genome, name: str, position: float) -> Genome:
        part = tree.part_at(genome, self._editor.path).with_parameters(**{name: position})
        return tree.with_part_at(genome, self._editor.path, part)

    def _rearrange(self) -> None:
        name = self.arrangement.currentData()
        self._slow.apply(partial(rearranged, path=self._editor.path, arrangement=name))

    def _cut_out(self) -> None:
        self._editor.apply(as_figure)

    def _show(self) -> None:
        part = self._editor.part
        self._controls.setVisible(part is not None)
        self._note.setVisible(part is None)
        offers_lift = part is None and can_lift(self._editor.whole.genome)
        self.lift.setVisible(offers_lift)
        self._note.setText(f"{_CHOOSE} {_LIFT}" if offers_lift else _CHOOSE)
        if part is None:
            return
        self.arrangement.setCurrentIndex(self.arrangement.findData(part.arrangement))
        self.summary.setText(f"{part.rule.summary}.")
        is_veil = is_cut(part) and not part.rule.cuts_figures
        self.cut_out.setVisible(is_veil and not part.genome.symmetry.pattern)
        self.lies.show_choice(part.lies)
        host = tree.genome_at(self._editor.whole.genome, self._editor.path[:-1])
        self.lies.buttons["inside"].setEnabled(not host.is_bare)
        set_quietly(self.scale, _OCTAVE * math.log2(part.size))
        set_quietly(self.turn, (part.turn + 180) % 360 - 180)
        offered = [each for each in part.rule.parameters if is_veil or each.name != "veil"]
        self.parameters.show_positions(offered, part.parameters)
