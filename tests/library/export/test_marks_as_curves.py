"""SVG and PDF of marks, drawn by other renderers and compared with our own pixels."""

import re
import threading
from dataclasses import replace
from functools import cache, reduce
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import cppn
from cppn import View
from cppn.export import Job, Print, export_picture, export_separations
from cppn.maths.primitives import to_linear
from cppn.model.color import hex_to_srgb
from cppn.model.form import Patch
from cppn.model.parts import Area, Part
from cppn.rendering.marks.placement import marks_in
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn.styles import STYLES
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import OPENS, Paint, pieces
from cppn.vectors.marks.crossings import wrongly_hidden
from curves import drawn
from support import covering, plain, worst_channel

MARKED = [name for name, style in STYLES.items() if style.has_marks]
SVG, LABEL = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}label"
PALETTE = cppn.Palette.even(["#1b2a49", "#c0392b", "#2e8b57", "#f2b134", "#f7f0e0"])
SIZE = Print(450, 360, dpi=127)  # whole millimetres, so that its pixels are the page's
BLOT = 120
# The other renderers take their time over each mark, so these have fewer.
COARSE = {
    **{name: {"size": 1} for name in ("brush", "leaves", "mosaic", "pebbles", "scales")},
    **{
        "quads": {"splits": 0},
        "ribbons": {"width": 1},
    },
    "threads": {"density": 0},
}
GAMMA_SLACK = 80  # in levels: we mix a thin line with its ground as light, and others in sRGB


@cache
def picture(style, layout="full", symmetry="none", seed=1, **parameters):
    options = cppn.Options(style=style, layout=layout, symmetry=symmetry, palette=PALETTE)
    genome = cppn.first_generation(1, seed=seed, options=options)[0]
    coarse = COARSE.get(style, {})
    return genome.with_parameters(**coarse | parameters).but(material=0)


def holding(host, motif, arrangement="one", **changes):
    genome = cppn.with_part(host, motif, arrangement, seed=1)
    return genome.but(parts=(replace(genome.parts[0], genome=motif, **changes),))


def extremes(pixels):
    """Of each pixel and its eight neighbours."""
    padded, (height, width, _) = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"), pixels.shape
    near = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    return reduce(np.minimum, near), reduce(np.maximum, near)


def assert_alike(theirs, ours, note):
    """Even areas have the same colour, and neither picture has a detail that the other lacks."""
    (low, high), (our_low, our_high) = extremes(theirs), extremes(ours)
    is_even = worst_channel(np.maximum(high - low, our_high - our_low)) < 3
    apart = worst_channel(np.abs(theirs - ours))
    assert (apart > 8)[is_even].mean() < 0.001, note
    beyond = reduce(np.maximum, [low - ours, ours - high, our_low - theirs, theirs - our_high])
    assert (worst_channel(beyond) > GAMMA_SLACK).mean() < 0.01, note
    blots = ndimage.binary_erosion(apart > BLOT, np.ones((2, 2)))
    assert blots.mean() < 5e-5, note


def on_white(pixels):
    alpha = pixels[..., 3:] / 255 if pixels.shape[2] == 4 else 1.0
    return (pixels[..., :3] * alpha + 255 * (1 - alpha)).astype(np.int16)


def assert_same(folder, genome, size=SIZE):
    raster = size.raster_for(genome)._replace(samples=2)
    ours = on_white(draw(lower(genome.but(material=0), size.transparent), raster))
    for path in (folder / "a.svg", folder / "a.pdf"):
        export_picture(genome, path, size, overwrite=True)
        assert_alike(on_white(drawn(path, raster.width)[: raster.height]), ours, path.name)
    assert cppn.load(folder / "a.svg") == genome


@covering(style=MARKED, transparent=[False, True])
def test_each_style_is_as_we_draw_it(tmp_path, style, transparent):
    genome = plain(style).but(view=View(0.3, -0.2, 8, 25), material=0.5)
    assert_same(tmp_path, genome, replace(SIZE, transparent=transparent))


@pytest.mark.parametrize(
    ("style", "layout", "symmetry", "around"),
    [
        ("leaves", "figure", "mirror", 0),
        ("ribbons", "figure", "none", 1),
        ("scales", "full", "5-fold", 0),
        ("ridges", "full", "3-mirror", 0),
        ("quads", "full", "mirror", 0),
        ("brush", "full", "p6m", 0),
        ("threads", "full", "p3", 0),
        ("ribbons", "full", "half-drop", 0),
        ("pebbles", "figure", "pgg", 0),
    ],
)
def test_figures_and_symmetries(tmp_path, style, layout, symmetry, around):
    genome = picture(style, layout, symmetry, around=around)
    assert_same(tmp_path, genome.but(view=replace(genome.view, x=0.2, y=0.1)))


@covering(style=["ribbons", "pebbles", "mosaic"], repeat=[336.0, 180.0])
def test_a_sheet_of_repeats(tmp_path, style, repeat):
    assert_same(tmp_path, picture(style, symmetry="p2"), replace(SIZE, repeat=repeat))


