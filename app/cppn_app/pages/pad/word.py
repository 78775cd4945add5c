"""A typed word. It stays curves, so that it is exact and can be retyped later."""

from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainterPath

from cppn.model.outline import Outline
from cppn.model.view import half_size

_FILLS = 0.84  # of the sheet
_SHEET_TO_WORD = 0.7  # in aspect
_WIDEST_SHEET = 2.5


def aspect_for(outline: Outline) -> float:
    """Of a sheet that suits it."""
    half = outline.half_size
    return min(max(_SHEET_TO_WORD * half.real / half.imag, 1), _WIDEST_SHEET)


class Word(NamedTuple):
    outline: Outline
    """On the picture's plane."""
    color: str

    @classmethod
    def filling(cls, aspect: float, outline: Outline, color: str) -> Self:
        room, half = half_size(aspect), outline.half_size
        scale = _FILLS * min(room.real / half.real, room.imag / half.imag)
        return cls(outline.placed(scale, -scale * outline.centre), color)

    def path(self, sheet: QSize) -> QPainterPath:
        """In the sheet's pixels."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.OddEvenFill)
        width, height = sheet.width(), sheet.height()
        for loop in self.outline.curves:
            curves = ((loop * min(width, height) + complex(width, height)) / 2).tolist()
            path.moveTo(curves[0][0].real, curves[0][0].imag)
            for _, *points in curves:
                path.cubicTo(*(QPointF(each.real, each.imag) for each in points))
        return path
