"""Lays a picture's pixels on its page, with the bare paper and the marks around them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cppn.formats.page import Page
from cppn.rendering import Pixels


def _marks(page: Page, top: int, rows: int) -> Pixels:
    """How much of each pixel they cover."""
    cover, half = np.zeros((rows, int(page.media.width)), np.float32), page.line_width / 2

    def around(low: complex, high: complex) -> tuple[Pixels, Pixels]:
        """Some of the cover, and the middles of its pixels."""
        first, last = (
            min(max(row - top, 0), rows) for row in (int(low.imag), math.ceil(high.imag))
        )
        left = max(int(low.real), 0)
        part = cover[first:last, left : math.ceil(high.real)]
        down, across = np.indices(part.shape) + 0.5
        return part, left + across + 1j * (top + first + down)

    for start, end in page.lines:
        middle, reach = (start + end) / 2, (end - start) / 2
        reach = complex(abs(reach.real) or half, abs(reach.imag) or half)
        part, points = around(middle - reach, middle + reach)
        across = reach.real + 0.5 - np.abs(points.real - middle.real)
        down = reach.imag + 0.5 - np.abs(points.imag - middle.imag)
        np.maximum(part, across.clip(0, 1) * down.clip(0, 1), out=part)
    for centre, radius in page.circles:
        reach = (radius + half + 1) * (1 + 1j)
        part, points = around(centre - reach, centre + reach)
        ring = half + 0.5 - np.abs(np.abs(points - centre) - radius)
        np.maximum(part, ring.clip(0, 1), out=part)
    return cover


class Mount(NamedTuple):
    page: Page
    """In pixels."""
    paper: tuple[int, ...]
    ink: tuple[int, ...]
    """As they are stored: where nothing prints, and a mark."""

    def rows(
        self, picture: Callable[[int, int], Pixels], top: int, rows: int, depth: int
    ) -> Pixels:
        left, upper, width, height = map(int, self.page.picture)
        shape = rows, int(self.page.media.width), len(self.paper)
        sheet = np.full(shape, self.paper, np.uint8 if depth == 8 else np.uint16)
        first, last = max(top, upper), min(top + rows, upper + height)
        if first < last:
            sheet[first - top : last - top, left : left + width] = picture(
                first - upper, last - first
            )
        if self.page.has_marks:
            cover = _marks(self.page, top, rows)
            share = cover[cover > 0][:, None]
            sheet[cover > 0] = np.rint(share * self.ink + (1 - share) * self.paper)
        return sheet
