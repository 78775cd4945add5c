"""What a picture would show if some of its inks were not printed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Value, if_less, maximum
from cppn.model.genome import Genome
from cppn.rendering.abi import Output
from cppn.rendering.composite import Composite
from cppn.rendering.scene import readings
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import composite
from cppn.rendering.scene.samples import Controls, Inputs
from cppn.rendering.scene.shapes import Shape
from cppn.styles.kit import GROUND_INK, Flat, inside


@dataclass(frozen=True)
class _Beneath:
    """The number of the foremost ink that is not lifted."""

    lifted: frozenset[int]

    def __call__(self, shape: Shape, inputs: Inputs, _: Value) -> readings.Channels:
        sample = shape.sample(inputs._replace(pixel=readings.POINT), Controls())
        assert isinstance(sample.painting, Flat)
        numbers = [float(each) for each in sample.numbers]
        stays = [float(each not in self.lifted) for each in sample.numbers]
        cover = sample.body * stays[GROUND_INK]
        label = numbers[GROUND_INK] * cover
        for layer in (*sample.painting.layers, *([sample.rim] if sample.rim else [])):
            is_laid = inside(layer.cover - 0.5)
            is_kept = is_laid * layer.among(stays)
            label = if_less(0.5, is_kept, layer.among(numbers), label)
            # Bare ground under a lifted ink hides nothing.
            cover = maximum(is_kept, cover * if_less(0.5, label, 1.0, 1 - is_laid))
        return readings.Channels(label * sample.within, cover=cover * sample.within)


class Peeled(Inking):
    """Of opaque inks. A tracer takes its marks for shapes like any other."""

    def __init__(self, genome: Genome, lifted: frozenset[int]) -> None:
        super().__init__(genome)
        self._reading = _Beneath(lifted)

    def under_marks(self, is_transparent: bool, tags: NDArray[np.int_] | int = 0) -> Composite:
        return composite(self.scene, self._reading, Output.SIGNALS, 3)
