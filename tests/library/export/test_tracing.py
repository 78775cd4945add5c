"""Curves are as fine as they need be, whole across repeats, and in a layer for each ink."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import vpype
from scipy import ndimage

import cppn
from cppn import View
from cppn.export import Job, Print, curves, export_picture, proofs
from cppn.rendering.renderer import draw
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import lower
from curves import drawn, likeness
from support import plain

LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
PALETTE = cppn.Palette.even(["#1b2a49", "#c0392b", "#2e8b57", "#f2b134", "#f7f0e0"])


def picture(style="inks", seed=3, **options):
    options = cppn.Options(style=style, palette=PALETTE, **{"layout": "full", **options})
    return cppn.first_generation(1, seed=seed, options=options)[0].but(material=0)


def rulings(zoom):
    """Straight, slanting lines from edge to edge."""
    level = cppn.Node("a", "identity", {"x": 1.0, "y": 0.83})
    genome = cppn.Genome((level,), ("a", "a", "a"), mode="lines", view=View(zoom=zoom))
    return cppn.with_palette(genome, PALETTE).with_parameters(line_width=0, lines=0, patches=0)


def test_lines_thinner_than_the_usual_grid_are_traced_whole():
    genome, size = rulings(0.25), Print(millimetres=(700, 700))
    (rings,) = curves.artwork_of(genome, size, Job()).layers[-1].coats
    side = max(ring.real.max() for ring in rings)
    assert side > 1600 and len(rings) > 5
    for ring in rings:
        is_on_edge = (ring.real % side == 0) | (ring.imag % side == 0)
        assert is_on_edge[::3].sum() >= 4


def test_only_lines_too_thin_for_any_press_bring_a_warning():
    genome = rulings(0.05)
    assert not proofs.warning_of_fine_lines(genome, Print(millimetres=(700, 700)))
    assert "thinner than 0.025 mm" in proofs.warning_of_fine_lines(
        genome, Print(millimetres=(50, 50))
    )


@pytest.mark.parametrize("millimetres", [(330, 170)])
def test_repeats_make_whole_shapes_that_stop_at_the_edge(tmp_path, millimetres):
    genome = picture(symmetry="half-drop")
    size = Print(dpi=50.8, millimetres=millimetres, repeat=200, transparent=True)
    artwork = curves.artwork_of(genome, size, Job())
    with (tmp_path / "a.svg").open("wb") as stream:
        curves.write(stream, artwork, "SVG", None, None)
    raster = size.raster_for(genome)._replace(samples=2)
    ours, theirs = (
        draw(lower(genome, True), raster),
        drawn(tmp_path / "a.svg", raster.width)[: raster.height],
    )
    assert likeness(theirs, ours[..., :3])[0] > 0.999
    inked = ndimage.binary_erosion(ours[..., 3] == 255, iterations=2)
    assert (theirs[..., 3][inked] < 230).mean() < 1e-4
    points = np.concatenate([ring for layer in artwork.layers for ring in layer.coats[0]])
    assert (points.real.min(), points.imag.min()) == (0, 0)
    assert (points.real.max(), points.imag.max()) == artwork.cells
    # No edge runs along a join, so each piece of an ink is one ring, and each hole one more.
    top = artwork.layers[-1]
    inked = (np.abs(ours[..., :3] - np.array(list(bytes.fromhex(top.color[1:])))) < 40).all(axis=2)
    seen = sum(ndimage.label(each)[1] for each in (inked, np.pad(~inked, 1, constant_values=True)))
    assert len(top.coats) == 1 and len(top.coats[0]) <= 1.2 * seen


LAYERED = {
    "a dark ground": lambda: picture().with_parameters(ground=0.5),
    "overprint": lambda: picture("overprint").with_parameters(mixing=1),
    "marks and parts": lambda: cppn.with_part(
        picture("ribbons").but(view=View(zoom=8)), picture(layout="figure"), "ring", seed=1
    ),
}


@pytest.mark.parametrize("name", LAYERED)
def test_a_plotters_program_finds_a_layer_for_each_ink(tmp_path, name):
    export_picture(LAYERED[name](), path := tmp_path / "a.svg", Print(301, 200))
    root = ElementTree.parse(path).getroot()
    labels = [each.get(LABEL) for each in root if each.get(LABEL)]
    numbers = [int(label.split()[0]) for label in labels]
    assert len(numbers) >= 3
    assert sorted(vpype.read_multilayer_svg(str(path), 20).layers) == sorted(numbers)
    for number, label in zip(numbers, labels, strict=True):
        assert label.split()[-1] == [*PALETTE.colors, "Marks"][number - 1]
    *_, width, height = map(float, root.get("viewBox").split())
    assert root.get("preserveAspectRatio") is None and width / height == pytest.approx(301 / 200)


def test_pictures_in_one_palette_number_their_inks_alike():
    options = cppn.Options(palette=PALETTE, medium="print")
    first = cppn.first_generation(8, seed=1, options=options)
    picks = first + cppn.breed(first[:2], 6, seed=1, options=replace(options, strength=1))
    assert len({each.ink_stops for each in picks}) > 2
    inks = {ink[:2] for each in picks for ink in Inking(each).inks if ink.role != "Sheet"}
    assert inks == set(enumerate(PALETTE.colors, 1))


def test_a_palette_of_one_colour_still_has_distinct_numbers():
    genome = cppn.with_palette(plain("inks"), cppn.Palette.even(["#102030", "#102030"]))
    assert [each.number for each in Inking(genome).inks] == [1, 2]
