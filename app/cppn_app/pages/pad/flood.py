"""The paint bucket."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage

_SAME_COLOR = 28  # of 255, in any channel


def flood(image: QImage, start: QPoint, ink: QColor) -> None:
    """Recolours an area, and its share of each pixel along its edge, so no fringe is left."""
    from scipy import ndimage

    from cppn.sketching.reading.grids import nearby, planes_of

    pixels = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)
    old = pixels[start.y(), start.x()].astype(np.int16)
    whole_ink = np.array([ink.rgba()], np.uint32)
    new = whole_ink.view(np.uint8)
    apart = np.abs(planes_of(pixels) - old[:, None, None]).max(axis=0)
    areas, _ = ndimage.label(apart <= _SAME_COLOR)
    area = areas == areas[start.y(), start.x()]
    edge = np.nonzero(nearby(area, 1) & ~area)
    shares = 1 - apart[edge] / np.maximum(nearby(apart, 1)[edge], 1)
    pixels[edge] = np.rint(pixels[edge] + shares[:, None] * (new - old)).clip(0, 255)
    np.copyto(pixels.view(np.uint32)[..., 0], whole_ink, where=area)
