"""The plane that a form is drawn on: its shape, its framing and its symmetry."""

from dataclasses import dataclass, replace

from cppn.errors import GenomeError
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.view import ASPECT_RANGE, View


@dataclass(frozen=True)
class Canvas:
    aspect: float = 1.0
    view: View = View()
    """As its user has set it. What that does is `frame` and `within_repeat`."""
    symmetry: Symmetry = NONE

    def __post_init__(self) -> None:
        if not ASPECT_RANGE[0] <= self.aspect <= ASPECT_RANGE[1]:
            raise GenomeError(f"aspect = {self.aspect} is out of range: use 1:8 to 8:1")
        object.__setattr__(self, "aspect", float(self.symmetry.aspect_for(self.aspect)))

    @property
    def frame(self) -> View:
        """What the picture shows of the plane. A pattern's is always one upright repeat."""
        return View(self.view.x, self.view.y) if self.symmetry.pattern else self.view

    @property
    def within_repeat(self) -> View:
        """How a pattern's form is zoomed and turned inside each repeat."""
        return replace(self.view, x=0, y=0) if self.symmetry.pattern else View()
