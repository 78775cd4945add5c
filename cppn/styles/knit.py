"""Rows of V-shaped stitches, each in the yarn that the fields at its centre choose."""

from cppn.maths import Value, clamp, from_whole, sin, sqrt
from cppn.maths.colors import Color
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    blurred,
    cell_of,
    inside,
    noise,
)

_SLANT = 1.5  # rows by which a stitch's point hangs below its shoulders, for each cell across
_YARNS = 5
_MEAN_LIGHT = 0.72


def paint(subject: Subject, stitches: int, stripes: Value, shading: Value) -> Color:
    count = stitches * (1.4 if subject.has_figure else 1)
    from_side = from_whole(subject.screens.grid(count).real)
    cell = cell_of(subject, count, sag=_SLANT * (from_side - 0.25))
    f, g, _ = cell.fields
    across, along = 4 * from_side - 1, 2 * cell.offset.imag
    plump = sqrt(clamp((1 - across * across) * (1.02 - along * along)))
    twist = 0.07 * sin(14 * along + 5 * across) + 0.14 * noise(cell.column, cell.row)
    light = blurred(
        0.14 + plump * (0.86 + twist - 0.12 * along), _MEAN_LIGHT, 2 * count * subject.pixel
    )
    inks = subject.inks.cycle(_YARNS, with_ground=not subject.has_figure)
    yarn = subject.inks.pick(inks, 0.45 * _YARNS + stripes * (f + 0.3 * g), opaque=True)
    return subject.inks.ground.towards(
        yarn.lit(1 + shading * (clamp(light) - 1)), inside(cell.figure)
    )


STYLE = Style(
    "knit",
    "Chunky knitted yarn",
    paint,
    (
        StyleParameter(
            "stitches", "Knits with finer yarn, in more stitches", 7, 20, 12, whole=True
        ),
        StyleParameter(
            "stripes", "Changes the colour of the yarn more often", 0.7, 2.2, 1.3, per_detail=True
        ),
        StyleParameter("shading", "Darkens the gaps between the stitches", 0.4, 1, 0.8),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.SURFACES,
    nearest_flat="blocks",
    draws_figure=True,
    clarity=0,
    detail=0.7,
    weights=(1.0, 0.3, 0.0),
    share=0.6,
)
