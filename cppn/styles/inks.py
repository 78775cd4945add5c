"""Bands of one field take flat colours. A second swaps them over, and a third lays stripes."""

from cppn.maths import Value, clamp, floor, from_whole, minimum
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    MAIN_INK,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    inside,
)

_SWAP = 2  # inks along the cycle, so that swapped bands differ from both their neighbours


def paint(subject: Subject, bands: int, coverage: Value, swap: Value, stripes: Value) -> Flat:
    f, g, h = subject.fields
    band = clamp(floor((f + coverage) * bands / 2.2) + 1, 0, bands)
    swapped = inside(g - 2.2 + 2.2 * swap)
    inks = subject.inks.cycle(bands + 1 + _SWAP, with_ground=not subject.has_figure)
    patch = h - 2.6 + 2.0 * stripes
    # Stripes thin away towards the patch's rim, as if cut with a knife.
    striped = inside(minimum(0.6 * patch, 0.27) - from_whole(2.6 * g + 1.5 * f))
    return Flat([Layer(1.0, inks, band + _SWAP * swapped + 0.5), Layer(striped, [MAIN_INK])])


STYLE = Style(
    "inks",
    "Flat shapes in a few inks",
    paint,
    (
        StyleParameter(
            "bands",
            "Cuts the shapes into more bands of colour",
            1,
            6,
            3,
            whole=True,
            per_detail=True,
        ),
        StyleParameter("coverage", "Spreads the inks over more of the ground", -0.5, 1.5, 0.6),
        StyleParameter(
            "swap", "Switches the bands to other inks in more of the picture", 0, 1, 0.65
        ),
        StyleParameter(
            "stripes", "Lays stripes of the main ink over more of the picture", 0, 1, 0.55
        ),
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.PRINT,
    flat=True,
    is_bold=True,
    detail=1.1,
    weights=(1.0, 0.6, 0.3),
    share=1.4,
    suits_turbulence=True,
)
