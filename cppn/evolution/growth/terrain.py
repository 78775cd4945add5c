"""A coarse map of a host and its parts, on which a placing is judged before anything is drawn."""

import cmath
import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit import Chart, Copies, Floats, Points, Site
from cppn.evolution.judging.scoring import smooth, thumbnail
from cppn.model.color import srgb_to_lab
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.twins import mapped, turns_and_mirrors
from cppn.model.view import View, half_size
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.layout import is_cut

Cells = NDArray[np.bool_]

_SIDE = 48
_AROUND = 3.1  # in radii: as far from a figure as its parts may reach
_RAYS = 48
_ANGLES = math.tau * np.arange(_RAYS) / _RAYS
_DABS = 2400  # points, shared among a part's copies, that mark the cells under them
_ENDLESS_DABS = 14_000  # most of which fall off the map
_DISC = np.sqrt(np.arange(_DABS) + 0.5) * np.exp(1j * math.pi * (3 - 5**0.5) * np.arange(_DABS))
_FEATURE_SIDE = 31
_WILDEST = 1e3
_COLORS_TAKEN = 24
_BUSY = 0.2  # where a channel runs from 0 to 1
_LOUD, _CLEARLY_APART = 0.25, 0.3  # in OKLab
_DEPTHS = {"behind": 0, "inside": 2, "before": 3}
_HOST_DEPTH, _DEPTH_STEP = 1, 1000

_WELL_SHOWN, _HIDING_COST = 0.5, 2.5  # of a new part
_BURIED_PART, _BURIED_HOST, _BURYING_COST = 0.3, 0.6, 2.5
_TANGLED, _TANGLING_COST, _ONE_ROOT = 0.05, 4.0, 0.2
_ADRIFT_COST = 1.0  # for not touching a figure
_SPILT, _SPILLING_COST = 0.08, 4.0


def can_be_mapped(genome: Genome) -> bool:
    """A file may be framed or sized so wildly that no part could be placed to match."""
    frame, host = genome.frame, survey(genome)
    places = (frame.x, frame.y, host.centre.real, host.centre.imag)
    is_near = max(map(abs, places)) < _WILDEST
    return is_near and all(1 / _WILDEST < each < _WILDEST for each in (frame.zoom, host.radius))


class Backdrop(NamedTuple):
    labs: Floats
    """Some of its colours, in OKLab."""

    @property
    def loudness(self) -> float:
        """0 for one flat colour, and about 1 for bold marks."""
        return float(np.linalg.norm(self.labs.std(axis=0))) / _LOUD

    def contrasts(self, inks: Floats) -> Floats:
        """For each, how much of the backdrop it stands out from."""
        apart = np.linalg.norm(inks[:, None] - self.labs, axis=2)
        return np.asarray(np.minimum(apart / _CLEARLY_APART, 1).mean(axis=1))


class Silhouette:
    """A `Host` that answers from one survey of its outline, and so many times more quickly."""

    def __init__(self, genome: Genome) -> None:
        self._host = host = survey(genome)
        self.centre, self.radius, self.room = host.centre, host.radius, host.room
        self.has_outline, self.is_tiled = host.has_outline, host.is_tiled
        self.folds, self.is_mirrored = host.folds, host.is_mirrored

    @cached_property
    def rim(self) -> Points:
        return self._host.outline(np.exp(1j * _ANGLES))

    def _reach(self, steps: Points) -> Floats:
        radii = np.abs(self.rim - self.centre)
        return np.asarray(np.interp(np.angle(steps), _ANGLES, radii, period=math.tau))

    @cached_property
    def _chart(self) -> Chart:
        return self._host.chart(self.centre, abs(self.room) * self.radius)

    def chart(self, centre: complex, reach: float) -> Chart:
        """One serves for every part, since only the lie of their copies depends on it."""
        return self._chart

    def contains(self, points: Points) -> Cells:
        if not self.has_outline:
            return np.ones(points.shape, bool)
        return np.asarray(np.abs(points - self.centre) < self._reach(points - self.centre))

    def outline(self, headings: Points) -> Points:
        return np.asarray(self.centre + headings * self._reach(headings))

    def unit(self, place: complex, *, clings: bool) -> float:
        """What one step of a part's place is on the plane."""
        is_measured = clings and self.has_outline and place
        return float(self._reach(np.array([place]))[0]) if is_measured else self.radius

    @cached_property
    def features(self) -> Points:
        """The tops and hollows of its first field, which most styles draw as spots."""
        steps = np.linspace(-1, 1, _FEATURE_SIDE)
        points = self.centre + self.radius * (steps + 1j * steps[:, None])
        fields, figure = self._host.fields(np.asarray(points, complex))
        near = np.lib.stride_tricks.sliding_window_view(fields[0], (5, 5))
        own, highest, lowest = fields[0, 2:-2, 2:-2], near.max(axis=(2, 3)), near.min(axis=(2, 3))
        is_feature = ((own == highest) != (own == lowest)) & (figure[2:-2, 2:-2] > 0)
        return np.asarray(points[2:-2, 2:-2][is_feature])

    def site(self, part: Part) -> Site:
        anchor = self.centre + part.place * self.unit(part.place, clings=part.rule.clings)
        return Site(self, anchor, part.size, cmath.rect(1, math.radians(part.turn - 90)), part.seed)


