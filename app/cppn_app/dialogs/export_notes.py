"""What is worth knowing about an export before it is made."""

from collections.abc import Iterator, Sequence

from cppn.export import Print
from cppn.export.cropping import warning_of_cut_outlines
from cppn.export.orders import Order
from cppn.export.sizes import Size
from cppn.model.genome import Genome


def _seams(sizes: Sequence[Print], shown: Genome, unit: str) -> Iterator[str]:
    one_unit = Size(1, 1, unit).pixels_across(sizes[0].resolution)

    def text(width: int, height: int) -> str:
        return f"{round(width / one_unit, 2):g} × {round(height / one_unit, 2):g} {unit}"

    seamed = [size for size in sizes if not size.joins(shown)]
    if not seamed:
        yield "Its edges join."
    for size in seamed:
        where = f" at {text(*size.raster_for(shown)[:2])}" if len(sizes) > 1 else ""
        nearest = text(*size.nearest_joining(shown))
        yield f"Its edges will not join{where}: the nearest size that does is {nearest}."


def _cut_outlines(sizes: Sequence[Print], original: Genome, shown: Genome) -> Iterator[str]:
    for place, size in enumerate(sizes):
        if said := warning_of_cut_outlines(shown, size, original.frame):
            where = " at one of the other sizes" if place else ""
            yield f"Warning: {said}{where}. Zoom out, or choose a size of the picture's own shape."
            return


def _restyling(order: Order, original: Genome, shown: Genome) -> Iterator[str]:
    if shown.mode != original.mode:
        yield f"{original.mode.capitalize()} cannot do this, so it is shown in {shown.mode}."
    elif not order.medium.can_take(original):
        yield "Parts that cannot do this are shown in the nearest style that can."
    restyled = sum(not order.medium.can_take(each) for _, each in order.pictures)
    if restyled and len(order.pictures) > 1:
        yield f"{restyled:,} of the pictures will take the nearest style that can do this."


def notes_on(order: Order, original: Genome, alone: Order, unit: str) -> Iterator[str]:
    """`alone` holds the original as it will be drawn. Sizes are in this unit."""
    size, (_, shown) = order.sizes[0], alone.pictures[0]
    if unit != "px" and "samples" in order.output.settings(size.press.inks):
        yield "{:,} × {:,} pixels.".format(*size.raster_for(shown)[:2])
    if len(order) > 1:
        yield f"{len(order):,} {'folders' if order.output.is_folder else 'files'}."
    yield from _restyling(order, original, shown)
    if order.output.is_traced(shown, size) and alone.has_sheets:
        yield "As curves, paper has no shadows."
    yield from _cut_outlines(order.sizes, original, shown)
    if shown.symmetry.pattern:
        yield from _seams(order.sizes, shown, unit)
    if size.transparent and not (shown.figure or shown.style.flat):
        yield "It fills the frame, so no ground shows."
