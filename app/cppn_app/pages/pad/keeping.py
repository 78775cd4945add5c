"""The drawing stays on the pad from one launch to the next."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QImage

from cppn.errors import WriteError
from cppn.files import atomic_write, data_folder, make_folder
from cppn_app.system.clipboard import png_of


def _path() -> Path:
    return data_folder() / "drawing.png"


def kept_drawing() -> QImage | None:
    image = QImage(str(_path()))
    return None if image.isNull() else image


def keep_drawing(image: QImage | None) -> None:
    """For any thread."""
    with suppress(OSError, WriteError):  # a message after every stroke would stop the drawing
        if image is None:
            _path().unlink(missing_ok=True)
            return
        make_folder(data_folder())
        with atomic_write(_path(), overwrite=True) as stream:
            stream.write(png_of(image))
