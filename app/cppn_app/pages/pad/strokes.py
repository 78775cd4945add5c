"""What a drag draws with each tool, as an area in the sheet's pixels."""

import cmath
import math
from itertools import pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPen

Tool = Literal["brush", "line", "ellipse", "fill", "eraser"]

_ANGLE_STEP = math.radians(15)
_LONGEST_MITRE = 12  # in widths, which keeps a corner of 10° sharp
_DOT = QPointF(0.01, 0)  # a line of no length is not drawn


def constrained(tool: Tool, start: QPointF, end: QPointF) -> QPointF:
    """As Shift has it: a line at a round angle, or a circle."""
    step = complex(end.x() - start.x(), end.y() - start.y())
    if tool == "line":
        step = cmath.rect(abs(step), round(cmath.phase(step) / _ANGLE_STEP) * _ANGLE_STEP)
    else:
        side = max(abs(step.real), abs(step.imag))
        step = complex(math.copysign(side, step.real), math.copysign(side, step.imag))
    return start + QPointF(step.real, step.imag)


def _round_pen(width: float) -> QPen:
    pen = QPen(Qt.GlobalColor.black, width, c=Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


def _thickened(path: QPainterPath, pen: QPen) -> QPainterPath:
    stroker = QPainterPathStroker(pen)
    stroker.setCurveThreshold(0.01)
    return stroker.createStroke(path)


def freehand(points: list[QPointF], width: float) -> QPainterPath:
    """It curves through the middles of the pointer's steps, which hides them."""
    path = QPainterPath(points[0])
    for point, following in pairwise(points):
        path.quadTo(point, (point + following) / 2)
    path.lineTo(points[-1] + _DOT)
    return _thickened(path, _round_pen(width))


def ellipse(start: QPointF, end: QPointF) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QRectF(start, end).normalized())
    return path


class Line(NamedTuple):
    line: QLineF
    width: float

    def _corner(self, other: "Line") -> QPainterPath | None:
        for corner, end in (self.ends, self.ends[::-1]):
            for meeting, start in (other.ends, other.ends[::-1]):
                if corner == meeting and start != end and self.width == other.width:
                    path = QPainterPath((start + corner) / 2)
                    path.lineTo(corner)
                    path.lineTo((corner + end) / 2)
                    return path
        return None

    @property
    def ends(self) -> tuple[QPointF, QPointF]:
        return self.line.p1(), self.line.p2()

    def areas(self, earlier: list["Line"]) -> list[QPainterPath]:
        """Where it shares an end with an earlier line, they make a sharp corner."""
        pen = QPen(Qt.GlobalColor.black, self.width, c=Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.SvgMiterJoin)
        pen.setMiterLimit(_LONGEST_MITRE)
        corners = [each for each in map(self._corner, earlier) if each is not None]
        return [freehand(list(self.ends), self.width), *(_thickened(each, pen) for each in corners)]
