import re
import threading
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import cppn
from cppn import Options
from cppn.evolution.styling import OFFERED
from cppn.export import Job, Print, export_picture, export_separations
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn.vectors.curves import fit_curves
from curves import drawn, likeness
from support import covering, odd_genomes

FLAT = [style.name for style in OFFERED if style.flat]
TRACED = [style.name for style in OFFERED if style.flat and not style.has_marks]
LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


@cache
def one(style, seed=3, **options):
    return cppn.first_generation(1, seed=seed, options=Options(style=style, **options))[0]


@covering(style=TRACED, layout=["full", "figure"])
def test_other_renderers_draw_our_picture(tmp_path, style, layout):
    genome = replace(one(style, layout=layout), view=cppn.View(0.1, 0, 1.2, 15))
    ours = cppn.render(genome, 600, 400, 3)
    for path in (tmp_path / "a.svg", tmp_path / "a.pdf"):
        export_picture(genome, path, Print(600, 400))
        flats, edges = likeness(drawn(path, 600), ours)
        assert flats > 0.995 and edges > 0.97
    assert (
        cppn.load(tmp_path / "a.svg") == genome
        and b"<image" not in (tmp_path / "a.svg").read_bytes()
    )


@pytest.mark.parametrize("style", ["inks", "blocks", "glass"])
def test_no_hairline_opens_between_inks(tmp_path, style):
    genome = one(style, layout="figure")
    export_picture(genome, tmp_path / "a.svg", Print(1200, transparent=True))
    inked = ndimage.binary_erosion(
        cppn.render(genome, 1200, 1200, 3, alpha=True)[..., 3] == 255, iterations=3
    )
    alpha = drawn(tmp_path / "a.svg", 1200)[..., 3]
    assert alpha[0, 0] == 0 and (alpha[inked] < 240).mean() < 1e-4


def test_each_ink_is_a_named_layer_on_a_page_of_real_size(tmp_path):
    palette = cppn.Palette.even(["#0b1d3a", "#e8dcc4", "#d1495b"])
    genome, a4 = one("inks", palette=palette, layout="full"), Print(2480, 3508, dpi=300)
    for name in ("a.svg", "a.pdf"):
        export_picture(genome, tmp_path / name, a4)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    names = [group.get(LABEL) for group in root if group.get(LABEL)]
    assert sorted(name.split()[-1] for name in names) == sorted(palette.colors)
    assert (root.get("width"), root.get("height")) == ("210mm", "297mm")
    assert sorted(
        re.findall(r"/OCG /Name \((.*?)\)", (tmp_path / "a.pdf").read_text("latin-1"))
    ) == sorted(names)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        assert document[0].get_size() == pytest.approx((595.3, 841.9), abs=0.1)


@pytest.mark.parametrize("repeat", [450.0, 128.0])
def test_a_sheet_of_repeats(tmp_path, repeat):
    genome, size = one("inks", symmetry="p4", layout="full"), Print(800, 500, repeat=repeat)
    export_picture(genome, tmp_path / "a.svg", size)
    flats, edges = likeness(
        drawn(tmp_path / "a.svg", 800), draw(lower(genome), size.raster_for(genome))
    )
    assert flats > 0.995 and edges > 0.97


def test_a_shaded_style_is_refused_with_the_styles_that_work(tmp_path):
    with pytest.raises(cppn.OptionError, match="nearest is lines.*" + ".*".join(FLAT)):
        export_picture(one("neon"), tmp_path / "a.svg")
    assert not list(tmp_path.iterdir())


def test_vector_separations_are_black_and_one_to_a_file(tmp_path):
    export_separations(one("overprint", layout="full"), tmp_path, Print(300), suffix=".svg")
    files = list(tmp_path.iterdir())
    assert len(files) >= 3 and sum(path.name.startswith("ground") for path in files) == 1
    for path in files:
        pixels = drawn(path, 300)
        assert not pixels[..., :3].any() and 0.02 < (pixels[..., 3] > 127).mean() < 0.98


@pytest.mark.parametrize("content", ["picture", "strokes"])
def test_a_cancelled_trace_leaves_nothing(tmp_path, content):
    cancel = threading.Event()
    with pytest.raises(cppn.Cancelled):
        export_picture(
            one("lines"),
            tmp_path / "a.pdf",
            Print(content=content),
            job=Job(progress=lambda _: cancel.set(), cancel=cancel),
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: re.sub("<metadata>.*</metadata>", "", text), "holds no genome"),
        (lambda text: text[:400], "damaged"),
        (lambda text: text.replace("<svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg'), "entities"),
    ],
)
def test_an_svg_that_cannot_be_opened_says_why(tmp_path, change, cause):
    export_picture(one("blocks"), path := tmp_path / "a.svg", Print(64))
    path.write_text(change(path.read_text()))
    with pytest.raises(cppn.FormatError, match=rf"a\.svg.*{cause}"):
        cppn.load(path)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.booleans())
def test_curves_stay_near_their_points(seed, is_ring):
    rng, t = np.random.default_rng(seed), np.linspace(0, 1, 900)
    line = sum(
        rng.normal(0, 60 / n) * np.exp(2j * np.pi * (n * t * (0.7, 1)[is_ring] + rng.random()))
        for n in (1, 2, 5)
    )
    line[-1] = line[0] if is_ring else line[-1]
    (curves,) = fit_curves([line], np.full(len(line), 0.2))
    s = np.linspace(0, 1, 1500)[:, None]
    a, b, c, d = curves[:-1:3], curves[1::3], curves[2::3], curves[3::3]
    along = ((1 - s) ** 3 * a + 3 * s * (1 - s) * ((1 - s) * b + s * c) + s**3 * d).ravel()
    assert np.abs(line[::9, None] - along).min(axis=1).max() < 0.3
    assert (curves[0], curves[-1]) == (line[0], line[-1]) and len(a) < 80


@settings(max_examples=12)
@given(odd_genomes(), st.sampled_from(["inks", "lines"]))
def test_any_genome_can_be_traced(tmp_path_factory, genome, style):
    genome = replace(genome, mode=style, outputs=(genome.outputs * 3)[:3], aspect=1)
    path = tmp_path_factory.mktemp("svg") / "a.svg"
    size = Print(64, content="strokes" if style == "lines" else "picture")
    try:
        export_picture(genome, path, size)
    except cppn.OptionError as error:
        assert "nothing in this picture can be drawn with a pen" in str(error)
        return
    assert cppn.load(path) == genome
