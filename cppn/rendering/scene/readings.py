"""What an output asks of each shape: four channels, and how much it hides of what lies behind.

The channels are already multiplied by that cover. A `tag` is a number given with each copy.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from cppn.maths import Phasor, Value, ease, if_less, length, maximum, mix, slope, turn
from cppn.maths.colors import Color
from cppn.model.screens import screens_for
from cppn.rendering import picture
from cppn.rendering.scene.flattening import Scene
from cppn.rendering.scene.material import slip_at
from cppn.rendering.scene.samples import Controls, Inputs, Sample
from cppn.rendering.scene.shapes import Between, Body, Halo, Shape
from cppn.styles.kit import GROUND_INK, Flat, Layer, Surface, inside

POINT = 1e-6
"""As the size of a pixel, this leaves no edge soft."""
_NOTICED = 0.2  # a cover that can be clicked
_SURFACE_STEPS = 2  # the height of a pattern, where each ink of the plain shapes adds one
_BEVEL, _BEVEL_TILT = 3.0, 0.8  # of a plain shape's wall in a normal map. Its width is in pixels


class Channels(NamedTuple):
    first: Value = 0.0
    second: Value = 0.0
    third: Value = 0.0
    alpha: Value = 0.0
    cover: Value = 0.0


Reading = Callable[[Shape, Inputs, Value], Channels]
"""Tapes are remembered by it, so equal ones must hash alike."""


def _color(sample: Sample) -> Channels:
    color = picture.color_of(sample.painting, sample.inks).linear()
    if sample.rim:
        color = color.towards(sample.inks.pick(sample.rim.inks), sample.rim.cover)
    cover = sample.within if is_solid(sample) else maximum(color.alpha, sample.body) * sample.within
    return Channels(*color.scaled(sample.within * (1 - sample.haze))[:4], cover)


def _slipped(here: Sample, there: Sample) -> Channels:
    """Every other ink is taken from a little way off, and leaves bare paper where it belongs."""
    left, laid = (_inked(each, lambda ink: ink % 2 == 1, _soft) for each in (here, there))
    bare = _color(here._replace(painting=Flat([]), rim=None))
    channels = zip(_color(here), bare, _color(there), strict=True)
    return Channels(*(mix(mix(own, ground, left), moved, laid) for own, ground, moved in channels))


def _printed(shape: Shape, sample_at: Callable[[Inputs], Sample], inputs: Inputs) -> Channels:
    if not (isinstance(shape, Body) and shape.slip):
        return _color(sample_at(inputs))
    genome, point = shape.genome, inputs.point
    screens = screens_for(genome.symmetry, point, genome.aspect, scattered=genome.is_scattered)
    off = inputs._replace(point=point + slip_at(screens) * shape.slip)
    return _slipped(sample_at(inputs), sample_at(off))


def light(shape: Shape, inputs: Inputs, _: Value, controls: Controls = Controls()) -> Channels:
    if not isinstance(shape, Between):
        return _printed(shape, lambda at: shape.sample(at, controls), inputs)
    both = shape.samples(inputs, controls)

    def side(number: int, at: Inputs) -> Sample:
        return (both if at is inputs else shape.samples(at, controls))[number]

    sides = enumerate((shape.first, shape.second))
    ours, theirs = (_printed(body, partial(side, number), inputs) for number, body in sides)
    return Channels(*(mix(a, b, shape.share) for a, b in zip(ours, theirs, strict=True)))


def outline(shape: Shape, inputs: Inputs, _: Value, controls: Controls = Controls()) -> Channels:
    """For a shape that cuts others."""
    return Channels(cover=inside(shape.sample(inputs, controls).outline))


def tagged(shape: Shape, inputs: Inputs, tag: Value) -> Channels:
    """The tag of the copy that is on top."""
    cover = inside(light(shape, inputs, tag).cover - _NOTICED)
    return Channels(tag * cover, cover=cover)


def _flat(sample: Sample) -> Flat:
    return sample.painting if isinstance(sample.painting, Flat) else Flat([])


def _laid(
    sample: Sample,
    value_of: Callable[[int], float],
    overprinted: Callable[[Sequence[Layer]], Value],
    edge: Callable[[Value], Value],
) -> Value:
    """Each of the picture's inks stands for a value, and those are laid as the inks are."""
    flat, values = _flat(sample), [value_of(number) for number in sample.numbers]
    values[GROUND_INK] = values[GROUND_INK] * sample.body
    total = values[GROUND_INK]
    layers = [each._replace(cover=edge(each.cover)) for each in flat.layers]
    if flat.translucent:
        total = total * (1 - reduce(maximum, (each.cover for each in layers))) + overprinted(layers)
        layers = []
    if flat.apart:
        total = total * (1 - sum(each.cover for each in layers))
        total, layers = total + sum(each.cover * each.among(values) for each in layers), []
    if sample.rim:
        layers.append(sample.rim._replace(cover=edge(sample.rim.cover)))
    for layer in layers:
        total = mix(total, layer.among(values), layer.cover)
    return total * sample.within


