"""What a picture was read as."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from cppn.maths.colors import to_srgb
from cppn.model.color import Palette, lab_to_linear
from cppn.model.outline import Outline
from cppn.model.view import size_for
from cppn.rendering import Pixels

Kind = Literal["figure", "scene", "photo"]

_SAMPLES = 4  # a side, in each pixel of a picture
_CURVE_STEPS = 16


def coverage(outline: Outline, width: int, height: int) -> Image.Image:
    """How much of each pixel of a picture it covers."""
    image = Image.new("L", (_SAMPLES * width, _SAMPLES * height))
    loops = outline.polygons(_CURVE_STEPS)
    areas = [float((each.conj() * np.roll(each, -1)).imag.sum()) for each in loops]
    for area, loop in sorted(zip(areas, loops, strict=True), key=lambda each: -abs(each[0])):
        points = (loop * min(image.size) + complex(*image.size)) / 2
        ImageDraw.Draw(image).polygon(points.view(float).tolist(), 255 if area > 0 else 0)
    return image.reduce(_SAMPLES)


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
    other_kinds: tuple[Kind, ...] = ()
    """What else it might be, where its kind is a guess."""
    is_filled_in: bool = False
    """Whether a shape was drawn as an outline."""

    @property
    def description(self) -> str:
        colors = len({each.color for each in self.shapes})
        if self.kind == "photo" and self.shapes:
            return "Read as a shape, with light and dark inside."
        if self.kind == "photo":
            return "Read as light and dark, which give the composition and the palette."
        if self.kind == "scene":
            return (
                f"Read as a scene: blocks of colour that fill the frame, in {colors + 1} colours."
            )
        what = "a shape" if len(self.shapes) == 1 else f"{len(self.shapes)} shapes"
        if any(each.outline.lettering for each in self.shapes):
            what = "lettering" if len(self.shapes) == 1 else f"{what}, with lettering"
        elif self.is_filled_in:
            what = (
                "an outline, and filled in"
                if len(self.shapes) == 1
                else f"{what}, with outlines filled in"
            )
        return f"Read as {what}."

    def picture(self, side: int = 320) -> Pixels:
        """What was read, in sRGB with alpha. Clear paper stays clear."""
        size = size_for(self.aspect, side)
        image = Image.new("RGBA", size, self.ground or 0)
        tones = None
        if self.tone is not None and self.palette:
            colors = to_srgb(lab_to_linear(self.palette.lab_at(self.tone)))
            tones = Image.fromarray(np.rint(255 * colors).astype(np.uint8)).resize(size)
            if not self.shapes:
                image.paste(tones)
        for outline, color in self.shapes:
            paint = tones.convert("RGBA") if tones else Image.new("RGBA", size, color)
            paint.putalpha(coverage(outline, *size))
            image.alpha_composite(paint)
        return np.asarray(image)
