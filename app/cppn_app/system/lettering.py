"""Sets text as curves. Qt shapes it, and finds other fonts for letters that one lacks."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QGlyphRun,
    QPainterPath,
    QTextLayout,
    QTextOption,
)

from cppn.errors import GenomeError
from cppn.model.outline import Lettering, Loop, Outline, check_curves, straight_loop

_EM = 1000  # pixels: so large that no hinting or rounding shows
_LONGEST_LINE = 40 * _EM
_LEADING = 0.95  # of the font's own, which is meant for reading and is loose in a title
_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute,
}
_LINE_BREAK = "\N{LINE SEPARATOR}"
_MISSING = 0  # the glyph that a font draws as an empty box


def _font(lettering: Lettering) -> QFont:
    font = QFontDatabase.font(lettering.font, lettering.face, 12) if lettering.font else QFont()
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.ForceOutline)
    return font


def _runs(lettering: Lettering) -> list[QGlyphRun]:
    layout = QTextLayout(_LINE_BREAK.join(lettering.text.strip().splitlines()), _font(lettering))
    option = QTextOption(_ALIGNMENTS[lettering.alignment])
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(_LONGEST_LINE)
        line.setPosition(QPointF(0, top))
        top += _LEADING * line.height()
    layout.endLayout()
    return layout.glyphRuns()


def _loops(path: QPainterPath) -> list[Loop]:
    chains: list[list[complex]] = []
    for element in map(path.elementAt, range(path.elementCount())):
        point = complex(element.x, element.y)
        if element.isMoveTo():
            chains.append([point])
        elif element.isLineTo():
            chains[-1] += straight_loop([chains[-1][-1], point])[1:4].tolist()
        else:
            chains[-1].append(point)
    return [np.array(each[:-1]) for each in chains if len(each) > 1]


def outline_of(lettering: Lettering) -> Outline:
    """About the origin, with an em of 1. Raises GenomeError with the reason. For any thread."""
    check_curves(len(lettering.text))  # before any is shaped
    loops: list[Loop] = []
    for run in _runs(lettering):
        font, glyphs = run.rawFont(), run.glyphIndexes()
        if _MISSING in glyphs:
            raise GenomeError("no font on this computer has all of these letters")
        shapes = {glyph: _loops(font.pathForGlyph(glyph)) for glyph in set(glyphs)}
        for glyph, at in zip(glyphs, run.positions(), strict=True):
            loops += (each + complex(at.x(), at.y()) for each in shapes[glyph])
    if not loops:
        raise GenomeError("there is nothing to draw: type some letters")
    check_curves(sum(map(len, loops)) // 3)
    points = np.concatenate(loops)
    middle = complex(*((each.min() + each.max()) / 2 for each in (points.real, points.imag)))
    return Outline.around([(each - middle) / _EM for each in loops], lettering=lettering)
