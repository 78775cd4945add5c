"""Takes the shadows from cut paper, so that each sheet is one more flat ink of the picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cppn.maths import Phasor
from cppn.maths.colors import Color
from cppn.model.color import hex_to_srgb, lab_to_hex, srgb_to_lab
from cppn.rendering.picture import subject_of
from cppn.rendering.scene.flattening import Scene
from cppn.rendering.scene.samples import Controls, Inputs, Sample
from cppn.rendering.scene.shapes import Body, FormAt, Shape
from cppn.styles.kit import GROUND_INK, Flat, Layer, Surface
from cppn.styles.paper import SHEETS, place_of

_MOST_INKS = 256  # that an indexed picture holds


class _Sheet(NamedTuple):
    place: float
    color: str


@dataclass(frozen=True, kw_only=True)
class _Unlit(Body):
    numbers: tuple[int, ...]
    """The picture's ink for each of its sheets, from the back."""

    def sample(self, inputs: Inputs, controls: Controls, form: FormAt | None = None) -> Sample:
        lit = super().sample(inputs, controls, form)
        assert isinstance(lit.painting, Surface)
        count, first = len(self.numbers), len(lit.numbers)
        # Outside a figure the height is 0, and each sheet adds one step to that.
        level = lit.painting.height * count + 0.5
        srgb = hex_to_srgb([sheet.color for sheet in _sheets_of(self)]).tolist()
        colors = [Color(red, green, blue, encoded=True).linear() for red, green, blue in srgb]
        return lit._replace(
            painting=Flat([Layer(1.0, [GROUND_INK, *range(first, first + count)], level)]),
            inks=replace(lit.inks, colors=[*lit.inks.colors, *colors]),
            numbers=lit.numbers + self.numbers,
        )


def _sheets_of(body: Body) -> list[_Sheet]:
    genome, inks = body.genome, body.inkset.inks(Controls(), 1.0)
    count = SHEETS.value(dict(genome.parameters)[SHEETS.name])
    places = place_of(np.arange(count), count)
    lab = subject_of(genome, Phasor(0.0, 0.0), 0.0, inks=inks).lab_at(places)
    return list(map(_Sheet, places.round(6).tolist(), lab_to_hex(np.column_stack(lab))))


def _papers(scene: Scene) -> dict[Body, list[_Sheet]]:
    return {
        shape: _sheets_of(shape)
        for shape, _, is_clip in scene.sources
        if isinstance(shape, Body) and shape.genome.style.has_sheets and not is_clip
    }


def with_sheets_as_inks(
    scene: Scene, colors: Sequence[str], *, adds_inks: bool = True
) -> tuple[Scene, list[str]]:
    """The scene, and the colours of the inks that follow `colors`, from the hindmost sheet.

    Where none may be added, or too many would be, the nearest given ink stands in for each.
    """
    papers = _papers(scene)
    if not papers:
        return scene, []
    sheets = sorted({sheet for own in papers.values() for sheet in own})
    adds_inks = adds_inks and len(colors) + len(sheets) <= _MOST_INKS
    if adds_inks:
        numbers = list(range(len(colors), len(colors) + len(sheets)))
    else:
        wanted, given = (srgb_to_lab(hex_to_srgb(c)) for c in ([s.color for s in sheets], colors))
        numbers = np.linalg.norm(wanted[:, None] - given, axis=2).argmin(axis=1).tolist()
    number_of = dict(zip(sheets, numbers, strict=True))
    unlit: dict[Shape, Shape] = {
        body: _Unlit(**vars(body), numbers=tuple(number_of[sheet] for sheet in own))
        for body, own in papers.items()
    }
    sources = [each._replace(shape=unlit.get(each.shape, each.shape)) for each in scene.sources]
    added = [sheet.color for sheet in sheets] if adds_inks else []
    return replace(scene, sources=sources), added
