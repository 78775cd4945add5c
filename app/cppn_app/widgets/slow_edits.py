"""Edits that lay parts out or measure a form, and so are worked out on another thread."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cppn.errors import GenomeError
from cppn.model.genome import Genome
from cppn.workspace.editor import Edit, Editor
from cppn_app.workers.background import Background


class _Job(NamedTuple):
    edit: Edit | None
    """None ends a drag."""
    show: Callable[[Edit], object]
    is_drag: bool = False


class SlowEdits:
    """As the editor's own, and in the order given. Any other edit that overtakes them wins."""

    def __init__(self, editor: Editor, worker: Background) -> None:
        self._editor, self._worker = editor, worker
        self._waiting: deque[_Job] = deque()
        self._running: _Job | None = None

    def apply(self, edit: Edit) -> None:
        self._add(_Job(edit, self._editor.apply))

    def nudge(self, edit: Edit) -> None:
        self._add(_Job(edit, self._editor.nudge))

    def drag(self, edit: Edit) -> None:
        """It is given the picture as it was before the drag, so only the newest need be made."""
        if self._waiting and self._waiting[-1].is_drag:
            self._waiting.pop()
        self._add(_Job(edit, self._editor.preview, is_drag=True))

    def commit(self) -> None:
        self._add(_Job(None, self._editor.preview))

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._running)

    def cancel(self) -> None:
        self._waiting.clear()
        self._running = None

    def _add(self, job: _Job) -> None:
        self._waiting.append(job)
        self._feed()

    def _feed(self) -> None:
        while self._waiting and not self._running:
            job = self._waiting.popleft()
            if job.edit:
                self._start(job, job.edit)
            else:
                self._editor.commit()

    def _start(self, job: _Job, edit: Edit) -> None:
        editor, self._running = self._editor, job
        shown, is_wanted = editor.genome, True
        original = editor.committed if job.is_drag else shown

        def work() -> Genome | GenomeError:
            try:
                return edit(original)
            except GenomeError as error:
                return error

        def retire() -> None:
            nonlocal is_wanted
            if is_wanted := self._running is job:
                self._running = None

        def done(result: Genome | GenomeError) -> None:
            if not is_wanted:
                return
            if editor.genome is not shown:
                self.cancel()
            elif isinstance(result, GenomeError):
                editor.refuse(result)
            else:
                job.show(lambda _: result)
            self._feed()

        self._worker.run(work, done, retire)
