"""Users' files: where they go, what they are called, and reading and writing them without harm."""

from cppn.files.names import PathLike, data_folder, distinct_paths, file_stem, unused_path
from cppn.files.opening import reading
from cppn.files.writing import atomic_write, make_folder, refuse_existing, staged

__all__ = [
    "PathLike",
    "atomic_write",
    "data_folder",
    "distinct_paths",
    "file_stem",
    "make_folder",
    "reading",
    "refuse_existing",
    "staged",
    "unused_path",
]