_silhouette = lru_cache(maxsize=128)(Silhouette)


def silhouette_of(genome: Genome) -> Silhouette:
    return _silhouette(genome.unpainted)


class Footprint:
    """Where a part's copies lie on its host's plane."""

    def __init__(self, host: Silhouette, part: Part) -> None:
        rule, self.part, self.site = part.rule, part, host.site(part)
        with np.errstate(all="ignore"):
            self.copies: Copies = rule.place(self.site, **rule.values(part.parameters))
        self.width = rule.finish(part.parameters)["width"]
        self._twins = np.eye(3)[None]
        if rule.twins == "whole" and abs(self.site.anchor - host.centre) > 0:
            is_mirrored = (host.is_mirrored and not self.site.is_on_mirror) or rule.is_paired
            self._twins = turns_and_mirrors(host.folds, is_mirrored)
        self.count = len(self.copies.up) * len(self._twins)
        self.length = float(np.median(np.abs(self.copies.up))) if self.count else 0.0
        """From the centre of a typical copy to its top."""

    @property
    def is_crowd(self) -> bool:
        return self.count > 1 and not self.part.rule.cuts_figures

    @cached_property
    def points(self) -> Points:
        dabs = _ENDLESS_DABS if self.part.rule.is_endless else _DABS
        each = min(max(dabs // max(self.count, 1), 1), _DABS)
        disc = _DISC[:each] / math.sqrt(each)
        local = disc.real + 1j * self.width * disc.imag
        points = (self.copies.centre[:, None] + self.copies.up[:, None] * local).ravel()
        centre = self.site.host.centre
        return np.asarray(centre + mapped(self._twins, points[:, None] - centre).ravel())


_footprint = lru_cache(maxsize=512)(Footprint)


class Terrain:
    def __init__(self, genome: Genome, *, keeps_frame: bool, is_part: bool = False) -> None:
        """With `keeps_frame`, or with no outline, parts must stay within what is shown now."""
        self.alone, self._genome, self._keeps_frame = genome.alone, genome, keeps_frame
        self._is_part = is_part
        self.host = host = silhouette_of(genome)
        self._view, self._half = genome.frame, half_size(genome.aspect)
        if host.has_outline and not keeps_frame:
            zoom = 1 / (_AROUND * host.radius)
            self._view, self._half = View(host.centre.real, host.centre.imag, zoom), 1 + 1j
        steps = (2 * np.arange(_SIDE) + 1) / _SIDE - 1
        places = steps * self._half.real + 1j * steps[:, None] * self._half.imag
        self._points = self._view.centre + places.ravel() * self._view.axis
        self.cell_area = 4 * self._half.real * self._half.imag / (_SIDE * self._view.zoom) ** 2
        self._body = host.contains(self._points)
        self.footprints = [_footprint(host, part) for part in genome.parts]
        self._depths = np.where(self._body, _HOST_DEPTH * _DEPTH_STEP, -1)
        if genome.is_bare:
            self._depths[:] = -1
        self._owners = np.zeros(_SIDE**2, int)  # 0 is the ground, 1 the host, and the parts follow
        self._owners[self._body & host.has_outline] = 1
        for index, footprint in enumerate(self.footprints):
            if not footprint.part.hidden:
                depth = self._depth(footprint.part, index)
                shown = self._cells(footprint)[0] & (self._depths < depth)
                self._depths[shown], self._owners[shown] = depth, index + 2
        self._areas = np.bincount(self._owners, minlength=len(genome.parts) + 2)

    @cached_property
    def _colors(self) -> Floats:
        # A part's marks, at this framing, are not those that show in the picture.
        shown = smooth(self._genome) if self._is_part else self._genome
        pixels = thumbnail(shown, _SIDE, self._view, self._half.real / self._half.imag)
        return np.asarray(pixels.reshape(-1, 3), float)

    def _backdrop(self, cells: Cells) -> Backdrop:
        colors = self._colors[cells] if cells.any() else self._colors
        return Backdrop(srgb_to_lab(colors[:: 1 + len(colors) // _COLORS_TAKEN]))

    def backdrop(self, footprint: Footprint, index: int) -> Backdrop:
        """What a new part would be seen against."""
        is_under = self._depths < self._depth(footprint.part, index - 0.5)
        return self._backdrop(self._cells(footprint)[0] & is_under)

    def backdrop_at(self, points: Points) -> Backdrop:
        return self._backdrop(self._marked(points)[0])

    @cached_property
    def busyness(self) -> float:
        """How much neighbouring cells differ: 0 for one colour, and about 1 for bold marks."""
        colors = self._colors.reshape(_SIDE, _SIDE, 3)
        return float(np.abs(colors[1:, 1:] - colors[:-1, :-1]).mean()) / _BUSY

    def without(self, index: int) -> "Terrain":
        parts = self._genome.parts
        others = self._genome.but(parts=(*parts[:index], *parts[index + 1 :]))
        return Terrain(others, keeps_frame=self._keeps_frame, is_part=self._is_part)

    @property
    def own_share(self) -> float:
        """Of all that shows of a figure and its parts."""
        return float(self._areas[1] / max(self._areas[1:].sum(), 1))

    def area_of(self, index: int) -> float:
        """How much of one of its parts shows."""
        return float(self._areas[index + 2] * self.cell_area)

    @staticmethod
    def _depth(part: Part, index: float) -> int:
        return round(_DEPTHS[part.lies] * _DEPTH_STEP + 2 * index + 2)

    def _marked(self, points: Points) -> tuple[Cells, float]:
        """The cells under them, and the share of them that is off the map."""
        places = (points - self._view.centre) / self._view.axis
        columns, rows = places.real / self._half.real, places.imag / self._half.imag
        is_on = (np.abs(columns) < 1) & (np.abs(rows) < 1)
        column, row = (((at[is_on] + 1) * _SIDE / 2).astype(int) for at in (columns, rows))
        cells = np.zeros(_SIDE**2, bool)
        cells[(row * _SIDE + column).clip(max=_SIDE**2 - 1)] = True
        return cells, 1 - len(row) / max(len(points), 1)

    def _cells(self, footprint: Footprint) -> tuple[Cells, float]:
        """Likewise. What is endless is meant to leave the map."""
        part, site = footprint.part, footprint.site
        if part.rule.cuts_figures:
            cells, spilt = ((self._points - site.anchor) / site.up).real < 0, 0.0
        elif is_cut(part):
            return np.zeros(_SIDE**2, bool), 0.0  # a veil or a sky is no more than ground
        else:
            cells, spilt = self._marked(footprint.points)
        if part.lies == "inside":
            cells &= self._body
        return cells, 0.0 if part.rule.is_endless else spilt

    def judge(self, footprint: Footprint, index: int) -> tuple[float, float]:
        """For a new part, put in before this one: what is wrong with it, and how much shows."""
        cells, spilt = self._cells(footprint)
        shown = cells & (self._depths < self._depth(footprint.part, index - 0.5))
        covered = np.bincount(self._owners[shown], minlength=len(self._areas))
        buried = covered / np.maximum(self._areas, 1)
        hidden = _WELL_SHOWN - shown.sum() / max(cells.sum(), 1)
        flaws = _HIDING_COST * max(hidden, 0) + _SPILLING_COST * max(spilt - _SPILT, 0)
        flaws += _BURYING_COST * max(buried[1] - _BURIED_HOST, 0)
        flaws += _BURYING_COST * np.maximum(buried[2:] - _BURIED_PART, 0).sum()
        if not self.host.has_outline:
            flaws += _TANGLING_COST * self._tangle(footprint, cells)
        elif not (footprint.part.rule.is_endless or self._owners[cells].any()):
            flaws += _ADRIFT_COST
        return float(flaws), float(shown.sum() * self.cell_area)

    def _tangle(self, new: Footprint, cells: Cells) -> float:
        """On open ground, two crowds of copies blur each other unless they share a heart."""
        if not new.is_crowd:
            return 0.0
        met = np.bincount(self._owners[cells], minlength=len(self._areas))[2:]
        shares = met / np.maximum(np.minimum(self._areas[2:], cells.sum()), 1)
        return sum(
            max(share - _TANGLED, 0) * (_ONE_ROOT if old.part.rule.is_rooted else 0)
            if old.part.place == new.part.place and not old.part.rule.is_endless
            else max(share - _TANGLED, 0)
            for old, share in zip(self.footprints, shares.tolist(), strict=True)
            if old.is_crowd
        )
