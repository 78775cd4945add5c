"""What shows of each flat ink, as shapely areas in millimetres from the top left corner."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from cppn.maths.beziers import points_on
from cppn.maths.polygons import Geometry, clipped, mended
from cppn.maths.runs import places_in_runs
from cppn.rendering.composite import Composite
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import MAIN_INK
from cppn.vectors.curves import Points
from cppn.vectors.outlines import Tracer
from cppn.vectors.survey import Survey

_FLATNESS = 0.08  # in cells: how far a chord may stray from its curve
_LOOKS = 200  # each way


def flattened(rings: Sequence[Points], flatness: float) -> list[Points]:
    """Points along each, which is a start and some cubic Béziers."""
    if not rings:
        return []
    # Each ends with a curve of no length, which gives its last point.
    owner, number = places_in_runs(np.array([len(each) // 3 + 1 for each in rings]))
    lasts = np.cumsum([len(each) for each in rings]) - 1
    starts = np.append(0, lasts + 1)[owner] + 3 * number
    curves = np.concatenate(rings)[np.minimum(starts[:, None] + np.arange(4), lasts[owner, None])]
    bend = np.abs(np.diff(curves, 2)).max(axis=1)
    counts = np.ceil(np.sqrt(0.75 * bend / flatness)).clip(1).astype(int)
    own, step = places_in_runs(counts)
    along = points_on(curves[own], (step / counts[own])[:, None]).ravel()
    return np.split(along, np.flatnonzero(np.diff(owner[own])) + 1)


def area_within(rings: Sequence[Points]) -> Geometry:
    """Of traced rings, whose holes run the other way round. They may touch, or just cross."""
    if not (rings := [each for each in rings if len(each) > 3]):
        return shapely.MultiPolygon()
    points, (numbers, _) = np.concatenate(rings), places_in_runs(np.array([*map(len, rings)]))
    loops = shapely.linearrings(points.real, points.imag, indices=numbers)
    discs = shapely.polygons(loops)
    sizes, turning = shapely.area(discs), shapely.is_ccw(loops)
    is_shell = turning == turning[sizes.argmax()]
    shells, holes = np.flatnonzero(is_shell), np.flatnonzero(~is_shell)
    probes = shapely.STRtree(shapely.get_point(loops[holes], 0))
    shell, hole = probes.query(discs[shells], predicate="intersects")
    owners = np.where(is_shell, np.arange(len(loops)), -1)
    pairs = zip(shells[shell], holes[hole], strict=True)
    for outer, inner in sorted(pairs, key=lambda pair: -sizes[pair[0]]):  # the smallest wins
        if sizes[outer] > sizes[inner]:
            owners[inner] = outer
    order = np.lexsort((~is_shell, owners))[np.count_nonzero(owners < 0) :]
    parts = shapely.polygons(loops[order], indices=np.unique(owners[order], return_inverse=True)[1])
    return mended(parts)


def area_of(rings: Sequence[Points], survey: Survey, millimetres: tuple[float, float]) -> Geometry:
    """Within rings of curves, which were traced on this survey."""
    area = area_within(flattened(rings, _FLATNESS))
    scale = np.divide(millimetres, (survey.width, survey.height))
    return shapely.transform(area, lambda points: points * scale)


def looks_over(survey: Survey) -> Points:
    """Enough points to tell roughly how much there is of each ink."""
    rows, columns = (np.linspace(0, side - 1, _LOOKS) for side in survey.shape)
    return np.asarray(columns + 1j * rows[:, None]).ravel()


def coats_in(inking: Inking) -> list[tuple[int, list[int]]]:
    """The ink and the labels of each, but the ground. A translucent ink may be printed twice."""
    labels = range(inking.label_count)
    if not inking.translucent:
        return [(ink, [ink]) for ink in labels[MAIN_INK:]]
    return [
        (ink, [label for label in labels if label >> bit & 1])
        for bit, ink in enumerate(inking.translucent)
    ]


def shown_area(tracer: Tracer, labels: Sequence[int], millimetres: tuple[float, float]) -> Geometry:
    """Where any of these labels lies on the page."""
    area = area_of(tracer.region(labels), tracer.survey, millimetres)
    return clipped(area, shapely.box(0, 0, *millimetres))


class MarksAndAll(Inking):
    """A tracer takes its marks for shapes like any other."""

    def under_marks(self, is_transparent: bool, tags: NDArray[np.int_] | int = 0) -> Composite:
        return self.labels()._replace(outputs=3)
