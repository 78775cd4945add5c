"""The shader export."""

from cppn.files import PathLike, atomic_write
from cppn.formats.glsl import shader
from cppn.model.genome import Genome


def export_shader(
    genome: Genome, path: PathLike, *, seconds: float = 6.0, overwrite: bool = False
) -> None:
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(shader(genome, seconds=seconds).encode())
