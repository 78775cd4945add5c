"""What the tests of marks share."""

import hashlib
from functools import cache

import cppn
from cppn.maths.colors import to_srgb
from cppn.maths.primitives import to_linear
from cppn.rendering.marks.placement import marks_in
from cppn.rendering.scene.flattening import scene_of
from cppn.styles.kit.exact import Box
from support import FIXTURES

MARKS = [name for name, style in cppn.STYLES.items() if style.has_marks]
FRAME = Box(-1, -1, 1, 1)
PINNED = FIXTURES / "version-3" / "marks.json"


def marks_of(genome, box=FRAME, time=None):
    marking = scene_of(genome.alone, time).sources[0].shape.marking
    return marks_in(marking, box, time or 0.0)


def digest(genome):
    """Of every bit of every mark in the frame, its parts' too."""
    found = hashlib.sha256()
    for shape in (each.shape for each in scene_of(genome).sources):
        if hasattr(shape, "marking") and shape.genome.style.has_marks:
            marks = marks_in(shape.marking, FRAME)
            for values in marks.only(FRAME.grown(0.05).depth_of(marks.spine[:, 1]) > 0):
                found.update((values + 0).tobytes())  # -0 is 0
    return found.hexdigest()[:16]


@cache
def pinned_pictures():
    with cppn.Sketchbook(PINNED.with_suffix(".cppnbook"), read_only=True) as book:
        return [picture.genome for picture in book.current().pictures]


def shrunk(pixels, side):
    """Averaged as light."""
    factor = len(pixels) // side
    light = to_linear(pixels / 255).reshape(side, factor, side, factor, -1).mean(axis=(1, 3))
    return 255 * to_srgb(light)


def tone_of(genome):
    """From across the room."""
    return shrunk(cppn.render(genome, 96, 96), 8)