def with_parts(name):
    flat, marked = picture("inks", "figure", "mirror", 4), picture("pebbles", "figure", seed=4)
    host, leaves = picture("ribbons", seed=2), picture("leaves", "figure", seed=2, around=1)
    patch = Patch(0.2, 0.1, 0.4, 0.3)
    return {
        "flat before": lambda: holding(host, flat, "spiral", parameters=(("copies", 0.0),)),
        "flat behind": lambda: holding(leaves, flat, "ring", lies="behind", size=1.2),
        "mixtures over flat": lambda: holding(picture("mosaic", blend=1), flat, lies="behind"),
        "marks behind": lambda: holding(leaves, marked, "pair", lies="behind"),
        "marks inside": lambda: holding(flat, marked, "coat", lies="inside"),
        "marks on overprint": lambda: holding(picture("overprint"), marked, "ring"),
        "overprint on marks": lambda: holding(host, picture("overprint", "figure"), "ring"),
        "strata": lambda: holding(picture("inks"), picture("ribbons", seed=3), "strata"),
        "a veil": lambda: holding(picture("quads"), picture("leaves", seed=3)),
        "rims and turned inks": lambda: holding(
            host, picture("quads", "figure"), "ring", parameters=(("rim", 0.6), ("variety", 1.0))
        ),
        "a pattern in a part": lambda: holding(flat, picture("ribbons", symmetry="p4"), "ring"),
        "a part in a pattern": lambda: (
            picture("ribbons", symmetry="p1")
            .but(parts=(Part(marked, x=0.9, y=0.8, size=0.6),))
            .but(view=View(0.5, 0.4))
        ),
        "a kept area": lambda: host.but(areas=(Area(picture("scales"), patch, held=True),)),
        "a changed area": lambda: host.but(areas=(Area(picture("ribbons"), patch, is_inset=True),)),
        "another ground": lambda: holding(host, picture("leaves", "figure", ground=1), "pair"),
    }[name]()


PARTS = [
    *("flat before", "flat behind", "mixtures over flat", "marks behind", "marks inside"),
    *("marks on overprint", "overprint on marks", "strata", "a veil", "rims and turned inks"),
    *("a pattern in a part", "a part in a pattern", "a kept area", "a changed area"),
    "another ground",
]


@covering(name=PARTS, transparent=[False, True])
def test_pictures_with_parts(tmp_path, name, transparent):
    assert_same(tmp_path, with_parts(name), replace(SIZE, transparent=transparent))


@pytest.mark.parametrize("repeat", [336.0, 300.0])
def test_a_sheet_of_repeats_with_parts(tmp_path, repeat):
    assert_same(tmp_path, with_parts("a part in a pattern"), replace(SIZE, repeat=repeat))


def plates(folder, genome, size, suffix):
    export_separations(genome, folder, size, suffix=suffix)
    read = (
        (lambda path: np.asarray(Image.open(path).convert("RGB"), np.int16))
        if suffix == ".png"
        else (lambda path: on_white(drawn(path, size.width)[: size.height]))
    )
    return {path.stem: read(path) for path in folder.iterdir()}


@covering(name=["brush", "leaves", "mosaic", "marks behind", "strata"], transparent=[False, True])
def test_separations_have_the_same_tints_and_knock_outs(tmp_path, name, transparent):
    genome = with_parts(name) if name in PARTS else picture(name).but(view=View(zoom=6))
    size = replace(SIZE, transparent=transparent)
    ours = plates(tmp_path / "png", genome, size, ".png")
    for suffix in (".svg", ".pdf"):
        theirs = plates(tmp_path / suffix[1:], genome, size, suffix)
        assert set(ours) <= set(theirs)
        for ink, plate in theirs.items():
            wanted = ours.get(ink, np.full_like(plate, 255))
            assert_alike(plate, wanted, (ink, suffix))


@pytest.mark.parametrize("name", [*MARKED, "marks behind", "rims and turned inks"])
def test_bitmap_plates_and_indexed_pixels_make_up_the_picture(tmp_path, name):
    genome = with_parts(name) if name in PARTS else plain(name).but(view=View(zoom=4), material=0)
    size, ours = Print(400, 400, samples=1), cppn.render(genome, 400, 400)
    covers = {k: 1 - v / 255 for k, v in plates(tmp_path / "inks", genome, size, ".png").items()}
    assert np.abs(sum(covers.values()) - 1).max() < 0.02
    inks = {name: hex_to_srgb([f"#{name[-6:]}"])[0] for name in covers}
    light = sum(cover * to_linear(inks[name]) for name, cover in covers.items())
    assert np.abs(light - to_linear(ours / 255)).max() < 0.02
    export_picture(genome, tmp_path / "a.png", replace(size, content="indexed"))
    indexed = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
    for name, cover in covers.items():
        is_right = (indexed == np.rint(255 * inks[name])).all(axis=2)[cover[..., 0] > 0.97]
        assert (~is_right).sum() <= 0.02 * len(is_right) + 2, name


