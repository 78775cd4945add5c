"""The selected title's words and font."""

from functools import partial

from PySide6.QtGui import QAction

from cppn.editing.titles import retyped, with_title
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.outline import Lettering
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.own_ink import OwnInk
from cppn_app.system.lettering import outline_of
from cppn_app.widgets.controls import STRETCH, Scrolling, action_button, column, label, row
from cppn_app.widgets.lettering import LetteringBox
from cppn_app.widgets.slow_edits import SlowEdits

_FIRST_WORDS = "Title"
_NO_TEXT = "Set words of any length on this picture, or click a title to retype it."
_NOTE = "It is stored as curves, so it looks the same on a computer that lacks the font."


def _lettering_of(genome: Genome) -> Lettering | None:
    return genome.outline.lettering if genome.outline else None


def _retyped(path: tree.Path, lettering: Lettering, genome: Genome) -> Genome:
    return retyped(genome, path, outline_of(lettering))


class TextTab(Scrolling):
    def __init__(self, editor: PartEditor, slow: SlowEdits, add: QAction) -> None:
        super().__init__()
        self._editor, self._slow = editor, slow
        self.box, self.ink = LetteringBox(), OwnInk(editor, slow)
        self.box.edited.connect(self._retype)
        self._note, self.add = label(dim=True, wrap=True), action_button(add, outlined=True)
        controls = self.box, self.ink, self._note, row(self.add, STRETCH)
        self.fill(column(*controls, STRETCH, margin=10, spacing=10))
        editor.settled.connect(self._show)

    def titled(self, genome: Genome) -> Genome:
        """With a new title, in the font that was last used."""
        last = self.box.lettering
        return with_title(genome, outline_of(Lettering(_FIRST_WORDS, last.font, last.face)))

    def start_typing(self) -> None:
        self.box.setFocus()
        self.box.text.selectAll()

    def _retype(self) -> None:
        lettering = self.box.lettering
        if lettering.text.strip() and _lettering_of(self._editor.genome):
            self._slow.nudge(partial(_retyped, self._editor.path, lettering))

    def _show(self) -> None:
        lettering = _lettering_of(self._editor.genome)
        self.box.setVisible(lettering is not None)
        self.ink.setVisible(bool(lettering and self._editor.path))
        self._note.setText(_NOTE if lettering else _NO_TEXT)
        is_emptied = self.box.text.hasFocus() and not self.box.lettering.text.strip()
        if lettering and not (self._slow.is_busy or is_emptied):  # or typing would be undone
            self.box.show_lettering(lettering)
