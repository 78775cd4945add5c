"""Fits a number of tiles into a space."""

import math

from PySide6.QtCore import QRect, QSize

GRID_SIZES = (4, 6, 9, 12, 16, 20, 24, 30, 35, 42, 48, 63, 80, 100)
_GAP = 6
_FULL_ROW_BONUS = 1.06  # a full last row is worth slightly smaller tiles


def arrange(count: int, width: int, height: int, aspect: float) -> tuple[int, int, int]:
    """The columns, and the tile's width and height, that show the most picture."""

    def tile_width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min((width - _GAP) / columns - _GAP, ((height - _GAP) / rows - _GAP) * aspect)

    columns = max(
        range(1, count + 1), key=lambda n: tile_width(n) * (1 if count % n else _FULL_ROW_BONUS)
    )
    return columns, max(1, int(tile_width(columns))), max(1, int(tile_width(columns) / aspect))


def cells(count: int, room: QSize, aspect: float) -> tuple[int, list[QRect]]:
    """The columns, and a place for each tile, centred in the room."""
    columns, width, height = arrange(count, room.width(), room.height(), aspect)
    left = (room.width() - columns * (width + _GAP) + _GAP) // 2
    top = (room.height() - math.ceil(count / columns) * (height + _GAP) + _GAP) // 2
    places = (divmod(place, columns) for place in range(count))
    return columns, [
        QRect(left + c * (width + _GAP), top + r * (height + _GAP), width, height)
        for r, c in places
    ]


def snug_size(count: int, room: QSize) -> QSize:
    """The part of `room` that a grid of squares would fill."""
    columns, side, _ = arrange(count, room.width(), room.height(), 1)
    return QSize(columns, math.ceil(count / columns)) * (side + _GAP) + QSize(_GAP, _GAP)