def test_a_mark_that_crosses_one_of_a_higher_ink_stays_in_front():
    spine, across = np.array([[-1, 0, 1], [-1j, 0, 1j], [2 - 1j, 2, 2 + 1j]]), [[1j], [1], [1]]
    marks = pieces(spine, 0.6 * np.tile(across, 3), Paint(1), 0.0)
    assert wrongly_hidden(marks, np.array([0, 1, 2])).tolist() == [True, False, False]
    assert not wrongly_hidden(marks, np.array([1, 0, 2])).any()


def layers_of(path):
    return {g.get(LABEL): g for g in ElementTree.parse(path).getroot() if g.get(LABEL)}


def test_marks_that_never_overlap_have_a_layer_for_each_ink_and_a_ring_for_each_stroke(tmp_path):
    genome = picture("ribbons").but(view=View())
    export_picture(genome, tmp_path / "a.svg", Print(500, 500))
    layers = layers_of(tmp_path / "a.svg")
    assert len(list(layers.pop("6 Marks", ElementTree.Element("g")).iter())) < 100
    _, *inks = layers.items()
    assert len(inks) >= 3
    for name, layer in inks:
        assert {path.get("fill") for path in layer.iter(f"{SVG}path")} == {name.split()[-1]}
        assert name.split()[-1] in PALETTE.colors
    marks = marks_in(lower(genome).markings[0], Box(-1, -1, 1, 1))
    strokes = np.count_nonzero(marks.ends & OPENS)
    rings = (tmp_path / "a.svg").read_text().count("M")
    assert 0.8 * strokes < rings < min(1.5 * strokes, 0.6 * marks.size)


def test_dots_are_circles_in_exact_inks_and_are_placed_finely(tmp_path):
    genome = picture("stipple").but(view=View())
    export_picture(genome, tmp_path / "a.svg", Print(500, 500))
    layer = layers_of(tmp_path / "a.svg")["6 Marks"]
    circles = list(layer.iter(f"{SVG}circle"))
    assert {each.get("fill") for each in circles} <= set(PALETTE.colors)
    assert len(circles) > 5000 and not list(layer.iter(f"{SVG}path"))
    placed = layer.find(f"{SVG}g/{SVG}g[@transform]")
    step = float(re.search(r"matrix\((\S+)", placed.get("transform"))[1])
    width = float(ElementTree.parse(tmp_path / "a.svg").getroot().get("viewBox").split()[2])
    assert 1000 * step / width < 0.025  # in mm, on a metre


@pytest.mark.parametrize("name", ["ridges", "brush"])
def test_no_hairline_opens_where_marks_meet_each_other_or_a_part(tmp_path, name):
    if name == "ridges":
        genome = plain(name).with_parameters(filled=1, blend=1).but(view=View(zoom=5.4))
    else:
        genome = holding(picture(name), picture("blocks", "figure"), "ring").but(
            view=View(zoom=3.6)
        )
    genome = genome.but(material=0)
    export_picture(genome, tmp_path / "a.svg", Print(500, 500, transparent=True))
    solid = cppn.render(genome, 500, 500, 2, alpha=True)[..., 3] >= 254
    inked = ndimage.binary_erosion(solid, iterations=3)
    assert inked.mean() > 0.3
    assert (drawn(tmp_path / "a.svg", 500)[..., 3][inked] < 235).mean() < 1e-3


def test_repeats_share_their_marks_and_too_many_are_refused(tmp_path):
    genome = picture("stipple", symmetry="p1")
    for name, repeat in (("one.svg", 600.0), ("nine.svg", 200.0)):
        export_picture(genome, tmp_path / name, Print(600, 600, repeat=repeat))
    assert (tmp_path / "nine.svg").stat().st_size < 1.1 * (tmp_path / "one.svg").stat().st_size
    with pytest.raises(cppn.OptionError, match="at most 1,000,000 marks"):
        export_picture(genome, tmp_path / "a.pdf", Print(600, 600, repeat=30.0))
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("name", ["a.svg", "a.pdf"])
@pytest.mark.parametrize("done", [0.0, 1.0])
def test_a_cancelled_export_leaves_nothing(tmp_path, name, done):
    cancel = threading.Event()
    job = Job(progress=lambda share: share >= done and cancel.set(), cancel=cancel)
    with pytest.raises(cppn.Cancelled):
        export_picture(plain("brush"), tmp_path / name, job=job)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("view", [View(zoom=1e5), View(zoom=0.02), View(x=1e6)])
def test_a_view_far_in_or_far_out(tmp_path, view):
    for style in ("quads", "pebbles"):
        genome = picture(style, "figure", around=0).but(view=view)
        assert_same(tmp_path, genome, Print(200, 100, dpi=127))
