"""The sheet at one step of Undo."""

import hashlib
import zlib

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from cppn_app.pages.pad.drawing import Drawing

_TILE = 64  # pixels a side


def _tiles(pixels: bytes | bytearray | memoryview, image: QImage) -> list[NDArray[np.uint32]]:
    rows = np.frombuffer(pixels, np.uint32).reshape(image.height(), image.width())
    return [
        rows[top : top + _TILE, left : left + _TILE]
        for top in range(0, image.height(), _TILE)
        for left in range(0, image.width(), _TILE)
    ]


class Snapshot:
    """Compressed tiles. It shares those that the step before has, so a stroke costs little."""

    def __init__(self, drawing: Drawing, before: "Snapshot | None") -> None:
        image, self._word = drawing
        self._size, self._format = image.size(), image.format()
        known = dict(before._tiles) if before else {}
        self._tiles: list[tuple[bytes, bytes]] = []
        for tile in _tiles(image.constBits(), image):
            data = tile.tobytes()
            name = hashlib.blake2b(data, digest_size=16).digest()
            if name not in known:
                known[name] = zlib.compress(data, zlib.Z_BEST_SPEED)
            self._tiles.append((name, known[name]))

    def drawing(self) -> Drawing:
        image = QImage(self._size, self._format)
        for tile, (_, packed) in zip(_tiles(image.bits(), image), self._tiles, strict=True):
            tile[:] = np.frombuffer(zlib.decompress(packed), np.uint32).reshape(tile.shape)
        return Drawing(image, self._word)
