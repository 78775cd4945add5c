"""What shows of each flat ink, as shapely areas in millimetres from the top left corner."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from cppn.maths.beziers import points_on
from cppn.maths.runs import places_in_runs
from cppn.rendering.composite import Composite
from cppn.rendering.scene.inking import Inking
from cppn.styles.kit import MAIN_INK
from cppn.vectors.curves import Points
from cppn.vectors.outlines import Tracer
from cppn.vectors.survey import Survey

Geometry: TypeAlias = Any

_FLATNESS = 0.08  # in cells: how far a chord may stray from its curve
_LOOKS = 200  # each way


def flattened(curves: Points, flatness: float) -> Points:
    """Points along a start and some cubic Béziers."""
    a, b, c, d = curves[:-1:3], curves[1::3], curves[2::3], curves[3::3]
    bend = np.maximum(np.abs(a - 2 * b + c), np.abs(b - 2 * c + d))
    counts = np.ceil(np.sqrt(0.75 * bend / flatness)).clip(1).astype(int)
    own, step = places_in_runs(counts)
    along = points_on(np.column_stack([a, b, c, d])[own], (step / counts[own])[:, None])
    return np.append(along, curves[-1])


def polygons_in(geometry: Geometry) -> Geometry:
    """An array of them, without any lines or points that an operation left over."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    is_polygon = shapely.get_type_id(parts) == shapely.GeometryType.POLYGON
    return parts[is_polygon & ~shapely.is_empty(parts)]


def only_areas(geometry: Geometry) -> Geometry:
    return shapely.MultiPolygon(list(polygons_in(geometry)))


def rings_in(geometry: Geometry) -> list[Points]:
    """Each ends where it began."""
    rings = shapely.get_rings(polygons_in(geometry))
    return [shapely.get_coordinates(ring).view(complex).ravel() for ring in rings]


def area_within(rings: Sequence[Points]) -> Geometry:
    """Of traced rings, whose holes run the other way round. They may touch, or just cross."""
    loops = np.array([shapely.linearrings(r.real, r.imag) for r in rings if len(r) > 3], object)
    if not len(loops):
        return shapely.MultiPolygon()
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
    return shapely.make_valid(
        shapely.multipolygons(parts), method="structure", keep_collapsed=False
    )


def area_of(rings: Sequence[Points], survey: Survey, millimetres: tuple[float, float]) -> Geometry:
    """Within rings of curves, which were traced on this survey."""
    area = area_within([flattened(each, _FLATNESS) for each in rings])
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
    return only_areas(area & shapely.box(0, 0, *millimetres))


class MarksAndAll(Inking):
    """A tracer takes its marks for shapes like any other."""

    def under_marks(self, is_transparent: bool, tags: NDArray[np.int_] | int = 0) -> Composite:
        return self.labels()._replace(outputs=3)
