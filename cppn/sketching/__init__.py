"""From a drawing or a photo to genomes.

`reading` says what the picture shows, `fitting` builds that from hills, and `variations` dresses
the result in many ways.
"""

from cppn.sketching.reading import read_sketch
from cppn.sketching.sketch import Sketch
from cppn.sketching.variations import from_sketch

__all__ = ["Sketch", "from_sketch", "read_sketch"]
