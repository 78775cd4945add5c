"""Draws exported curves with other people's renderers."""

import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage

from support import worst_channel


def drawn(path, width):
    if path.suffix == ".svg":
        resvg = pytest.importorskip("resvg_py", exc_type=ImportError)  # Wine 8 cannot load it
        png = resvg.svg_to_bytes(svg_path=str(path), width=width, dpi=96)
        return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA")).astype(int)
    with pypdfium2.PdfDocument(path) as document:
        page = document[0]
        return np.asarray(page.render((width - 0.1) / page.get_width()).to_pil()).astype(int)


def likeness(theirs, ours):
    """Edges aside, and then with them."""
    ours = ours.astype(int)
    is_flat = worst_channel(ndimage.morphological_gradient(ours, (3, 3, 1))) < 8
    apart = worst_channel(np.abs(theirs[: len(ours), :, :3] - ours))
    return (apart <= 8)[is_flat].mean(), (apart <= 80).mean()
