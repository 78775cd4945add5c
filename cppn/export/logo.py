"""How a picture is to be made into a logo."""

from dataclasses import dataclass

from cppn.errors import require_range

LEAST_RANGE = (0.01, 1000)
MARGIN_RANGE = (0, 1)


@dataclass(frozen=True, kw_only=True)
class Logo:
    least: float | None = None
    """In millimetres: no shape or gap is thinner. With none, it is chosen to suit the mark."""
    one_color: bool = False
    """Whether it is all in one ink, with gaps where its colours met."""
    fit: bool = True
    """Whether the artboard fits the mark. Otherwise it is the picture's frame."""
    margin: float = 0.0
    """Around a fitted mark, as a share of its longer side."""

    def __post_init__(self) -> None:
        if self.least is not None:
            require_range("the least feature in mm", self.least, *LEAST_RANGE)
        require_range("a logo's margin", self.margin, *MARGIN_RANGE)
