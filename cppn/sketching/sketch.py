"""What a picture was read as."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from cppn.model.color import Palette
from cppn.model.outline import Outline

Kind = Literal["figure", "scene", "photo"]


class Shape(NamedTuple):
    outline: Outline
    """On the picture's plane, whose shorter side runs from -1 to 1."""
    color: str
    """As #rrggbb."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """A figure is shapes on a plain ground. A scene is blocks of colour that fill the frame."""

    aspect: float
    kind: Kind
    shapes: tuple[Shape, ...] = ()
    """From back to front. A photo has none, or one if it is cut out."""
    ground: str | None = None
    """The paper's colour, or the hindmost of a scene. Clear paper has none."""
    tone: NDArray[Any] | None = None
    """For a photo: each pixel's place along the palette, from 0 to 1."""
    palette: Palette | None = None
    """For a photo."""
