"""Curves as another program draws their file."""

import io

import numpy as np
from PIL import Image

from cppn.formats import svg
from cppn.formats.artwork import Artwork
from cppn.rendering import Pixels


def pixels_of(artwork: Artwork, longer_side: int, paper: str | None = None) -> Pixels:
    """RGBA. With no paper, the ground is clear."""
    import resvg_py  # only a preview needs it, so a file is written even where it cannot load

    stream, (*_, width, height) = io.BytesIO(), artwork.page.media
    svg.write(stream, artwork, None)
    png = resvg_py.svg_to_bytes(
        svg_string=stream.getvalue().decode(),
        width=max(round(longer_side * width / max(width, height)), 1),
        background=paper,
        dpi=96,
        skip_system_fonts=True,
    )
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))
