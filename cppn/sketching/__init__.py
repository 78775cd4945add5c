"""From a drawing or a photo to genomes.

`reading` says what the picture shows. `variations` has that dressed in many ways: one shape by
`figures`, several by `drawings`, and a photo by `photos`, which fits it with hills.
"""

from cppn.sketching.reading import read_sketch
from cppn.sketching.sketch import Sketch
from cppn.sketching.variations import from_sketch

__all__ = ["Sketch", "from_sketch", "read_sketch"]
