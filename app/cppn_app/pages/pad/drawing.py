"""What is on the pad, and what it is read as."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from cppn.errors import BlankDrawing
from cppn.rendering import Pixels
from cppn_app.pages.pad.word import Word

if TYPE_CHECKING:
    from cppn.sketching.sketch import Kind, Sketch

FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_SAME_ASPECT = 0.01


def _rgba(image: QImage) -> Pixels:
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(plain.constBits(), np.uint8).reshape(plain.height(), plain.width(), 4)


def _read(image: QImage, kind: "Kind | None") -> "Sketch | None":
    from cppn.sketching.reading import read_pixels  # on a worker, since SciPy is slow to import

    with suppress(BlankDrawing):
        return read_pixels(_rgba(image), kind)
    return None


class Drawing(NamedTuple):
    image: QImage
    word: Word | None = None
    """It lies in front."""

    def flattened(self) -> QImage:
        image = self.image.copy()
        if self.word:
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.fillPath(self.word.path(image.size()), QColor(self.word.color))
        return image

    def read(self, kind: "Kind | None") -> "Sketch | None":
        """None if it is blank. For any thread."""
        from cppn.sketching.sketch import Shape, Sketch

        sketch = _read(self.image, kind)
        if self.word is None:
            return sketch
        aspect, corner = self.image.width() / self.image.height(), self.image.pixelColor(0, 0)
        sketch = sketch or Sketch(aspect, "figure", (), corner.name() if corner.alpha() else None)
        if sketch.kind == "photo" or abs(sketch.aspect / aspect - 1) > _SAME_ASPECT:
            return _read(self.flattened(), kind)
        return replace(sketch, shapes=(*sketch.shapes, Shape(*self.word)))
