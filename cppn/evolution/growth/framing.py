"""Keeps a figure whole in its frame as it grows, and large in it as it loses parts."""

from dataclasses import replace

import numpy as np

from cppn.arrangements.kit import Points
from cppn.evolution.growth.terrain import can_be_mapped, silhouette_of
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.view import half_size
from cppn.rendering.abi import COPY_WHOLES
from cppn.rendering.composite import Composite
from cppn.rendering.scene.layout import is_cut
from cppn.rendering.scene.lowering import lower
from cppn.styles.kit.placing import AROUND

_FILLED = 0.93  # of the way to the frame, where a figure is put when it is reframed
_WHOLE = 1.03  # likewise: boxes are a little larger than what they hold
_ENDLESS = 100  # in radii
_LOST = 0.7  # likewise: a smaller figure is brought nearer


def is_scenery(part: Part) -> bool:
    """Whether it goes on past the frame."""
    return is_cut(part) or (part.rule.is_endless and part.lies == "behind")


def _extremes(genome: Genome) -> Points:
    """Of the figure and all that hangs on it, on the plane."""
    rim = silhouette_of(genome).rim
    if any(is_scenery(part) and not is_cut(part) for part in genome.parts):
        genome = genome.but(parts=tuple(part for part in genome.parts if not is_scenery(part)))
    if not isinstance(scene := lower(genome), Composite):
        return rim
    left, top, right, bottom = scene.boxes.astype(float)
    is_uncut = scene.wholes[:, COPY_WHOLES.index("level")] == 0
    rows = is_uncut & (right - left < _ENDLESS * silhouette_of(genome).radius)
    return np.concatenate([rim, (left + 1j * top)[rows], (right + 1j * bottom)[rows]])


def span_of(figure: Genome) -> tuple[complex, float]:
    """The middle of it with all its parts, from its own, and half their extent. Both in radii."""
    host = silhouette_of(figure)
    places = (_extremes(figure) - host.centre) / host.radius
    middle = complex(*((at.min() + at.max()) / 2 for at in (places.real, places.imag)))
    return middle, float(max(np.ptp(places.real), np.ptp(places.imag), 1) / 2)


def _reach(genome: Genome, points: Points) -> float:
    half, places = half_size(genome.aspect), (points - genome.view.centre) / genome.view.axis
    return float(max(np.abs(places.real).max() / half.real, np.abs(places.imag).max() / half.imag))


def can_reframe(genome: Genome) -> bool:
    """A drawing's framing is its user's, and so is a crop, a turn, and whatever holds a part.

    Marks that flow round a figure fill the frame, whatever its size.
    """
    if not genome.is_figure or genome.is_bare or genome.has_drawing or genome.view.rotation:
        return False
    if not can_be_mapped(genome):
        return False
    if tree.holds_anything(genome) or dict(genome.parameters).get(AROUND.name):
        return False
    points = _extremes(genome) if genome.parts else silhouette_of(genome).rim
    return _reach(genome, points) < _WHOLE


def reframed(genome: Genome, *, nearer: bool = False) -> Genome:
    """For a child of a picture that can be. With `nearer`, it may also be made larger."""
    points = _extremes(genome)
    x, y = ((at.min() + at.max()) / 2 for at in (points.real, points.imag))
    if genome.symmetry.folds > 1:
        x, y = genome.view.x, genome.view.y
    elif genome.symmetry.mirror:
        x = genome.view.x
    moved = genome.but(view=replace(genome.view, x=round(float(x), 4), y=round(float(y), 4)))
    reach = max(_reach(moved, points), 1e-6)
    if _reach(genome, points) < (1 + _FILLED) / 2 and not (nearer and reach < _LOST):
        return genome
    factor = _FILLED / reach
    zoom = genome.view.zoom * (factor if nearer else min(factor, 1))
    return moved.but(view=replace(moved.view, zoom=float(f"{zoom:.4g}")))