def _hard(cover: Value) -> Value:
    return if_less(0.5, cover, 1.0, 0.0)


def _soft(cover: Value) -> Value:
    return cover


def _inked(sample: Sample, wanted: Callable[[int], bool], edge: Callable[[Value], Value]) -> Value:
    def overprinted(layers: Sequence[Layer]) -> Value:
        covers = (each.cover for each in layers if wanted(sample.numbers[each.inks[0]]))
        return reduce(maximum, covers, 0.0)

    return _laid(sample, lambda number: float(wanted(number)), overprinted, edge)


def _hides(sample: Sample, edge: Callable[[Value], Value]) -> Value:
    return maximum(_inked(sample, bool, edge), sample.body * sample.within)


def coats_of(sample: Sample) -> list[tuple[int, int]]:
    """For each translucent layer: its ink, and how often that has been printed before."""
    flat = _flat(sample)
    inks = [sample.numbers[each.inks[0]] for each in flat.layers if flat.translucent]
    return [(ink, inks[:place].count(ink)) for place, ink in enumerate(inks)]


@dataclass(frozen=True)
class Labels:
    """The number of the ink on top; or where there are `coats`, a bit for each that prints."""

    coats: tuple[tuple[int, int], ...]

    def _label(self, ink: int, coat: int = 0) -> float:
        if not self.coats:
            return float(ink)
        return float(2 ** self.coats.index((ink, coat))) if ink else 0.0

    def __call__(self, shape: Shape, inputs: Inputs, tag: Value) -> Channels:
        sample = shape.sample(inputs._replace(pixel=POINT), Controls())

        def overprinted(layers: Sequence[Layer]) -> Value:
            pairs = zip(layers, coats_of(sample), strict=True)
            return sum(layer.cover * self._label(*coat) for layer, coat in pairs)

        def label(ink: int) -> float:
            return self._label(ink) if not self.coats or (ink, 0) in self.coats else 0.0

        return Channels(_laid(sample, label, overprinted, _hard), cover=_hides(sample, _hard))


def has_marks(shape: Shape) -> bool:
    return isinstance(shape, Body) and shape.genome.style.has_marks and not shape.genome.is_bare


def is_solid(sample: Sample) -> bool:
    """Whether it hides what lies behind it everywhere that it shows."""
    return isinstance(sample.body, float) and sample.body == 1


def is_pierced(sample: Sample) -> bool:
    """Whether it has a ground of its own, on which some marks take the picture's."""
    return is_solid(sample) and GROUND_INK in sample.numbers[1:]


