"""A first look at a picture of marks, for when they must be placed without the kernel."""

from dataclasses import replace

from cppn.model.view import half_size
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.marks.marking import Marking
from cppn.styles.kit.exact import Box

_LARGER = 2.0


def _rough(marking: Marking, corners: list[complex]) -> Marking:
    symmetry, bounds = marking.genome.symmetry, marking.bounds
    if not symmetry.pattern:
        half = complex(max(abs(at.real) for at in corners), max(abs(at.imag) for at in corners))
        # Any corner of a rosette may show the marks of its one sector.
        bounds = bounds.within(Box.centred(abs(half) * (1 + 1j) if symmetry.folds > 1 else half))
    return replace(marking, coarseness=_LARGER * marking.coarseness, bounds=bounds)


def roughed_in(drawable: Drawable, aspect: float) -> Drawable:
    """The same style and form in fewer, larger marks, and none outside the frame."""
    if isinstance(drawable, Composite):
        return drawable
    corners = [*map(drawable.view.point, Box.centred(half_size(aspect)).corners.tolist())]
    return drawable._replace(markings=tuple(_rough(each, corners) for each in drawable.markings))
