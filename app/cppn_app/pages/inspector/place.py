"""How the selected part is arranged: its copies, its size and turn, and what it lies before."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from cppn.editing.lifting import can_lift
from cppn.editing.placing import with_changes
from cppn.evolution.growth.growing import as_figure, rearranged
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import SIZE_RANGE
from cppn.rendering.scene.layout import is_cut
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.arrangement_box import ArrangementBox
from cppn_app.pages.inspector.following import follow, share
from cppn_app.pages.inspector.parameters import ParameterControls
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    action_button,
    button,
    column,
    label,
    row,
    slider_of,
)
from cppn_app.widgets.numbers import DEGREES, Scale
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.workers.render_queue import RenderQueue

_LIES = {
    "behind": ("Behind", "It shows only where its host leaves the ground bare"),
    "inside": ("Inside", "It shows only within its host's outline"),
    "before": ("In front", "It lies on top of its host"),
}
_CHOOSE = "Click a part, in the picture or in the list."
_LIFT = "What lies under the parts is not one itself. Make it one to move, resize or delete it."
_SIZE = Scale(
    3,
    800,
    "%",
    decimals=2,
    drag_decimals=1,
    is_ratio=True,
    limits=(100 * SIZE_RANGE[0], 100 * SIZE_RANGE[1]),
)
_OFFSET = Scale(-150, 150, "%", decimals=1, limits=(-10_000, 10_000))


class PlaceTab(Scrolling):
    def __init__(
        self,
        editor: PartEditor,
        slow: SlowEdits,
        queue: RenderQueue,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__()
        self._editor, self._slow = editor, slow
        self.arrangement = ArrangementBox(queue)
        self.arrangement.activated.connect(self._rearrange)
        self.again = button(
            "Shuffle", "Lay it out afresh, in the same arrangement", self._rearrange
        )
        self.cut_out = button("Cut out", "Make this veil one shape with an outline", self._cut_out)
        self.summary = label(dim=True, wrap=True)
        self.lies = Switches(_LIES)
        self.lies.chosen.connect(lambda lies: editor.whole.apply(partial(self._changed, lies=lies)))
        self.scale = slider_of("Size", "Makes it larger (Shift+Up, Down)", _SIZE)
        self.turn = slider_of("Turn", "Turns it clockwise (Shift+Left, Right)", DEGREES)
        self.across = slider_of("Across", "Moves it right from its host's middle", _OFFSET)
        self.down = slider_of("Down", "Moves it down from its host's middle", _OFFSET)
        follow(editor.whole, self.scale, lambda genome, at: self._changed(genome, size=share(at)))
        follow(editor.whole, self.turn, lambda genome, turn: self._changed(genome, turn=turn))
        follow(editor.whole, self.across, lambda genome, at: self._changed(genome, x=share(at)))
        follow(editor.whole, self.down, lambda genome, at: self._changed(genome, y=share(at)))
        self.parameters = ParameterControls(
            editor.whole, self._with_position, (self.scale, self.turn, self.across, self.down)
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
        self.scale.field.show_number(100 * part.size)
        self.turn.field.show_number(DEGREES.nearest(part.turn))
        self.across.field.show_number(100 * part.x)
        self.down.field.show_number(100 * part.y)
        offered = [each for each in part.rule.parameters if is_veil or each.name != "veil"]
        self.parameters.show_positions(offered, part.parameters)
