"""Traces each ink on a page, and leaves out what is not part of the drawing."""

import numpy as np
import shapely
from shapely import Polygon

from cppn.sketching.reading import coverage, rules
from cppn.sketching.reading.grids import Field, border, softened
from cppn.sketching.reading.inks import Ink, distances, inks_of
from cppn.sketching.reading.layers import Layer
from cppn.sketching.reading.page import Page
from cppn.sketching.reading.polygons import extent_of, traced

# In pixels: how rough an edge is, and the area of a speck.
_SMOOTH, _JAGGED, _PHOTOGRAPHED, _POSTERISED = 0.35, 0.9, 0.9, 1.5
_SPECK, _GRAIN = 3.0, 10.0
_BLOTCH = 0.0004  # of a photo that is read as blocks

_NOISY_INK = 40.0
_RIM = 0.02  # of the longer side, where a sheet has bindings and fingers
_MARGIN = 0.06  # likewise, where it has holes and a page number
_CLUTTER = 0.3  # of the drawing's extent
_DUST = 0.012


class Marks:
    """A page's inks. They are traced only when asked for, since a photo has no need of it."""

    def __init__(self, page: Page) -> None:
        self.page, self._floor, self._strength = page, 0.0, None
        if page.paper is not None:
            strength = coverage.strength_of(page.planes, page.paper)
            self._strength = softened(strength) if page.is_photographed else strength
            if not page.is_clear:
                rules.remove_rules(self._strength, page)
            self._floor = rules.ink_floor(self._strength, page)
        self.inks, self.is_flat, self._are_lines = inks_of(page, self._strength, self._floor)
        self.ground = Ink(page.paper, True) if page.paper is not None else self._hindmost()

    def _hindmost(self) -> Ink:
        edge = border(np.moveaxis(self.page.planes, 0, -1)).T
        nearest = np.argmin([distances(edge, each.color) for each in self.inks], axis=0)
        return self.inks.pop(int(np.bincount(nearest).argmax()))

    def name_of(self, ink: Ink) -> str:
        """Its own colour. Paper that is darker than an ink on it was not white, however lit."""
        if any(each.color.sum() > self.ground.color.sum() for each in self.inks):
            return ink.name
        return ink._replace(color=np.minimum(ink.color * self.page.balance, 255)).name

    def silhouette(self) -> Field | None:
        """The coverage of all that is not paper."""
        if self._strength is None:
            return None
        return coverage.of_strokes(self._strength, self._floor, np.inf)

    def _coverages(self) -> list[Field]:
        page, colors = self.page, [each.color for each in self.inks]
        are_pens = page.is_photographed and self._are_lines
        if self._strength is not None and len(colors) == 1:
            (ink,) = self.inks
            full = ink.color[3] if page.is_clear else np.linalg.norm(ink.color - self.ground.color)
            most = full if ink.is_solid and not page.is_photographed else np.inf
            return [coverage.of_strokes(self._strength, self._floor, float(most))]
        if are_pens and (strokes := self.silhouette()) is not None:
            return coverage.by_hue(strokes, page.planes, self.ground.color, colors)
        planes, is_rough = page.planes, page.is_photographed or not self.is_flat
        if self._strength is not None and not page.is_clear:
            paper = self.ground.color.astype(np.uint8)[:, None, None]
            planes = np.where(self._strength < self._floor, paper, planes)
        if not is_rough:
            return coverage.unmixed(planes, [self.ground.color, *colors])[1:]
        fields = coverage.unmixed(planes, [self.ground.color, *colors], _NOISY_INK)
        return [softened(each) for each in fields[1:]]

    def _without_clutter(self, layers: list[Layer]) -> list[Layer]:
        page, pieces = self.page, [piece for each in layers for piece in each.pieces]
        if not pieces:
            return layers
        clear = shapely.box(0, 0, *page.size)
        clear = page.sheet.buffer(-_RIM * page.side) if page.sheet else clear
        middle = clear.buffer(-_MARGIN * page.side)
        largest = max(pieces, key=lambda each: each.convex_hull.area)
        extent, near = extent_of(largest), largest.convex_hull.buffer(_RIM * page.side)

        def belongs(piece: Polygon) -> bool:
            if not clear.contains(piece.envelope):
                spread = (piece & clear).convex_hull.area
                return piece is largest or spread > _CLUTTER**2 * largest.convex_hull.area
            least = _DUST if middle.intersects(piece.envelope) else _CLUTTER
            return bool(extent_of(piece) > least * extent or near.intersects(piece))

        return [each._replace(pieces=list(filter(belongs, each.pieces))) for each in layers]

    def layer(self, field: Field, ink: Ink) -> Layer:
        if self.page.is_photographed:
            return Layer(traced(field, _GRAIN), self.name_of(ink), _PHOTOGRAPHED)
        return Layer(
            traced(field, _SPECK),
            self.name_of(ink),
            _JAGGED if coverage.is_jagged(field) else _SMOOTH,
        )

    def layers(self) -> list[Layer]:
        if not self.inks:
            return []
        pairs = zip(self._coverages(), self.inks, strict=True)
        if self.is_flat:
            layers = [self.layer(field, ink) for field, ink in pairs]
        else:
            speck = _BLOTCH * self.page.planes[0].size
            layers = [
                Layer(traced(field, speck), self.name_of(ink), _POSTERISED) for field, ink in pairs
            ]
        if self.page.is_photographed:
            layers = self._without_clutter(layers)
        return [each for each in layers if each.pieces]
