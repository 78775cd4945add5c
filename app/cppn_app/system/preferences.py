"""What the window remembers between launches, apart from the sketchbook itself."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from PySide6.QtCore import QSettings, QStandardPaths

from cppn.files import data_folder
from cppn.formats.genome_json import digest
from cppn.model.genome import Genome

_RECENT = 8
_MOST_RATIOS = 50
MOST_JOBS = 200


def _job_key(name: str, genomes: Sequence[Genome]) -> str:
    return hashlib.blake2b(
        name.encode() + b"".join(map(digest, genomes)), digest_size=8
    ).hexdigest()


class PrintScale(msgspec.Struct, frozen=True):
    """How large an export drew its picture, or one repeat of it."""

    longer_side: Annotated[int, msgspec.Meta(ge=1)]
    dpi: Annotated[float, msgspec.Meta(ge=1)]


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

    def _read(self, key: str, kind: Any) -> dict[str, Any]:
        with suppress(msgspec.DecodeError):
            return dict(msgspec.json.decode(str(self.value(key, "{}", str)), type=kind))
        return {}

    def _write(self, key: str, value: dict[str, Any]) -> None:
        self.setValue(key, msgspec.json.encode(value).decode())

    def dialog(self, name: str) -> dict[str, Any]:
        """What was last chosen in it, whatever the picture."""
        return self._read(f"dialogs/{name}", dict)

    def remember_dialog(self, name: str, choices: dict[str, Any]) -> None:
        self._write(f"dialogs/{name}", choices)

    @property
    def last_print(self) -> PrintScale | None:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(self._read("last_print", dict), PrintScale)
        return None

    def remember_print(self, scale: PrintScale) -> None:
        self._write("last_print", msgspec.to_builtins(scale))

    @property
    def typed_ratios(self) -> dict[str, float]:
        """Each as it was typed, the oldest first."""
        return self._read("ratios", dict[str, float])

    def remember_ratio(self, aspect: float, typed: str | None) -> None:
        """With nothing typed, it goes by its usual name again."""
        kept = [each for each in self.typed_ratios.items() if not math.isclose(each[1], aspect)]
        if typed:
            kept.append((typed, aspect))
        self._write("ratios", dict(kept[-_MOST_RATIOS:]))

    def _jobs(self) -> dict[str, dict[str, Any]]:
        """The oldest first."""
        return self._read("jobs", dict[str, dict[str, Any]])

    def job(self, name: str, genomes: Sequence[Genome]) -> dict[str, Any]:
        """What was last chosen in this dialog for these pictures."""
        return self._jobs().get(_job_key(name, genomes), {})

    def remember_job(self, name: str, genomes: Sequence[Genome], choices: dict[str, Any]) -> None:
        key = _job_key(name, genomes)
        others = [each for each in self._jobs().items() if each[0] != key]
        self._write("jobs", dict([*others, (key, choices)][-MOST_JOBS:]))
