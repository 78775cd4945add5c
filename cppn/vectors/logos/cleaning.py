"""Takes the splinters from a picture's areas, and leaves their corners."""

from collections.abc import Iterable, Sequence
from itertools import product
from threading import Event
from typing import NamedTuple

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.maths.polygons import (
    Geometry,
    offset,
    only_areas,
    polygons_in,
    simplified,
    united,
)
from cppn.styles.kit.exact import Wholes

_SHARPEST = 8  # a corner may reach this many half-widths from the last place that is wide enough
_BLUNT = 1.05
_MOSTLY = 0.75
_SLACK = 0.02  # of the least width: more than a round buffer's chords miss by
_ONE_SIDE = 0.38  # of a splinter's border
_LOOKS_TO_LEAST = 4
_MOST_GROWTHS = 6
_PASSES = 2  # since sharing out can leave a stub


def grown(area: Geometry, distance: float) -> Geometry:
    """With sharp corners."""
    return offset(area, distance, join_style="mitre", mitre_limit=_SHARPEST)


def _rounded(area: Geometry, distance: float) -> Geometry:
    return simplified(offset(area, distance, quad_segs=4), _SLACK * abs(distance) / 2)


def _blunt(area: Geometry, distance: float) -> Geometry:
    """Over a hair's width it is as good as round, and it adds no points along a curve."""
    return offset(area, distance, join_style="mitre", mitre_limit=_BLUNT)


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
        return self.trimmed(grown(_blunt(united(areas), self.hair / 2), -self.hair / 2))

    def trimmed(self, area: Geometry) -> Geometry:
        """Without the hairs that are left where two edges all but agree."""
        return grown(_blunt(area, -self.hair / 2), self.hair / 2)

    def opened(self, area: Geometry) -> Geometry:
        """Without what is thinner. A corner stays whole, and a long taper is cut short."""
        stop_if_set(self.cancel)
        core, reach = _rounded(area, -self.least / 2), (0.5 + _SLACK) * self.least
        pieces, sharp = polygons_in(area), grown(core, reach)
        shapely.prepare([core, sharp])
        is_sound = shapely.covers(sharp, pieces)
        doubted, cores = only_areas(pieces[~is_sound]), polygons_in(core)
        shapely.prepare(doubted)
        thin = polygons_in(doubted - _rounded(cores[shapely.intersects(doubted, cores)], reach))
        beyond = polygons_in(only_areas(thin) - sharp)
        own, whole = shapely.STRtree(thin).query(shapely.point_on_surface(beyond), "intersects")
        lost = np.bincount(whole, shapely.area(beyond[own]), len(thin))
        is_splinter = lost > (1 - _MOSTLY) * shapely.area(thin)
        if not is_splinter.any():
            return area
        splinters = only_areas(beyond[own[is_splinter[whole]]])
        left = polygons_in(doubted - grown(splinters, _SLACK * self.least / 2))
        return only_areas(np.append(pieces[is_sound], left[shapely.intersects(core, left)]))

    def splinters(self, area: Geometry) -> Geometry:
        return self.trimmed(area - self.opened(area))

    def _takers(self, pieces: Geometry, faces: Sequence[Geometry]) -> Wholes:
        """For each piece, the face that runs along one whole side of it, or -1."""
        borders = shapely.segmentize(shapely.boundary(pieces), self.least / _LOOKS_TO_LEAST)
        points, owners = shapely.get_coordinates(borders, return_index=True)
        looks = shapely.points(points)
        shapely.prepare(faces)
        touching = (shapely.dwithin(each, looks, self.hair) for each in faces)
        shares = np.array([np.bincount(owners, each) for each in touching]) / np.bincount(owners)
        return np.where(shares.max(axis=0) > _ONE_SIDE, shares.argmax(axis=0), -1)

    def _gains(self, faces: Sequence[Geometry], spare: Geometry) -> list[Geometry]:
        """Each face's share of what is spare. They all grow into what none can take whole."""
        pieces = polygons_in(spare)
        takers = self._takers(pieces, faces)
        spare, *gains = (only_areas(pieces[takers == each]) for each in range(-1, len(faces)))
        around = grown(spare, 2 * self.least)
        fronts = [only_areas(face & around) for face in faces]
        for _, number in product(range(_MOST_GROWTHS), range(len(faces))):
            stop_if_set(self.cancel)
            fronts[number] = only_areas(spare & grown(fronts[number], self.least))
            gains[number] |= fronts[number]
            spare = only_areas(spare - fronts[number])
        gains[0] |= spare
        return gains

    def _within(self, faces: list[Geometry], whole: Geometry) -> list[Geometry]:
        for _ in range(_PASSES):
            faces = [self.opened(each) for each in faces]
            spare = self.trimmed(only_areas(whole - united(faces)))
            if spare.is_empty:
                break
            gains = (grown(each, self.hair) & whole for each in self._gains(faces, spare))
            faces = [
                united([face, only_areas(gain)]) for face, gain in zip(faces, gains, strict=True)
            ]
        return faces

    def silhouette(self, area: Geometry) -> Geometry:
        """With no splinter of it, and none of the ground."""
        if area.is_empty:
            return area
        around = grown(area.envelope, 2 * self.least)
        filled = around - self.opened(only_areas(around - area))
        return self.trimmed(self.opened(only_areas(filled)))

    def faces(self, faces: Sequence[Geometry]) -> list[Geometry]:
        """Of areas that lie side by side, from the lowest. No splinter leaves a notch in them."""
        whole = self.silhouette(self.sealed(faces))
        within = grown(whole, self.hair / 2)
        return self._within([only_areas(each & within) for each in faces], whole)