@dataclass(frozen=True)
class UnderMarks:
    """The label; how many copies' marks can show here; and the sum of those copies' tags."""

    labels: Labels
    is_transparent: bool
    """A pierced ground is then left out, since only the marks can say where it is clear."""

    def __call__(self, shape: Shape, inputs: Inputs, tag: Value) -> Channels:
        own = self.labels(shape, inputs, tag)
        if not has_marks(shape):
            return own
        sample = shape.sample(inputs._replace(pixel=POINT), Controls())
        shows = sample.within * (1 - _hard(sample.rim.cover)) if sample.rim else sample.within
        label = own.first * (1 - shows) if self.is_transparent and is_pierced(sample) else own.first
        return own._replace(first=label, second=shows, third=shows * tag)


@dataclass(frozen=True)
class Plate:
    """Its alpha is how much of each pixel this ink covers. For the ground, all the others do."""

    ink: int

    def __call__(self, shape: Shape, inputs: Inputs, tag: Value) -> Channels:
        sample = shape.sample(inputs, Controls())
        alpha = _inked(sample, self.ink.__eq__ if self.ink else bool, _soft)
        return Channels(alpha=alpha, cover=_hides(sample, _soft))


def plain_ink(shape: Shape) -> int | None:
    """The picture's ink that fills it, if it is a plain shape or a halo."""
    if isinstance(shape, Halo):
        return shape.inkset.numbers[shape.ink]
    return shape.inkset.numbers[0] if isinstance(shape, Body) and shape.genome.is_plain else None


def from_the_back(scene: Scene) -> list[Shape]:
    """The distinct shapes that draw anything, each in the place of its hindmost copy."""
    variants, of_rows = scene.variants()
    sources = (variants[number] for number in dict.fromkeys(of_rows[::-1].tolist()))
    shapes = (each.shape for each in sources if not each.is_clip)
    return [each for each in shapes if not (isinstance(each, Body) and each.genome.is_bare)]


def _surface(shape: Shape, inputs: Inputs) -> tuple[Surface, Value]:
    sample = shape.sample(inputs, Controls())
    surface = Surface(Color(0.0, 0.0, 0.0), 0.0, Phasor(0.0, 0.0))
    if isinstance(sample.painting, Surface):
        surface = sample.painting
    elif plain_ink(shape) is not None:
        inwards = slope(sample.outline)
        steepness = length(abs(inwards), POINT)
        wall = 1 - ease(sample.outline / (steepness * _BEVEL * inputs.pixel))
        surface = Surface(Color(0.0, 0.0, 0.0), 1.0, inwards * (-_BEVEL_TILT * wall / steepness))
    return surface, inside(sample.outline)


@dataclass(frozen=True)
class Height:
    """From 0 to 1. The plain shapes of each ink are one level, which nothing else reaches."""

    tiers: tuple[int | None, ...]
    """Those inks from the back, with None in the place of all the patterns."""

    @classmethod
    def of(cls, scene: Scene) -> "Height":
        return cls(tuple(dict.fromkeys(map(plain_ink, from_the_back(scene)))))

    def _range(self, tier: int | None) -> tuple[float, float]:
        if tier not in self.tiers:
            return 0.0, 1.0
        steps = [_SURFACE_STEPS if each is None else 1 for each in self.tiers]
        place = self.tiers.index(tier)
        low, high = sum(steps[:place]), sum(steps[: place + 1])
        if tier is None and low:
            low += 1  # its creases stay clear of the plain shape behind it
        return low / sum(steps), high / sum(steps)

    def __call__(self, shape: Shape, inputs: Inputs, _: Value) -> Channels:
        surface, cover = _surface(shape, inputs)
        return Channels(mix(*self._range(plain_ink(shape)), surface.height) * cover, cover=cover)


def tilt(shape: Shape, inputs: Inputs, facing: Value) -> Channels:
    """The tag is how far the copy is turned, from 0 to 1, and 2 more if it is mirrored."""
    surface, cover = _surface(shape, inputs)
    own = Phasor(surface.tilt.real, surface.tilt.imag * if_less(facing, 1.5, 1.0, -1.0))
    turned = own * turn(facing) * cover
    return Channels(turned.real, turned.imag, cover=cover)
