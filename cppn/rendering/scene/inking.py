"""Which ink lies where in a flat picture. An ink is known by its place in `Genome.ink_stops`."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Phasor, Value, if_less, minimum
from cppn.maths.graph import Graph
from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.rendering.abi import Output
from cppn.rendering.composite import Composite
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.lowering import composite
from cppn.rendering.scene.samples import Controls, Inputs, Sample
from cppn.rendering.scene.shapes import Body, Shape
from cppn.rendering.scene.sheeting import with_sheets_as_inks
from cppn.rendering.scene.tinting import tints_for
from cppn.styles.kit import GROUND_INK, MAIN_INK

_BOLDER = 12  # a bold style's thinnest shapes, against the others' lines
_LEAST_SCALE = 1e-6
_FINEST = 3.0
_FAINTEST_TINT = 0.02


def sample_of(shape: Shape) -> Sample:
    """At no point in particular. It tells what is the same all over the shape."""
    graph = Graph()
    with np.errstate(all="ignore"):
        return shape.sample(Inputs(Phasor(graph.x, graph.y), readings.POINT), Controls())


class Ink(NamedTuple):
    number: int
    """Its place in the palette, from 1, so that all pictures in one palette agree on it."""
    color: str
    role: str
    given_name: str = ""

    @property
    def name(self) -> str:
        """As a spot colour."""
        return self.given_name or f"Ink {self.number} {self.color}"

    @property
    def label(self) -> str:
        """Of its layer. Plotters' programs tell layers apart by the number."""
        return f"{self.number} {self.given_name or self.role} {self.color}"


@dataclass(frozen=True)
class _Plate:
    tints: tuple[tuple[int, float], ...]
    """Inks, and how much each counts."""

    def __call__(self, shape: Shape, inputs: Inputs, tag: Value) -> readings.Channels:
        each = (tint * readings.Plate(ink)(shape, inputs, tag).alpha for ink, tint in self.tints)
        alpha = sum(each, 0.0)
        whole = readings.Plate(GROUND_INK)(shape, inputs, tag)
        return whole._replace(alpha=minimum(alpha, whole.alpha))


@dataclass(frozen=True)
class _Solids:
    labels: readings.Labels
    count: int

    def __call__(self, shape: Shape, inputs: Inputs, tag: Value) -> readings.Channels:
        own, at = self.labels(shape, inputs, tag), inputs._replace(pixel=readings.POINT)
        if not readings.has_marks(shape):
            return own
        shares = (readings.Plate(ink)(shape, at, tag).alpha for ink in range(1, self.count))
        mixed = sum(share * (1 - share) for share in shares)
        return own._replace(second=if_less(_FAINTEST_TINT, mixed, 1.0, 0.0))


def _mixes(shape: Shape) -> bool:
    is_flat = isinstance(shape, Body) and shape.genome.style.flat
    return is_flat and bool(readings.coats_of(sample_of(shape)))


