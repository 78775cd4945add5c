"""Single strokes for shapes that are too thin to outline."""

import numpy as np
import shapely
from scipy.spatial import Delaunay, KDTree

from cppn.maths.polygons import Geometry, polygons_in
from cppn.styles.kit.exact import Floats, Points, dot, unit
from cppn.vectors.plots.lines import DOT, Lines

THIN = 1.75
"""In pen widths. A narrower shape is one stroke, since its outline would run over itself."""

_OPPOSED = -0.3  # the cosine between two sides that face one another, and are not a corner's
_FEWEST_POINTS = 8

# As shares of the width under which a shape is thin.
_STEP = 0.35
_SLACK = 1.15
_SPECK, _DUST = 1.3, 0.2  # across: a speck is one dot, and dust is none
_SPUR = 0.6


def _pairs(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def borders_of(area: Geometry) -> Lines:
    """Each runs clockwise on the page, with the area on its right."""
    return Lines.along(shapely.get_rings(shapely.orient_polygons(polygons_in(area))))


def _middles(points: Points, inwards: Points, thin: float) -> Lines:
    """Joins the middles of the chords that cross from one side to the other."""
    starts = Delaunay(_pairs(points), qhull_options="QJ").simplices
    ends = np.roll(starts, 1, axis=1)
    chords, middles = points[ends] - points[starts], (points[ends] + points[starts]) / 2
    crosses = (
        (dot(inwards[starts], inwards[ends]) < _OPPOSED)
        & (dot(inwards[starts] - inwards[ends], chords) > 0)
        & (np.abs(chords).max(axis=1, keepdims=True) < _SLACK * thin)
    )
    counts = crosses.sum(axis=1)
    through = middles[counts == 2][crosses[counts == 2]].reshape(-1, 2)
    forks = middles[counts == 3]
    spokes = np.column_stack([forks.ravel(), forks.mean(axis=1).repeat(3)])
    links = np.concatenate([through, spokes]).view(float).reshape(-1, 2, 2)
    if not len(links):
        return Lines.of([])
    merged = shapely.line_merge(shapely.multilinestrings(shapely.linestrings(links)))
    lines = Lines.along(shapely.get_parts(merged))
    return lines.only(lines.lengths > _SPUR * thin)


def centre_lines(area: Geometry, core: Geometry, pen: float) -> Lines:
    """Wherever the area is thin. Its `core` is what lies half that width inside it."""
    parts, thin = polygons_in(area), THIN * pen
    is_speck = 2 * shapely.minimum_bounding_radius(parts) < _SPECK * thin
    specks = parts[is_speck & (shapely.area(parts) > (_DUST * thin) ** 2)]
    specks = specks[~shapely.intersects(core, specks)]
    spots = shapely.get_coordinates(shapely.centroid(specks)).view(complex).ravel()
    dots = Lines.straight(spots - DOT * pen / 2, spots + DOT * pen / 2)

    sides = borders_of(parts[~is_speck]).sampled(_STEP * thin)
    steps = sides.steps
    points, inwards = (sides.points + steps / 2)[steps != 0], 1j * unit(steps[steps != 0])
    near_core = KDTree(_pairs(borders_of(core).sampled(_STEP * thin).points))
    reach = np.hypot(1, _STEP) * thin / 2
    is_thin = np.isinf(near_core.query(_pairs(points), distance_upper_bound=reach)[0])
    if is_thin.sum() < _FEWEST_POINTS:
        return dots
    return Lines.joined([_middles(points[is_thin], inwards[is_thin], thin), dots])
