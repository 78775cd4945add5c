"""Whether a size of another shape than the picture's cuts off what was typed or drawn."""

import numpy as np

from cppn.errors import quoted
from cppn.export.printing import Print
from cppn.model.genome import Genome
from cppn.model.twins import mapped
from cppn.model.view import View, half_size
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.shapes import Body

_STEPS_TO_A_CURVE = 3
_SLACK = 1.002


def _is_within(points: np.ndarray, view: View, half: complex) -> bool:
    places = (points - view.centre) / view.axis / _SLACK
    return bool(np.abs(places.real).max() <= half.real and np.abs(places.imag).max() <= half.imag)


def _half_shown(genome: Genome, size: Print) -> complex:
    """Within the trim and the margins."""
    if size.content == "logo" and size.logo.fit:  # it is traced in the picture's own frame
        return half_size(genome.aspect)
    width, height = size.picture(genome).trimmed(genome)
    return half_size(width / height)


def warning_of_cut_outlines(genome: Genome, size: Print, frame: View | None = None) -> str | None:
    """Of those that are whole in the picture's own `frame`, which it had before any crop."""
    if genome.symmetry.pattern or not any(each.outline for each in genome.family):
        return None
    scene, half, cut = scene_of(genome), _half_shown(genome, size), []
    for number, (shape, _, is_clip) in enumerate(scene.sources):
        outline = shape.genome.outline if isinstance(shape, Body) and not is_clip else None
        maps = scene.rows.maps[scene.rows.source == number]
        if not outline or len(maps) != 1:  # copies that are strewn about may well run off the page
            continue
        points = mapped(maps[0], np.concatenate(outline.polygons(_STEPS_TO_A_CURVE)))
        was_whole = _is_within(points, frame or scene.view, half_size(genome.aspect))
        if was_whole and not _is_within(points, scene.view, half):
            words = outline.lettering and " ".join(outline.lettering.text.split())
            cut.append(quoted(words) if words else "some of the drawing")
    return f"{' and '.join(dict.fromkeys(cut))} will be cut off" if cut else None