class Inking:
    """All that curves, separations and indexed pictures know of a picture."""

    def __init__(self, genome: Genome, name_for: Callable[[int, str], str] | None = None) -> None:
        """`name_for` takes an ink's number and colour, and gives its name or nothing."""
        scene, palette = scene_of(genome), genome.palette.colors
        colors = [palette[stop] for stop in genome.ink_stops]
        # The label of translucent inks has too few bits for sheets of paper too.
        mixes = any(_mixes(each.shape) for each in scene.sources)
        self.scene, added = with_sheets_as_inks(scene, colors, adds_inks=not mixes)
        self.sheets = range(len(colors), len(colors) + len(added))
        """The inks that are sheets of paper, from the back."""
        self.colors = colors + added
        numbers = [stop + 1 for stop in genome.ink_stops]
        if numbers[MAIN_INK] == numbers[GROUND_INK]:  # the palette is of one colour
            numbers[MAIN_INK] += 1
        numbers += range(len(palette) + 1, len(palette) + 1 + len(added))
        roles = ["Ground", *["Ink"] * (len(colors) - 1), *["Sheet"] * len(added)]
        self.inks = [
            Ink(number, color, role, name_for(number, color) if name_for else "")
            for number, color, role in zip(numbers, self.colors, roles, strict=True)
        ]
        self.spare_number = max(len(palette), *numbers) + 1
        """The first for a layer that is no ink's."""

    def number(self, ink: int) -> int:
        return self.inks[ink].number

    def name(self, ink: int) -> str:
        return self.inks[ink].label

    def by_color(self, inks: Iterable[int]) -> dict[int, list[int]]:
        """For the first of each colour, all of these that have it."""
        groups: dict[str, list[int]] = {}
        for ink in inks:
            groups.setdefault(self.colors[ink], []).append(ink)
        return {min(own): own for own in groups.values()}

    @cached_property
    def tints(self) -> list[dict[int, float]]:
        """For each ink, how much it prints on each plate. Only the palette's colours have one."""
        plates = {self.colors[ink]: ink for ink in self.by_color(range(self.sheets.start))}
        found = {color: {plate: 1.0} for color, plate in plates.items()}
        if others := [color for color in self.colors if color not in plates]:
            for color, row in zip(others, tints_for(others, [*plates]).tolist(), strict=True):
                found[color] = {at: n for at, n in zip(plates.values(), row, strict=True) if n}
        return [found[color] for color in self.colors]

    def plates(self, printed: Iterable[int]) -> dict[int, dict[int, float]]:
        """For each plate that these inks need, how much each of them prints on it."""
        found: dict[int, dict[int, float]] = {}
        for ink in printed:
            for plate, tint in self.tints[ink].items():
                found.setdefault(plate, {})[ink] = tint
        return dict(sorted(found.items()))

    def unmixed(self, inks: Iterable[int]) -> list[int]:
        """Those that have one of the palette's colours. The rest are tints, and get no trap."""
        return [ink for ink in inks if self.colors[ink] in self.colors[: self.sheets.start]]

    @property
    def stacked(self) -> range:
        """The sheets, if they are of one stack. Those of several lie side by side."""
        shapes = (self.scene.sources[each].shape for each in self.scene.rows.source)
        papers = sum(isinstance(each, Body) and each.genome.style.has_sheets for each in shapes)
        return self.sheets if papers == 1 else range(0)

    @property
    def fineness(self) -> float:
        """How many times thinner its parts' lines are than those of a picture with none."""
        rows, finest = self.scene.rows, 1.0
        scales = np.sqrt(np.abs(np.linalg.det(rows.maps))) * max(self.scene.view.zoom, 1)
        for number, (shape, _, _) in enumerate(self.scene.sources):
            own = scales[rows.source == number]
            if isinstance(shape, Body) and shape.finish and len(own):
                style = shape.genome.style  # of marks, only the copy's outline is traced
                thinnest = np.median(own) * (_BOLDER if style.is_bold or style.has_marks else 1)
                finest = max(finest, 1 / max(float(thinnest), _LEAST_SCALE))
        return min(finest, _FINEST)

    @cached_property
    def _coats(self) -> tuple[tuple[int, int], ...]:
        coats = []
        for source in self.scene.variants()[0]:
            coats += readings.coats_of(sample_of(source.shape))
        if coats and len(self.scene) > 1:  # any other ink then prints where no other does
            coats += [(ink, 0) for ink in range(len(self.colors))]
        return tuple(coat for coat in dict.fromkeys(coats) if coat[0])

    @property
    def translucent(self) -> list[int]:
        """If inks mix where they cross, the ink of each coat. Otherwise there are none."""
        return [ink for ink, _ in self._coats]

    @property
    def label_count(self) -> int:
        return 1 << len(self._coats) if self._coats else len(self.colors)

    def inks_with(self, label: int) -> list[int]:
        """Those that print where it lies."""
        crossing = [ink for bit, ink in enumerate(self.translucent) if label >> bit & 1]
        return crossing if self._coats and label else [label]

    def color_with(self, label: int) -> str:
        mixed = hex_to_srgb([self.colors[ink] for ink in self.inks_with(label)]).prod(axis=0)
        return f"#{bytes(np.rint(255 * mixed).astype(np.uint8)).hex()}"

    def darker_than(self, ink: int) -> list[int]:
        """A trap spreads it under these, where that shows least."""
        lightness = srgb_to_lab(hex_to_srgb(self.colors))[:, 0]
        order: list[int] = np.argsort(lightness, kind="stable").tolist()
        return [each for each in order[: order.index(ink)] if self.colors[each] != self.colors[ink]]

    def ink_with(self, label: int) -> int | None:
        """None where inks cross."""
        first, *others = self.inks_with(label)
        return None if others else first

    def under_marks(self, is_transparent: bool, tags: NDArray[np.int_] | int = 0) -> Composite:
        """With no marks in it. See `readings.UnderMarks`."""
        reading = readings.UnderMarks(readings.Labels(self._coats), is_transparent)
        return composite(self.scene, reading, Output.SIGNALS, 3, tags)._replace(hides_marks=True)

    def labels(self) -> Composite:
        """One value: the number of the ink on top, or for translucent inks, a bit for each coat."""
        return composite(self.scene, readings.Labels(self._coats), Output.SIGNALS, 1)

    def solids(self) -> Composite:
        """Two values: the label, and whether it is a mixture of inks there."""
        reading = _Solids(readings.Labels(self._coats), len(self.colors))
        return composite(self.scene, reading, Output.SIGNALS, 2)

    def plate(self, inks: Collection[int]) -> Composite:
        """Its alpha is how much these inks cover; or with the ground among them, all others do."""
        if GROUND_INK in inks:
            inks = set(range(len(self.colors))).difference(inks)
        return self.tinted(dict.fromkeys(inks, 1.0))

    def tinted(self, tints: Mapping[int, float]) -> Composite:
        """Its alpha is each of these inks' tint, where that lies. The ground is not among them."""
        return composite(self.scene, _Plate(tuple(sorted(tints.items()))), Output.LINEAR, 4)
