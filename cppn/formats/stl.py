"""Binary STL."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

Triangles = NDArray[np.float32]
"""Three corners each, anticlockwise from outside, of x, y and z in millimetres."""

_HEADER = b"CPPN Studio, in millimetres".ljust(80)
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def size_of(triangles: Triangles) -> int:
    """In bytes."""
    return len(_HEADER) + 4 + _FACET.itemsize * len(triangles)


def write(stream: BinaryIO, triangles: Triangles) -> None:
    first, second, third = np.moveaxis(triangles.astype(float), 1, 0)
    normals = np.cross(second - first, third - first)
    facets = np.zeros(len(triangles), _FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    facets["corners"] = triangles
    stream.write(_HEADER + len(facets).to_bytes(4, "little"))
    stream.write(facets.tobytes())
