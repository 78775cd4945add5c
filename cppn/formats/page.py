"""A printed page: its boxes, and the marks around them."""

from typing import NamedTuple

MILLIMETRES_TO_AN_INCH = 25.4

# In millimetres.
_MARK_LENGTH, _MARK_WIDTH, _TARGET_RADIUS = 5.0, 0.1, 1.6
_LEAST_GAP, _CLEARANCE = 3.0, 1.0  # from the trim; and from the bleed and the sheet's edge


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Page(NamedTuple):
    """Places are from the top left corner of the whole sheet."""

    width: float
    height: float
    """Trimmed."""
    bleed_width: float = 0.0
    margin: float = 0.0
    has_marks: bool = False
    pixels_to_a_millimetre: float | None = None
    """If given, all is in whole pixels. Otherwise it is in millimetres."""

    def _length(self, millimetres: float) -> float:
        density = self.pixels_to_a_millimetre
        return max(round(millimetres * density), 1) if density else millimetres

    @property
    def _gap(self) -> float:
        return max(self.bleed_width + self._length(_CLEARANCE), self._length(_LEAST_GAP))

    @property
    def trim(self) -> Rect:
        with_marks = self._gap + self._length(_MARK_LENGTH + _CLEARANCE)
        around = with_marks if self.has_marks else self.bleed_width
        return Rect(around, around, self.width, self.height)

    @property
    def media(self) -> Rect:
        return self.trim.grown(self.trim.left)

    @property
    def bleed(self) -> Rect:
        return self.trim.grown(self.bleed_width)

    @property
    def picture(self) -> Rect:
        """Within a margin, there is nothing to bleed."""
        return self.trim.grown(-self.margin) if self.margin else self.bleed

    @property
    def line_width(self) -> float:
        return self._length(_MARK_WIDTH)

    @property
    def circles(self) -> list[tuple[complex, float]]:
        """The centre and radius of each registration mark."""
        if not self.has_marks:
            return []
        ring = self.trim.grown(self._gap + self._length(_MARK_LENGTH) / 2)
        steps = ring.width / 2, -ring.width / 2, 0.5j * ring.height, -0.5j * ring.height
        return [(ring.centre + step, self._length(_TARGET_RADIUS)) for step in steps]

    @property
    def lines(self) -> list[tuple[complex, complex]]:
        """The crop marks, and the crosses of the registration marks."""
        if not self.has_marks:
            return []
        lines, length = [], self._length(_MARK_LENGTH)
        for across in (-1, 1):
            for down in (-1j, 1j):
                corner = self.trim.centre + (across * self.width + down * self.height) / 2
                lines += [
                    (corner + out * self._gap, corner + out * (self._gap + length))
                    for out in (across, down)
                ]
        for centre, _ in self.circles:
            lines += [(centre - half, centre + half) for half in (length / 2, 0.5j * length)]
        return lines
