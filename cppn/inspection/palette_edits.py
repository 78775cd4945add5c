"""Changes to a palette by hand. A colour is known by its place among the stops."""

import numpy as np

from cppn.model import tree
from cppn.model.color import Palette, Stop, hex_to_srgb, lab_from_polar, lab_to_hex, srgb_to_lab
from cppn.model.genome import Genome

_NEW_INKS = lab_to_hex(
    [lab_from_polar(light, 0.13, hue) for light in (0.55, 0.75) for hue in range(0, 360, 30)]
)


def blends_palette(picture: Genome) -> bool:
    """Whether anything that shows runs along the palette, so that its stops' places matter."""
    return any(
        each.style.blends and not each.is_bare and each.ink is None for each in tree.shown(picture)
    )


def recolored(palette: Palette, index: int, color: str) -> Palette:
    colors = palette.colors
    colors[index] = color
    return palette.recolored(colors)


def without(palette: Palette, index: int) -> Palette:
    return Palette(palette.stops[:index] + palette.stops[index + 1 :], palette.ground)


def reordered(palette: Palette, index: int, to: int) -> Palette:
    """The places along the gradient stay, and the colours move among them."""
    colors = palette.colors
    colors.insert(to, colors.pop(index))
    places = (stop.at for stop in palette.stops)
    return Palette(tuple(map(Stop, places, colors)), palette.ground)


def slid(palette: Palette, index: int, at: float) -> Palette:
    """Along the gradient, but never past a neighbour."""
    stops, places = list(palette.stops), [0.0, *(stop.at for stop in palette.stops), 1.0]
    stops[index] = stops[index]._replace(at=min(max(at, places[index]), places[index + 2]))
    return Palette(tuple(stops), palette.ground)


def with_stop(palette: Palette, at: float | None = None) -> tuple[Palette, int]:
    """In the colour that the gradient has there, or in its widest gap. And its index."""
    places = np.array([stop.at for stop in palette.stops])
    if at is None:
        at = float(places[np.diff(places).argmax() :][:2].mean())
    stop = Stop(round(at, 3), lab_to_hex(palette.lab_at(np.array([at])))[0])
    longer = Palette((*palette.stops, stop), palette.ground)
    return longer, longer.stops.index(stop)


def with_ink(palette: Palette) -> tuple[Palette, int]:
    """At the end, in a colour that is unlike the rest. And its index."""
    offered = srgb_to_lab(hex_to_srgb(_NEW_INKS))
    apart = np.linalg.norm(offered[:, None] - palette.lab, axis=2).min(axis=1)
    stops = Palette.even([*palette.colors, _NEW_INKS[apart.argmax()]]).stops
    return Palette(stops, palette.ground), len(palette.stops)
