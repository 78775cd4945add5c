"""Chooses which islands of a sheet to join to its frame, and where.

It works on cores: where the middle of a disc of the least width can go. The shortest links that
join them all make a tree, and a branch is dropped if it shows less than its bridges spoil.
A counter of a letter or a drawn shape is kept whatever it spoils.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import Delaunay

BRIDGE_WIDTH = 1.5  # in least widths, as are the next two
_SMALLEST_ISLAND = 3.0  # the side of a square that is just worth a bridge of no length
_WOBBLY = 20.0  # an island that reaches this far from its only bridge wants another
_SPOILS = 4.0  # times its own area, since a straight bar catches the eye
_LONG = 0.25  # of the square on its length, since a long bridge is weak too
_SECOND_SHARE = 0.3  # of an island's worth, which a second bridge may cost
_FAR_SIDE = 0.6  # of an island's reach from its first bridge
_MOST_LANDINGS = 50_000  # places that are tried along straight edges
_WELD = 0.02  # in least widths: the core of a link between islands that all but touch
_FILLS_COUNTER = 0.4  # an island that is less of one is only a pattern seen through it
_LIGHT = 8.0  # in least widths: the side of a counter for which the thinnest bridge will do


class _Link(NamedTuple):
    first: int
    second: int
    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def reversed(self) -> "_Link":
        return _Link(self.second, self.first, self.end, self.start)

    def is_bridge(self, least: float) -> bool:
        """Otherwise the two already touch, and it only widens their neck."""
        return self.length > least

    def cost(self, least: float) -> float:
        if not self.is_bridge(least):
            return 0.0
        gap = self.length - least
        spoilt = _SPOILS * gap * BRIDGE_WIDTH * least
        return (_SMALLEST_ISLAND * least) ** 2 + spoilt + _LONG * gap**2

    def core(self, least: float, *, is_thin: bool) -> shapely.Polygon:
        line = shapely.LineString([(end.real, end.imag) for end in (self.start, self.end)])
        width = least * (BRIDGE_WIDTH - 1 if self.is_bridge(least) and not is_thin else _WELD)
        return line.buffer(width / 2, quad_segs=3)


def _links(cores: NDArray[np.object_], least: float) -> list[_Link]:
    """Between neighbouring cores, the shortest first. None crosses another, or a third core."""
    spacing = max(least, shapely.length(cores).sum() / _MOST_LANDINGS)
    edges = shapely.segmentize(shapely.boundary(cores), spacing)
    xy, owners = shapely.get_coordinates(edges, return_index=True)
    corners = Delaunay(xy).simplices
    pairs = np.sort(np.column_stack([corners.ravel(), np.roll(corners, 1, axis=1).ravel()]))
    pairs = np.unique(pairs[owners[pairs[:, 0]] != owners[pairs[:, 1]]], axis=0)
    points = xy[:, 0] + 1j * xy[:, 1]
    pairs = pairs[np.argsort(np.abs(np.diff(points[pairs]))[:, 0], kind="stable")]
    return list(map(_Link, *owners[pairs].T.tolist(), *points[pairs].T.tolist()))


def _tree(links: list[_Link], count: int, root: int) -> list[_Link]:
    """The shortest that join all. Each leads away from the root, and follows the one before it."""
    groups, leaving = DisjointSet(range(count)), defaultdict(list)
    for link in links:
        if groups.merge(link.first, link.second):
            leaving[link.first].append(link)
            leaving[link.second].append(link.reversed())
    tree = list(leaving[root])
    for link in tree:  # which grows meanwhile
        tree += (onward for onward in leaving[link.second] if onward.second != link.first)
    return tree


def _worthwhile(
    tree: list[_Link], areas: list[float], root: int, least: float, *, bridges: bool
) -> list[_Link]:
    worth, pays = list(areas), set()
    for link in reversed(tree):
        gain = worth[link.second] - link.cost(least)
        if gain > 0 and (bridges or not link.is_bridge(least)):
            worth[link.first] += gain
            pays.add(link)
    kept, reached = [], {root}
    for link in tree:
        if link in pays and link.first in reached:
            kept.append(link)
            reached.add(link.second)
    return kept


def _steadying(
    kept: list[_Link], links: list[_Link], areas: list[float], root: int, least: float
) -> list[_Link]:
    """A second bridge, on its far side, for each large island that would hang by one."""
    island_of, worth, held_by = {root: root}, defaultdict[int, float](float), defaultdict(list)
    for link in kept:
        island_of[link.second] = link.second if link.is_bridge(least) else island_of[link.first]
        worth[island_of[link.second]] += areas[link.second]
        if link.is_bridge(least):
            held_by[link.second].append(link.end)
            held_by[island_of[link.first]].append(link.start)
    leaving = defaultdict(list)
    for link in links:
        ends = island_of.get(link.first), island_of.get(link.second)
        if None not in ends and ends[0] != ends[1]:
            leaving[ends[0]].append(link)
            leaving[ends[1]].append(link.reversed())
    added = []
    for island, anchors in held_by.items():
        if island == root or len(anchors) > 1:
            continue
        reach = max(abs(link.start - anchors[0]) for link in leaving[island])
        if reach < _WOBBLY * least:
            continue
        far = (link for link in leaving[island] if abs(link.start - anchors[0]) > _FAR_SIDE * reach)
        brace = next(far)
        if brace.cost(least) < _SECOND_SHARE * worth[island]:
            added.append(brace)
            held_by[island_of[brace.second]].append(brace.end)
    return added


def _not_across(spared: shapely.Geometry, links: list[_Link]) -> list[_Link]:
    if spared.is_empty:
        return links
    ends = np.array([(link.start, link.end) for link in links])
    shapely.prepare(spared)
    crosses = shapely.intersects(spared, shapely.linestrings(ends.real, ends.imag))
    return [link for link, is_across in zip(links, crosses, strict=True) if not is_across]


def joined(
    core: shapely.Geometry,
    least: float,
    counters: NDArray[np.object_],
    spared: shapely.Geometry,
    *,
    bridges: bool,
) -> shapely.Geometry:
    """As one polygon: the frame's core, which is the widest, and all that is joined to it."""
    cores = shapely.get_parts(core)
    if len(cores) == 1:
        return core
    root = int(shapely.bounds(cores)[:, 0].argmin())
    # What each will measure when it has grown back by half the least width.
    grown = shapely.area(cores) + shapely.length(cores) * least / 2 + np.pi * least**2 / 4
    areas, links = grown.tolist(), _not_across(spared, _links(cores, least))
    counter, within = shapely.STRtree(cores).query(counters, "contains")
    needed = set(within[grown[within] > _FILLS_COUNTER * shapely.area(counters[counter])].tolist())
    worth = [math.inf if index in needed else area for index, area in enumerate(areas)]
    kept = _worthwhile(_tree(links, len(cores), root), worth, root, least, bridges=bridges)
    light = {index for index in needed if areas[index] < (_LIGHT * least) ** 2}
    ties = (
        link.core(least, is_thin=link.second in light)
        for link in kept + _steadying(kept, links, areas, root, least)
    )
    return shapely.union_all([cores[root], *(cores[link.second] for link in kept), *ties])
