"""What the window remembers between launches, apart from the sketchbook itself."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QSettings, QStandardPaths

from cppn.files import data_folder

_RECENT = 8


class Preferences(QSettings):
    def __init__(self) -> None:
        super().__init__(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        """Sketchbooks, the last one open first."""
        names = (self.value(f"recent/{index}", "", str) for index in range(_RECENT))
        return [Path(str(name)) for name in names if name]

    def remember_book(self, path: Path) -> None:
        for index, each in enumerate(list(dict.fromkeys([path.resolve(), *self.recent]))[:_RECENT]):
            self.setValue(f"recent/{index}", str(each))

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
        names = (str(self.value("folder", "", str)), pictures)
        return next((Path(name) for name in names if name and Path(name).is_dir()), Path.home())

    def remember_folder(self, path: Path) -> None:
        self.setValue("folder", str(path))

    def dialog(self, name: str) -> dict[str, Any]:
        """What was last chosen in it."""
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(str(self.value(f"dialogs/{name}", "{}", str)), type=dict)
        return {}

    def remember_dialog(self, name: str, choices: dict[str, Any]) -> None:
        self.setValue(f"dialogs/{name}", msgspec.json.encode(choices).decode())
