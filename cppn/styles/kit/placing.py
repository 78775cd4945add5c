"""How a style of marks describes itself, and the parameters that such styles share."""

from collections.abc import Callable, Sequence
from typing import Any

from cppn.styles.kit.marks import TONES, Marks
from cppn.styles.kit.style import ACCENTS, GROUND, TURN, Placing, Style, StyleParameter
from cppn.styles.kit.subject import GROUND_INK, MAIN_INK, Flat, Inks, Layer, Subject

AROUND = StyleParameter(
    "around",
    "Fills the figure with marks, or leaves it bare while they go round it",
    0,
    1,
    0,
    whole=True,
    odds=(5, 2),
    title="Marks go",
    choices=("Inside", "Around"),
)
SWIRL = StyleParameter(
    "swirl",
    "Bends the streams more, or tilts the marks across the contours",
    0,
    1,
    0.5,
    per_detail=True,
)
DIRECTION = StyleParameter(
    "direction",
    "Turns the streams, clockwise from pointing right",
    -0.5,
    0.5,
    -0.1,
    degrees=TURN,
    needs=("contours", "Streams"),
)
CONTOURS = StyleParameter(
    "contours",
    "Sends the marks across the picture in streams, or round its shapes",
    0,
    1,
    0,
    whole=True,
    odds=(3, 2),
    title="Flow",
    choices=("Streams", "Contours"),
)
FLOW = (CONTOURS, SWIRL, DIRECTION)
BLEND = StyleParameter(
    "blend", "Mixes the inks into tones that lie between them", 0, 1, 0.8, locked=0
)


def in_turn(inks: Inks) -> list[int]:
    """No two neighbouring tones are the same, if there are two inks."""
    ring = range(MAIN_INK, len(inks.colors))
    tones = [ring[(tone + 1) % len(ring)] for tone in range(TONES - 1)]
    if tones[-1] == MAIN_INK:
        tones[-1] = tones[1]
    return [*tones, MAIN_INK]


def by_strength(inks: Inks) -> list[int]:
    """From the ink that is most like the ground, to the main ink."""
    lightness = inks.lightness
    ramp = sorted(
        range(MAIN_INK, len(inks.colors)),
        key=lambda ink: -abs(lightness[ink] - lightness[MAIN_INK]),
    )
    return [ramp[round(tone * (len(ramp) - 1) / (TONES - 1))] for tone in range(TONES)]


def inks_in_wells(placing: Placing, inks: Inks) -> list[int]:
    ramp = sorted(range(MAIN_INK, len(inks.colors)), key=inks.lightness.__getitem__)
    return [GROUND_INK, ramp[0], ramp[-1], *placing.tones(inks)]


def style_of_marks(
    name: str,
    summary: str,
    place: Callable[..., Marks],
    parameters: Sequence[StyleParameter],
    *,
    tones: Callable[[Inks], list[int]],
    reach: float,
    packs: bool = False,
    overlaps: bool = False,
    evenness: float = 0.0,
    **traits: Any,
) -> Style:
    """See `Placing` and `Style`. Marks that never overlap have an evenness of 1."""
    placing = Placing(place, tones, reach, packs, overlaps, evenness if overlaps else 1.0)

    def paint(subject: Subject, **_: object) -> Flat:
        covers: dict[int, Any] = {}
        for ink, share in zip(inks_in_wells(placing, subject.inks), subject.wells(), strict=True):
            if ink != GROUND_INK:
                covers[ink] = covers.get(ink, 0.0) + share
        return Flat([Layer(cover, [ink]) for ink, cover in covers.items()], apart=True)

    # Where inks go by strength, it makes no difference which accent leads.
    roles = (GROUND,) if tones is by_strength else (GROUND, ACCENTS)
    traits = {"flat": True, "draws_figure": True, "clarity": 1, "detail": 0.7} | traits
    return Style(name, summary, paint, (*parameters, AROUND, *roles), placing=placing, **traits)
