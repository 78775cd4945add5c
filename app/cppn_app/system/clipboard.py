"""What goes onto the clipboard, and what comes off it or out of a drag."""

import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from cppn.sketchbook import Picture
from cppn.sketchbook.packing import unpack_grid

PICTURES_MIME = "application/x-cppn-pictures"
# Windows programs look for a format named PNG, which Qt offers only under this name.
_PNG_FORMATS = (
    "image/png",
    *['application/x-qt-windows-mime;value="PNG"'] * (sys.platform == "win32"),
)


def copy_picture(png: bytes, image: QImage) -> None:
    contents = QMimeData()
    for kind in _PNG_FORMATS:  # these carry the genome
        contents.setData(kind, png)
    contents.setImageData(image)
    QApplication.clipboard().setMimeData(contents)


def pictures_in(data: QMimeData) -> tuple[Picture, ...]:
    """Those that were dragged out of the gallery."""
    if not data.hasFormat(PICTURES_MIME):
        return ()
    return unpack_grid(bytes(data.data(PICTURES_MIME).data()))


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def picture_bytes(data: QMimeData) -> bytes | None:
    """As a PNG."""
    for kind in filter(data.hasFormat, _PNG_FORMATS):
        return bytes(data.data(kind).data())
    return png_of(QImage(data.imageData())) if data.hasImage() else None


def is_usable(data: QMimeData) -> bool:
    return data.hasFormat(PICTURES_MIME) or data.hasUrls() or data.hasImage() or data.hasText()
