"""What a piece that is cut from sheets, or made solid, is to be. Lengths are in millimetres."""

from dataclasses import dataclass

from cppn.errors import OptionError, require_range

FEWEST_SHEETS, MOST_SHEETS = 2, 13
THINNEST, THICKEST = 0.1, 50
SMALLEST_SIDE, LARGEST_SIDE = 5, 5000

_USUAL_FRAME, _USUAL_RISE = 0.04, 0.05  # of the shorter side
_RIM_TO_SPARE = 0.1  # so that no rounding leaves a hole's rim under the least width
_LONGEST = 16
_LEAST_WINDOW = 4  # in least widths


@dataclass(frozen=True, kw_only=True)
class Cut:
    least: float = 2.0
    """No part of a sheet is thinner than this."""
    frame: float | None = None
    """Its width. It covers the picture's edge. With none given, it suits the size."""
    hole: float = 3.0
    """Across each corner's registration hole. At 0 there are none."""
    bridges: bool = True
    """Whether an island that is worth a bridge gets one. All others are dropped."""
    sheets: int | None = None
    """How many a paper picture is made of. With none given, as many as it shows."""
    base: float = 2.0
    """A solid's thickness where it is lowest."""
    rise: float | None = None
    """From there to its highest. With none given, it suits the size."""

    @property
    def narrowest_frame(self) -> float:
        rim = self.least + _RIM_TO_SPARE
        return self.hole + 2 * rim if self.hole else rim

    @property
    def sheet_counts(self) -> range:
        """Those that will do."""
        return range(self.sheets or 1, (self.sheets or MOST_SHEETS) + 1)

    def frame_for(self, width: float, height: float) -> float:
        if self.frame is None:
            return max(_USUAL_FRAME * min(width, height), self.narrowest_frame)
        return self.frame

    def rise_for(self, width: float, height: float) -> float:
        return _USUAL_RISE * min(width, height) if self.rise is None else self.rise

    def _check_both(self, width: float, height: float) -> None:
        for side in (width, height):
            require_range("a side in millimetres", round(side, 3), SMALLEST_SIDE, LARGEST_SIDE)
        if max(width, height) > _LONGEST * min(width, height):
            raise OptionError(f"a piece can be at most {_LONGEST} times as long as wide")
        if self.sheets is not None:
            require_range("the number of sheets", self.sheets, FEWEST_SHEETS, MOST_SHEETS)

    def check_sheets(self, width: float, height: float) -> None:
        """Raises OptionError if sheets of this size cannot be cut so."""
        self._check_both(width, height)
        require_range("the least width in millimetres", self.least, THINNEST, THICKEST)
        require_range("a registration hole in millimetres", self.hole, 0, THICKEST)
        frame = self.frame_for(width, height)
        if not frame >= round(self.narrowest_frame, 6):
            raise OptionError(
                f"the frame must be at least {self.narrowest_frame:g} mm wide, so that no part of "
                f"it is thinner than {self.least:g} mm"
            )
        if min(width, height) < 2 * frame + _LEAST_WINDOW * self.least:
            raise OptionError(
                f"a frame of {frame:g} mm leaves no room for the picture on a sheet of "
                f"{width:.0f} × {height:.0f} mm: choose a larger size, or a smaller least width"
            )

    def check_solid(self, width: float, height: float) -> None:
        """Raises OptionError if a solid of this size cannot be made so."""
        self._check_both(width, height)
        require_range("the base in millimetres", self.base, THINNEST, LARGEST_SIDE)
        rise = self.rise_for(width, height)
        require_range("the rise in millimetres", rise, THINNEST, LARGEST_SIDE)
