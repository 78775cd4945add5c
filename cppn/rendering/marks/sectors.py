"""Marks are placed in one sector of a symmetry, and repeated whole in the others."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths import ease
from cppn.model.symmetry import Symmetry
from cppn.model.twins import NEIGHBOURS, Maps, in_plane, mapping, turns_and_mirrors, within_a_repeat
from cppn.model.view import half_size
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Box, Floats, Points, dot, settled, unit
from cppn.styles.kit.marks import Marks

# These are part of the file format.
_HOME = 2.0**-10  # the sector is what lies nearer to a point this far out than to its twins
_HOME_TURN = 0.03  # in a pattern, in radians from the top
_MOST_SIDES = 32
_BLENDED = 0.4  # the width over which one sector's motion gives way to the next's

_NO_WEIGHT = 1e-6
_LOOKS = 49


def _moved(map_: Maps, vectors: Any, *, shift: bool = True) -> Any:
    right, down, origin = (complex(*column) for column in map_[:2].T)
    return vectors.real * right + vectors.imag * down + (origin if shift else 0)


def _lattice(box: Box) -> Points:
    across, down = (np.linspace(box[axis], box[axis + 2], _LOOKS) for axis in (0, 1))
    return np.asarray(across + 1j * down[:, None]).ravel()


class Repeats(NamedTuple):
    """For each, the piece that it repeats, and the columns of the map that puts it there."""

    numbers: NDArray[np.intp]
    right: Points
    down: Points
    origin: Points

    def turned(self, vectors: Any) -> Any:
        """From a row for each piece, a row for each twin."""
        own = vectors.take(self.numbers, axis=0)
        return own.real * self.right + own.imag * self.down

    def of(self, marks: Marks) -> Marks:
        spine, across = self.turned(marks.spine) + self.origin, self.turned(marks.across)
        return marks.only(self.numbers)._replace(spine=spine, across=across)


class Sector:
    """A `Repetition`. Its first map moves nothing."""

    def __init__(self, symmetry: Symmetry, aspect: float, scale: float, is_broken: bool) -> None:
        """A mirror or a rosette `is_broken` by a clearing, and the whole plane is its sector."""
        self.folds, self.half_repeat, turn = 1, 0j, _HOME_TURN
        if symmetry.pattern:
            self.half_repeat = half = half_size(aspect) * scale
            own = within_a_repeat(symmetry.group, half) if symmetry.group else np.eye(3)[None]
            steps = in_plane(np.array(sorted(NEIGHBOURS, key=abs)), half)
            maps = (mapping(steps, 1 + 0j, 1j)[:, None] @ own).reshape(-1, 3, 3)
        else:
            self.folds, turn = symmetry.folds, math.pi / 2 / symmetry.folds
            is_mirrored = symmetry.mirror and not (symmetry.twist and symmetry.folds > 1)
            maps = np.eye(3)[None] if is_broken else turns_and_mirrors(symmetry.folds, is_mirrored)
        self.maps: Maps = settled(maps, 2.0**36)
        self.keeps_up = bool((self.maps[:, 1, 1] == 1).all())
        home = complex(settled(-1j * cmath.rect(_HOME, turn), 2.0**36))
        twins = sorted(
            (_moved(each, home) for each in self.maps[1:]), key=lambda z: dot(z - home, z - home)
        )
        self._sides = [(unit(home - z), (home + z) / 2) for z in twins[:_MOST_SIDES]]

    def depth_of(self, points: Points) -> Floats:
        depth = np.full(points.shape, np.inf)
        for inward, through in self._sides:
            np.minimum(depth, dot(points, inward) - dot(through, inward), out=depth)
        return depth

    def source_of(self, box: Box, reach: float) -> Box:
        """Where, in the sector or within reach of it, lies all that has a twin in this box."""
        if not self._sides:
            return box
        looks = _lattice(box)
        reach += abs(looks[_LOOKS + 1] - looks[0])
        images = np.concatenate([_moved(each, looks) for each in self.maps])
        return Box.around(images[self.depth_of(images) > -reach])

    def part_of(self, box: Box) -> Box:
        """Around the sector's share of it."""
        if not self._sides or box.is_empty:
            return box
        looks = _lattice(box)
        slack = abs(looks[_LOOKS + 1] - looks[0])
        near = looks[self.depth_of(looks) > -slack]
        return Box.around(near).within(box) if len(near) else Box(0, 0, 0, 0)

    def between(self, source: Box, target: Box) -> Maps:
        """The maps that take some of one box into the other."""
        meets = [
            not Box.around(_moved(each, source.corners)).within(target).is_empty
            for each in self.maps
        ]
        return self.maps[meets]

    def evened(self, steps: Chart) -> Chart:
        """Steps that keep the symmetry: as given in the sector, and blended across its sides."""
        if not self._sides:
            return steps
        points, box = steps.points, Box.around(steps.points)
        total, weights = np.zeros_like(points), np.full(points.shape, _NO_WEIGHT)
        for each in self.between(box, box):
            images = _moved(each, points)
            weight = ease(0.5 + self.depth_of(images) / _BLENDED)
            total += weight * _moved(each.T, steps(images), shift=False)
            weights += weight
        return replace(steps, values=(total / weights).astype(steps.values.dtype))

    def twins_in(self, marks: Marks, box: Box) -> Repeats:
        """Every twin that may show in the box, the foremost first."""
        middles = marks.spine[:, 1]
        lengths = np.abs(marks.spine[:, 2] - marks.spine[:, 0])
        reach = lengths + 1.5 * np.abs(marks.across).sum(axis=1)
        maps = self.maps[:0]
        if marks.size:
            maps = self.between(Box.around(middles).grown(float(reach.max())), box)
        shows = [box.depth_of(_moved(each, middles)) > -reach for each in maps]
        which, numbers = np.nonzero(np.reshape(shows, (len(maps), marks.size)))
        order = np.argsort(-marks.depth[numbers], kind="stable")
        columns = (maps[:, 0] + 1j * maps[:, 1]).astype(np.complex64)
        return Repeats(numbers[order], *columns.T.take(which[order], axis=1)[..., None])


sector_of = lru_cache(maxsize=128)(Sector)
