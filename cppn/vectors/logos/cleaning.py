"""Takes the splinters from a picture's areas, and leaves their corners."""

from collections.abc import Iterable, Sequence
from functools import reduce
from threading import Event
from typing import NamedTuple

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.vectors.areas import Geometry, only_areas, polygons_in

_SHARPEST = 8  # a corner may reach this many half-widths from the last place that is wide enough
_MOSTLY = 0.75
_SLACK = 0.02  # of the least width: more than a round buffer's chords miss by
_MOST_GROWTHS = 6
_PASSES = 2  # since sharing out can leave a stub


def united(areas: Iterable[Geometry]) -> Geometry:
    return only_areas(reduce(shapely.union, areas, shapely.Polygon()))


def grown(area: Geometry, distance: float) -> Geometry:
    """With sharp corners."""
    return shapely.buffer(area, distance, join_style="mitre", mitre_limit=_SHARPEST)


def _rounded(area: Geometry, distance: float) -> Geometry:
    return shapely.buffer(area, distance, quad_segs=4).simplify(_SLACK * abs(distance) / 2)


def closed(area: Geometry, gap: float) -> Geometry:
    return grown(_rounded(area, gap / 2), -gap / 2)


def thin_share(area: Geometry, least: float) -> float:
    """Of the area, where no disc that wide fits."""
    return float(1 - _rounded(_rounded(area, -least / 2), least / 2).area / area.area)


class Cleaner(NamedTuple):
    least: float
    hair: float
    """Areas that were traced apart may miss or overlap one another by this much."""
    cancel: Event | None

    def sealed(self, areas: Iterable[Geometry]) -> Geometry:
        """As one, with no seam between them."""
        stop_if_set(self.cancel)
        return self._trimmed(closed(united(areas), self.hair))

    def _trimmed(self, area: Geometry) -> Geometry:
        return only_areas(grown(_rounded(area, -self.hair / 2), self.hair / 2))

    def opened(self, area: Geometry) -> Geometry:
        """Without what is thinner. A corner stays whole, and a long taper is cut short."""
        stop_if_set(self.cancel)
        core, reach = _rounded(area, -self.least / 2), (0.5 + _SLACK) * self.least
        thin = polygons_in(area - _rounded(core, reach))
        beyond = polygons_in(shapely.MultiPolygon(list(thin)) - grown(core, reach))
        own, whole = shapely.STRtree(thin).query(shapely.point_on_surface(beyond), "intersects")
        lost = np.bincount(whole, shapely.area(beyond[own]), len(thin))
        is_splinter = lost > (1 - _MOSTLY) * shapely.area(thin)
        if not is_splinter.any():
            return area
        splinters = shapely.MultiPolygon(list(beyond[own[is_splinter[whole]]]))
        left = polygons_in(area - grown(splinters, _SLACK * self.least / 2))
        shapely.prepare(core)
        return shapely.MultiPolygon(list(left[shapely.intersects(core, left)]))

    def _shared_out(
        self, faces: list[Geometry], whole: Geometry, spare: Geometry
    ) -> list[Geometry]:
        """What is spare goes to a face that lies on both sides of it, or else to the lowest."""
        around, faces = grown(spare, 2 * self.least), list(faces)
        near = [only_areas(face & around) for face in faces]
        gains: list[list[Geometry]] = [[] for _ in faces]
        for step in (closed, *[grown] * _MOST_GROWTHS):
            for number, gained in enumerate(gains):
                stop_if_set(self.cancel)
                gain = self._trimmed(only_areas(spare & step(near[number], self.least + self.hair)))
                if not gain.is_empty:
                    gained.append(grown(gain, self.hair))
                    spare = self._trimmed(only_areas(spare - gain))
                    near[number] = united([near[number], gained[-1]])
        gains[0].append(grown(spare, self.hair))
        return [
            united([face, only_areas(united(gained) & whole)])
            for face, gained in zip(faces, gains, strict=True)
        ]

    def _within(self, faces: list[Geometry], whole: Geometry) -> list[Geometry]:
        for _ in range(_PASSES):
            faces = [self.opened(each) for each in faces]
            spare = self._trimmed(only_areas(whole - united(faces)))
            if spare.is_empty:
                break
            faces = self._shared_out(faces, whole, spare)
        return faces

    def silhouette(self, area: Geometry) -> Geometry:
        """With no splinter of it, and none of the ground."""
        if area.is_empty:
            return area
        around = grown(area.envelope, 2 * self.least)
        filled = around - self.opened(only_areas(around - area))
        return self._trimmed(self.opened(only_areas(filled)))

    def faces(self, faces: Sequence[Geometry]) -> list[Geometry]:
        """Of areas that lie side by side, from the lowest. No splinter leaves a notch in them."""
        whole = self.silhouette(self.sealed(faces))
        within = grown(whole, self.hair / 2)
        return self._within([only_areas(each & within) for each in faces], whole)
