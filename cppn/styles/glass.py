"""The contours of two fields cut panes, with leads of even width between them."""

from cppn.maths import Value, floor, maximum
from cppn.styles.kit import (
    GROUND,
    Flat,
    Layer,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    contours,
    from_outline,
    inside,
    line,
    noise,
)


def paint(subject: Subject, panes: Value, lead_width: Value, clear_panes: Value) -> Flat:
    f, g, _ = subject.fields
    first, second, inks = panes * f + 0.3, 0.8 * panes * g + 0.4, subject.inks
    within = inside(subject.figure)
    leads = maximum(*(contours(each, lead_width, subject.pixel, 0.35) for each in (first, second)))
    leads = leads * within
    if subject.has_figure:
        leads = maximum(leads, line(from_outline(subject), 1.3 * lead_width, subject.pixel))
    by_lightness = sorted(range(len(inks.colors)), key=inks.lightness.__getitem__)
    # Colour follows the first field, with some chance, so that the panes still show the form.
    band = floor(first)
    chance = noise(band, floor(second))
    level = (0.5 + 0.17 * (band + 0.2) / panes + 1.15 * (chance - 0.5)) + clear_panes
    colors = by_lightness[1:]
    return Flat([Layer(within, colors, level * len(colors)), Layer(leads, by_lightness[:1])])


STYLE = Style(
    "glass",
    "Leaded panes of colour",
    paint,
    (
        StyleParameter(
            "panes", "Cuts the glass into more and smaller panes", 0.7, 3.2, 1.7, per_detail=True
        ),
        StyleParameter("lead_width", "Thickens the leads between the panes", 0.006, 0.04, 0.021),
        StyleParameter(
            "clear_panes",
            "Gives more of the panes the lighter colours",
            -0.3,
            0.3,
            0,
            recolors=True,
        ),
        GROUND,
    ),
    group=StyleGroup.TILES,
    flat=True,
    is_bold=True,
    draws_figure=True,
    overhang=0.28,
    detail=0.8,
    weights=(1.0, 0.8, 0.0),
)
