"""Paints one row of the chart: its branches, its pictures and their captions."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from cppn.sketchbook.chart import CAPTION_HEIGHT, Chart, Spot
from cppn_app.pages.history import words
from cppn_app.pages.history.thumbnails import Thumbnails
from cppn_app.widgets import badges, theme

_LONG_CAPTIONS_SIDE = 100
_BRANCH_COLOR = theme.LINE.lighter(150)
_STACK_OFFSETS = (6, 3)  # of the edges that show behind a folded run
_FRAME_GAP = 5
_MAP_DOT = 3.0


def picture_box(chart: Chart, spot: Spot) -> QRectF:
    side = round(chart.side)
    return QRectF(round(spot.x - side / 2), round(spot.y - side / 2), side, side)


def paint_row(
    painter: QPainter, chart: Chart, row: int, selected: int | None, thumbnails: Thumbnails
) -> None:
    _paint_branches(painter, chart, row)
    if chart.is_strip[row]:
        _paint_map_dots(painter, chart, row, selected)
    for spot in chart.spots(row, selected):
        step, box = chart.tree.steps[spot.step], picture_box(chart, spot)
        if not chart.is_strip[row]:
            _paint_caption(painter, chart, spot)
            if step.is_folded:
                _paint_stack(painter, box)
        thumbnails.paint(painter, box, step.cover)
        if step.stars:
            badges.star(painter, box.topRight() + QPointF(-1, 1) * (badges.RADIUS + 2), True)
        if spot.step == selected:
            gap = 2 if chart.is_strip[row] else _FRAME_GAP
            badges.frame(painter, box.adjusted(-gap, -gap, gap, gap), 3)


def _paint_branches(painter: QPainter, chart: Chart, row: int) -> None:
    """The way to the current grid is brighter."""
    tree, steps, pitch = chart.tree, chart.tree.rows[row].steps, float(chart.pitches[row])
    xs, ys = chart.places(row)
    within = slice(steps.start, steps.stop)
    parent_ys = ys[np.maximum(tree.parents[within] - steps.start, 0)]
    near = (xs > 0) & (xs - pitch < chart.width) & (ys > 0) & (parent_ys < chart.height)
    near &= tree.parents[within] >= 0
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for chosen, pen in (
        (near, QPen(_BRANCH_COLOR, 1)),
        (near & tree.on_line[within], QPen(theme.BRIGHT, 2)),
    ):
        painter.setPen(pen)
        painter.drawLines(_lines(xs[chosen], ys[chosen], parent_ys[chosen], pitch))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _lines(xs: np.ndarray, ys: np.ndarray, parent_ys: np.ndarray, pitch: float) -> list[QLineF]:
    """To these steps from their parents. An unbroken run is one line, so thousands stay quick."""
    order = np.lexsort((xs, ys))
    xs, ys, parent_ys = xs[order], ys[order], parent_ys[order]
    forks = ys != parent_ys
    breaks = (np.diff(xs, prepend=-np.inf) > 1.5 * pitch) | (np.diff(ys, prepend=-np.inf) != 0)
    firsts = np.flatnonzero(forks | breaks)
    lasts = np.append(firsts[1:], len(xs))[: len(firsts)] - 1
    lefts = xs[firsts] - np.where(forks[firsts], pitch / 2, pitch)
    corners = xs[forks] - pitch / 2
    ends = np.hstack(
        [
            (lefts, ys[firsts], xs[lasts], ys[firsts]),
            (corners - pitch / 2, parent_ys[forks], corners, parent_ys[forks]),
            (corners, parent_ys[forks], corners, ys[forks]),
        ]
    )
    return [QLineF(*line) for line in ends.T.tolist()]


def _paint_map_dots(painter: QPainter, chart: Chart, row: int, selected: int | None) -> None:
    steps, (xs, ys) = chart.tree.rows[row].steps, chart.places(row)
    starred = chart.tree.starred[steps.start : steps.stop] & (xs > 0) & (xs < chart.width)
    painter.setPen(QPen(theme.GROUND, 1))
    painter.setBrush(theme.GOLD)
    for x, y in zip(xs[starred].tolist(), ys[starred].tolist(), strict=True):
        painter.drawEllipse(QPointF(x, y), _MAP_DOT + 1, _MAP_DOT + 1)
    if selected is not None and selected in steps:
        painter.setBrush(theme.BRIGHT)
        painter.drawEllipse(QPointF(*chart.place_of(selected)), _MAP_DOT + 2, _MAP_DOT + 2)


def _paint_stack(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(theme.GROUND, 1))
    for offset, color in zip(_STACK_OFFSETS, (theme.LINE, theme.DIM), strict=True):
        painter.setBrush(color)
        painter.drawRect(box.adjusted(offset, -offset, -offset, -offset))


def _paint_caption(painter: QPainter, chart: Chart, spot: Spot) -> None:
    """That of a run of edits is a button, which folds or unfolds it."""
    step, short = chart.tree.steps[spot.step], chart.side < _LONG_CAPTIONS_SIDE
    text = words.caption(step, short=short)
    if spot.step == chart.tree.current:
        text = "Now" if short else f"{text} (now)"
    if step.run:
        text = f"{text} ▸" if step.is_folded else f"◂ {text}"
    width, height = painter.fontMetrics().horizontalAdvance(text) + 14, CAPTION_HEIGHT - 7
    box = QRectF(spot.x - width / 2, spot.y + chart.side / 2 + 7, width, height)
    if step.run:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.RAISED)
        painter.drawRoundedRect(box, height / 2, height / 2)
    painter.setPen(theme.TEXT if step.run or chart.tree.on_line[spot.step] else theme.DIM)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
