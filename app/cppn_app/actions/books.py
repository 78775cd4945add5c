"""The commands that bring files in, and that move between sketchbooks."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from cppn.formats.loading import is_sketchbook
from cppn.sketchbook import default_path
from cppn_app.dialogs.files import PICTURES, SKETCHBOOKS, ask_to_open, ask_to_save
from cppn_app.dialogs.questions import ask
from cppn_app.system.preferences import Preferences
from cppn_app.workers.services import Services

_NOT_STORED = "Your latest work is not stored anywhere. Save a copy first?"


class Books:
    def __init__(self, window: QWidget, services: Services) -> None:
        self._window, self._services, self._workspace = window, services, services.workspace
        self.recent = QMenu("&Recent Sketchbooks", window)
        self.recent.aboutToShow.connect(self._list_recent)
        self._workspace.book_changed.connect(self._show_book)

    @property
    def unsaved(self) -> bool:
        return self._workspace.grid is not None and self._workspace.is_unsaved

    def _show_book(self) -> None:
        path = self._workspace.book.path
        if path:
            Preferences().remember_book(path)
        parts = ["CPPN Studio"]
        if self.unsaved:
            parts.insert(0, "Not being stored")
        if path and path != default_path():
            parts.insert(0, path.stem.replace("[*]", "[*][*]"))
        self._window.setWindowTitle(" – ".join(parts))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in dict.fromkeys([*Preferences().recent, default_path().resolve()]):
            action = self.recent.addAction(str(path).replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self._switch(path))

    def when_safe(self, leave: Callable[[], object]) -> None:
        """Leave the current sketchbook, asking first if that would lose it."""

        def decide() -> None:
            if self.unsaved:
                answers = {"Save a Copy…": lambda: self.save_copy(leave), "Discard": leave}
                ask(self._window, _NOT_STORED, answers)
            else:
                leave()

        if self.unsaved or self._workspace.is_busy:  # a change under way may yet fail
            self._workspace.store_again(decide)
        else:
            leave()

    def _switch(self, path: Path, *, create: bool = False) -> None:
        self.when_safe(lambda: self._workspace.open_book(path, create=create))

    def open_files(self, paths: Sequence[Path], place: int | None = None) -> None:
        books = [path for path in paths if is_sketchbook(path)]

        def open_all() -> None:
            if books:
                self._workspace.open_book(books[0])
            self._workspace.open_files([path for path in paths if path not in books], place)

        if books:
            self.when_safe(open_all)
        else:
            open_all()

    def open(self) -> None:
        ask_to_open(self._window, "Open", PICTURES, self.open_files)

    def open_book(self) -> None:
        ask_to_open(
            self._window, "Open Sketchbook", SKETCHBOOKS, lambda paths: self._switch(paths[0])
        )

    def new_book(self) -> None:
        def chosen(path: Path, exists: bool) -> None:
            if exists:
                self._services.failed.emit(
                    f"{path} already exists. A new sketchbook needs a new name."
                )
            else:
                self._switch(path, create=True)

        ask_to_save(
            self._window, "New Sketchbook", "Sketchbook", ".cppnbook", chosen, confirm=False
        )

    def save_copy(self, then: Callable[[], object] | None = None) -> None:
        def chosen(path: Path, overwrite: bool) -> None:
            self._workspace.save_copy(
                path, overwrite, then or (lambda: self._services.said.emit(f"Saved {path.name}"))
            )

        ask_to_save(self._window, "Save a Copy", "Sketchbook copy", ".cppnbook", chosen)
