"""Writes a picture and its loop as a self-contained shader for Shadertoy or as ISF."""

from pathlib import Path

from cppn.errors import require_range
from cppn.export.glsl import drawing_code
from cppn.export.isf import isf
from cppn.files import PathLike, atomic_write
from cppn.model.genome import Genome
from cppn.model.motion import SECONDS_RANGE
from cppn.motion import Loop
from cppn.rendering.source import literal


def shader(genome: Genome, *, seconds: float | None = None, samples: int = 1) -> str:
    """At iTime = 0 it draws the still picture, and every `seconds` it comes round to it again."""
    loop = Loop(genome)
    seconds = loop.seconds if seconds is None else seconds
    require_range("seconds", seconds, *SECONDS_RANGE)
    code = drawing_code(loop.genome, samples)
    return f"""\
// A picture bred with CPPN Studio.
const float LOOP_SECONDS = {literal(seconds)};
{code}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {{
    fragColor = vec4(picture(fragCoord, iResolution.xy, fract(iTime / LOOP_SECONDS)), 1.0);
}}
"""


def export_shader(
    genome: Genome, path: PathLike, *, seconds: float | None = None, overwrite: bool = False
) -> None:
    """A name that ends in `.fs` or `.isf` gives ISF, and any other Shadertoy's form."""
    text = (isf if Path(path).suffix.lower() in (".fs", ".isf") else shader)(
        genome, seconds=seconds
    )
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(text.encode())
