"""Asking for files and folders. The platform's dialog does the asking before it replaces one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from cppn.files import unused_path
from cppn.formats import swatches
from cppn_app.system.preferences import Preferences


def _filter(title: str, *endings: str) -> str:
    """GNOME matches the letter case, and cameras write IMG_0001.JPG."""
    spellings = (
        f"*{spell(each)}" for each in endings for spell in (str.lower, str.upper, str.title)
    )
    return f"{title} ({' '.join(spellings)});;All files (*)"


_PHOTOS = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".heic",
    ".heif",
    ".hif",
    ".avif",
    ".png",
    ".webp",
    ".tif",
    ".tiff",
    ".bmp",
    ".gif",
)
_GENOMES = (".cppn", ".svg", ".zip", ".xml")
PICTURES = _filter(
    "Pictures, palettes and sketchbooks", ".cppnbook", *_GENOMES, *_PHOTOS, *swatches.ENDINGS
)
SKETCHBOOKS = _filter("Sketchbooks", ".cppnbook")
DRAWINGS = _filter("Pictures", *_PHOTOS, ".svg")
COLORS = _filter("Palettes and pictures", *swatches.ENDINGS, *_PHOTOS, *_GENOMES)
_IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".svg", ".pdf", ".gif", ".mp4")
_KINDS = {".cppn": "Genomes", ".cppnbook": "Sketchbooks", ".glsl": "Shaders", ".fs": "ISF shaders"}


def _dialog(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(Preferences().folder), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def accepted() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        Preferences().remember_folder(paths[0].parent)
        chosen(paths)

    dialog.accepted.connect(accepted)
    return dialog


def ask_to_open(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]
) -> None:
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setFileMode(
        QFileDialog.FileMode.ExistingFiles
        if kinds == PICTURES
        else QFileDialog.FileMode.ExistingFile
    )
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, "", lambda paths: chosen(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    suffix: str,
    chosen: Callable[[Path, bool], object],
    *,
    confirm: bool = True,
) -> None:
    """`chosen` gets the path, and whether the user agreed to replace a file there."""

    def complete(paths: list[Path]) -> None:
        # Qt takes the "2" of "wave 1.2" for an ending, and would leave the file with none.
        if paths[0].suffix.lower() in (
            suffix,
            *(_IMAGE_ENDINGS if suffix in _IMAGE_ENDINGS else ()),
        ):
            chosen(paths[0], paths[0].exists())
        else:
            chosen(paths[0].with_name(paths[0].name + suffix), False)

    kind = f"{_KINDS.get(suffix, suffix[1:].upper())} (*{suffix} *{suffix.upper()})"
    dialog = _dialog(parent, title, kind, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(unused_path(Preferences().folder, name, suffix).name)
    dialog.open()
