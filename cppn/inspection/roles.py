"""The colours that a style's `ground` and `accents` can choose, so that they can be offered."""

from collections.abc import Iterator
from typing import NamedTuple

from cppn.model.genome import Genome
from cppn.styles.kit import ACCENTS, GROUND, StyleParameter

_FIRST_ACCENT = 2  # after the ground and the main ink


class Offer(NamedTuple):
    positions: dict[str, dict[str, float]]
    """For each colour, the parameters that choose it."""
    chosen: str

    @property
    def colors(self) -> list[str]:
        return list(self.positions)


def _colors(own: Genome, picture: Genome | None) -> tuple[str, str]:
    """Its ground and its first accent. A part can only take the inks of its `picture`."""
    stops = own.look.stops_among(picture.ink_stops) if picture else own.ink_stops
    has_own_ink = picture and own.ink is not None
    accent = stops[1 if has_own_ink else min(_FIRST_ACCENT, len(stops) - 1)]
    return own.palette.colors[stops[0]], own.palette.colors[accent]


def _settings(own: Genome, parameter: StyleParameter) -> Iterator[dict[str, float]]:
    for value in range(len(parameter.odds)) if parameter in own.style.parameters else ():
        yield {parameter.name: parameter.position(value)}


def grounds(own: Genome, picture: Genome | None = None) -> Offer:
    """From dark to light. Where the ground is a middle tone, `accents` says which."""
    settings = list(_settings(own, GROUND))
    settings += [ground | accents for ground in settings for accents in _settings(own, ACCENTS)]
    found: dict[str, dict[str, float]] = {}
    for each in settings:
        found.setdefault(_colors(own.with_parameters(**each), picture)[0], each)
    lightness = dict(zip(own.palette.colors, own.palette.lab[:, 0], strict=True))
    ordered = {color: found[color] for color in sorted(found, key=lightness.__getitem__)}
    return Offer(ordered, _colors(own, picture)[0])


def accents(own: Genome, picture: Genome | None = None) -> Offer:
    """Those that can come first on the ground that it has."""
    ground, chosen = _colors(own, picture)
    found: dict[str, dict[str, float]] = {}
    for each in _settings(own, ACCENTS):
        its_ground, accent = _colors(own.with_parameters(**each), picture)
        if its_ground == ground:
            found.setdefault(accent, each)
    return Offer(found, chosen)
