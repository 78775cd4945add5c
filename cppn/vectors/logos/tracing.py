"""A picture's inks as the shapes of a logo, in millimetres of the picture's frame."""

from collections.abc import Callable, Iterable

import numpy as np
import shapely

from cppn.errors import OptionError
from cppn.maths.polygons import Geometry, only_areas
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.styles.kit import MAIN_INK
from cppn.vectors.areas import MarksAndAll, coats_in, looks_over, shown_area
from cppn.vectors.logos.cleaning import Cleaner, grown, thin_share
from cppn.vectors.logos.fitting import Ring, fitted
from cppn.vectors.logos.peeling import Peeled
from cppn.vectors.logos.sparing import drawn_areas, spares
from cppn.vectors.logos.stacking import Stack, in_one_ink
from cppn.vectors.outlines import Tracer
from cppn.vectors.survey import Survey

# As shares of the mark's longer side.
_USUAL_LEAST = (0.01, 0.005, 0.0025)
_FINEST_LEAST = 0.0005  # to spare an outline
_TOLERANCE = 0.002

_MOST_LOST = 0.06  # of the inked area, to a least width that nobody chose
_TOLERANCES_TO_LEAST = 5
_HAIR, _NOISE = 0.8, 0.45  # in cells of the survey


class Mark:
    """All that shows of a picture but its ground."""

    def __init__(self, genome: Genome, survey: Survey, page: tuple[float, float]) -> None:
        self._genome, self._survey, self._page = genome, survey, page
        self.inking = MarksAndAll(genome)
        self._tracer, self._cell = Tracer(self.inking, survey, False), page[0] / survey.width
        self._alike = self.inking.by_color(range(MAIN_INK, len(self.inking.colors)))
        labels = coats_in(self.inking) if self.inking.translucent else self._alike.items()
        coats = ((ink, shown_area(self._tracer, own, page)) for ink, own in labels)
        self._coats = [(ink, area) for ink, area in coats if not area.is_empty]
        self._areas = dict(self._coats)
        """If the inks are opaque, each colour has one coat."""
        if not self._coats:
            raise OptionError("this picture is all ground, so it has no mark to make a logo of")
        left, top, right, bottom = shapely.total_bounds([area for _, area in self._coats]).tolist()
        self.sides: tuple[float, float] = right - left, bottom - top

    def usual_least(self) -> float:
        """The widest that leaves the picture what it is. Fine lines and outlines need less."""
        areas = [area for _, area in self._coats]
        for share in _USUAL_LEAST:
            least = share * max(self.sides)
            lost = sum(thin_share(each, least) * each.area for each in areas)
            if lost < _MOST_LOST * sum(each.area for each in areas):
                break
        plane = self._survey.from_page(self.inking.scene.view)
        for area in drawn_areas(self.inking.scene, self._cell / np.hypot(*plane[:2, 0])):
            while least / 2 > _FINEST_LEAST * max(self.sides) and not spares(
                self._cleaner(least), area
            ):
                least /= 2
        return least

    def _by_size(self) -> list[int]:
        return sorted(self._areas, key=lambda ink: -self._areas[ink].area)

    def _as_painted(self) -> list[int]:
        """From the lowest: the largest of those that lie least on the rest."""
        looks, firsts = looks_over(self._survey), np.arange(len(self.inking.colors))
        for first, alike in self._alike.items():
            firsts[alike] = first

        def labels_without(*inks: int) -> Pixels:
            tape = self._peeled(inks).under_marks(False)
            return np.asarray(firsts[self._survey.at(tape, looks)[0].round().astype(int)])

        on_top, left = labels_without(), self._by_size()
        beneath, order = {ink: labels_without(ink)[on_top == ink] for ink in left}, []
        while left:
            order.append(min(left, key=lambda ink: np.isin(beneath[ink], left).sum()))
            left.remove(order[-1])
        return order

    def _cleaner(self, least: float) -> Cleaner:
        return Cleaner(least, _HAIR * self._cell, self._survey.cancel)

    def _peeled(self, lifted: Iterable[int]) -> Peeled:
        return Peeled(self._genome, frozenset(each for ink in lifted for each in self._alike[ink]))

    def _beneath(self, lifted: Iterable[int]) -> Tracer:
        return Tracer(self._peeled(lifted), self._survey, False)

    def _faces(self, order: list[int], least: float) -> list[Geometry]:
        """What shows of each ink. A splinter that lay on another ink leaves that bare."""
        cleaner, areas = self._cleaner(least), dict(self._areas)
        for place, ink in reversed(list(enumerate(order))):
            if not place or (splinters := cleaner.splinters(areas[ink])).is_empty:
                continue
            tracer, splinters = self._beneath(order[place:]), grown(splinters, cleaner.hair)
            for lower in order[:place]:
                bared = only_areas(shown_area(tracer, self._alike[lower], self._page) & splinters)
                if not cleaner.trimmed(bared).is_empty:
                    areas[lower] = cleaner.sealed([areas[lower], bared])
                    areas[ink] = cleaner.trimmed(areas[ink] - bared)
        return cleaner.faces([areas[ink] for ink in order])

    def _stack(
        self, faces: dict[int, Geometry], order: list[int], least: float, longest: float = np.inf
    ) -> Stack:
        """It is left unfinished once it is longer than that."""
        stack = Stack(order[-1], faces[order[-1]], self._cleaner(least))
        for ink in order[-2::-1]:
            if stack.length > longest:
                break
            beneath = shown_area(self._beneath(stack.shapes), self._alike[ink], self._page)
            stack.lay_under(ink, faces[ink], beneath)
        return stack

    def _whole_shapes(self, least: float, progress: Callable[[float], None]) -> dict[int, Geometry]:
        """An ink that draws stripes may also be the widest band, and is then better at the back."""
        painted, by_size = self._as_painted(), self._by_size()
        faces = dict(zip(painted, self._faces(painted, least), strict=True))
        progress(0.4)
        stack = self._stack(faces, painted, least)
        progress(0.7)
        if stack.repeats_top and by_size != painted:
            other = self._stack(faces, by_size, least, stack.length)
            stack = min(stack, other, key=lambda each: each.length)
        return dict(reversed(stack.shapes.items()))

    def _fitted(self, shapes: list[Geometry], least: float) -> list[list[Ring]]:
        wanted = min(_TOLERANCE * max(self.sides), least / _TOLERANCES_TO_LEAST)
        return fitted(shapes, max(wanted, _NOISE * self._cell), self._survey.cancel)

    def in_color(
        self, least: float, progress: Callable[[float], None]
    ) -> list[tuple[int, list[Ring]]]:
        """The ink and the rings of each coat, from the lowest."""
        if self.inking.translucent:  # nothing is hidden
            coats = [(ink, self._cleaner(least).silhouette(area)) for ink, area in self._coats]
        else:
            coats = list(self._whole_shapes(least, progress).items())
        rings = self._fitted([shape for _, shape in coats], least)
        return [(ink, own) for (ink, _), own in zip(coats, rings, strict=True)]

    def in_one_color(self, least: float) -> list[Ring]:
        cleaner = self._cleaner(least)
        if self.inking.translucent:  # each mixture is a colour
            labels = np.flatnonzero(self._tracer.seen).tolist()
            areas = [shown_area(self._tracer, [each], self._page) for each in labels if each]
            faces = cleaner.faces(sorted(areas, key=lambda area: -area.area))
        else:
            faces = self._faces(self._as_painted(), least)
        return self._fitted([in_one_ink(faces, cleaner)], least)[0]
