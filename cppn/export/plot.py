"""How a picture is to be drawn with pens."""

from dataclasses import dataclass
from typing import Literal, get_args

from cppn.errors import OptionError, require_range

Fill = Literal["hatch", "contour", "none"]
Paper = Literal["white", "ground", "inked"]

PEN_RANGE = (0.05, 10)
PENS_RANGE = (1, 16)
MOST_SPACING = 50
SPEED_RANGE = (1, 1000)
_USUAL_SPACING = 2  # in pen widths
_MOST_PEN_SQUARES = 120_000_000  # on a page: 19 square metres for a pen of 0.4 mm


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Lengths are in millimetres."""

    pen: float = 0.4
    """The width of its line."""
    pens: int | None = None
    """The most that may be used. With none, each ink has its own."""
    fill: Fill = "hatch"
    """Straight lines, lines that follow each shape's edge, or only outlines."""
    spacing: float | None = None
    """From one line of a fill to the next. With none, twice the pen's width."""
    paper: Paper = "white"
    """On white, an ink too pale to show takes a darker ground's colour. Or the paper is of the
    ground's own colour. Or it is white, the ground is inked too, and that pale ink is left bare."""
    speed: float = 40
    """Of drawing, in a second. It changes only the likely time."""

    def __post_init__(self) -> None:
        require_range("the pen's width in mm", self.pen, *PEN_RANGE)
        require_range("the pen's speed in mm a second", self.speed, *SPEED_RANGE)
        if self.pens is not None:
            require_range("the number of pens", self.pens, *PENS_RANGE)
        if self.spacing is not None:
            require_range("a fill's spacing in mm", self.spacing, self.pen / 2, MOST_SPACING)
        for name, value, choices in (("fill", self.fill, Fill), ("paper", self.paper, Paper)):
            if value not in get_args(choices):
                raise OptionError(f"{name} must be one of {', '.join(get_args(choices))}")

    def check_page(self, width: float, height: float) -> None:
        if width * height > _MOST_PEN_SQUARES * self.pen * min(self.pen, self.fill_spacing):
            raise OptionError(
                f"a pen of {self.pen:g} mm is too fine for {width:,.0f} × {height:,.0f} mm: "
                "choose a wider pen or a smaller size"
            )

    @property
    def fill_spacing(self) -> float:
        return self.spacing or _USUAL_SPACING * self.pen
