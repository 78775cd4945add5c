"""The drawing stays on the pad from one launch to the next."""

from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtGui import QImage

from cppn.errors import GenomeError, WriteError
from cppn.files import atomic_write, data_folder, make_folder
from cppn.model.outline import Lettering
from cppn_app.pages.pad.drawing import Drawing
from cppn_app.pages.pad.word import Word
from cppn_app.system.clipboard import png_of
from cppn_app.system.lettering import outline_of

_WORD = "Word"  # the PNG's note of it


def _path() -> Path:
    return data_folder() / "drawing.png"


def kept_drawing() -> Drawing | None:
    image, word = QImage(str(_path())), None
    if image.isNull():
        return None
    with suppress(msgspec.MsgspecError, GenomeError):
        lettering, color = msgspec.json.decode(image.text(_WORD), type=tuple[Lettering, str])
        word = Word.filling(image.width() / image.height(), outline_of(lettering), color)
    return Drawing(image, word)


def keep_drawing(drawing: Drawing | None) -> None:
    """For any thread."""
    with suppress(OSError, WriteError):  # a message after every stroke would stop the drawing
        if drawing is None:
            _path().unlink(missing_ok=True)
            return
        image, word = drawing.image.copy(), drawing.word
        note = msgspec.json.encode(word and (word.outline.lettering, word.color))
        image.setText(_WORD, note.decode())
        make_folder(data_folder())
        with atomic_write(_path(), overwrite=True) as stream:
            stream.write(png_of(image))
