import re
from functools import cache
from itertools import pairwise
from threading import Event

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

import cppn
from cppn.errors import Cancelled, OptionError, WriteError
from cppn.export import Job, Print, export_picture
from cppn.export.cutting import Cut
from cppn.export.sheets import cut_out, export_sheets
from cppn.model.color import hex_to_srgb
from cppn.model.tree import throughout
from cppn.vectors.cuts.sturdy import frame_round, stencil_openings, sturdy
from curves import drawn
from support import covering
from workpieces import narrowest, read_sheets

WINDOW = shapely.box(10, 10, 190, 190)
WIDTH, HEIGHT = 240, 160


@cache
def picture(style="paper", seed=3, **options):
    options = cppn.Options(style=style, **(options or {"layout": "full"}))
    return cppn.first_generation(1, seed=seed, options=options)[0]


def sized(**settings):
    return Print(millimetres=(WIDTH, HEIGHT), cut=Cut(**settings))


def unshaded(genome):
    """A pixel for each millimetre, with paper's shadows at their least."""

    def shallow(one):
        return one.with_parameters(depth=0, shading=0) if one.mode == "paper" else one

    return cppn.render(throughout(genome, shallow).but(material=0), WIDTH, HEIGHT).astype(int)


def covers(area):
    rows, columns = np.indices((HEIGHT, WIDTH)) + 0.5
    return shapely.contains_xy(area, columns, rows)


def colors_in(folder):
    titles = (re.search(r"(\d+) of \d+ (#\w+)<", p.read_text()) for p in folder.glob("*.svg"))
    in_order = sorted(titles, key=lambda title: int(title[1]))
    return np.rint(255 * hex_to_srgb([title[2] for title in in_order]))


def agreement(ours, theirs, frame=10):
    return (np.abs(ours - theirs).max(axis=2) < 12)[frame:-frame, frame:-frame].mean()


def made(area, bridges=True):
    result = sturdy(area, frame_round(WINDOW, 2), 2, bridges=bridges, cancel=None)
    return shapely.box(0, 0, 200, 200) - result.holes, result


def disc(x, y, radius):
    return shapely.Point(x, y).buffer(radius)


@pytest.mark.parametrize(
    "holes",
    [
        [disc(80, 100, 10), disc(101.5, 100, 10)],
        [disc(100, 100, 20) - disc(100, 100, 10) - shapely.box(100, 99.25, 130, 100.75)],
        [disc(2.5, 100, 1)],
    ],
    ids=["between holes", "holding an island", "at the edge"],
)
def test_the_calipers_find_a_neck(holes):
    sheet = shapely.box(0, 0, 200, 200) - shapely.union_all(holes)
    assert narrowest(sheet, 2) == pytest.approx(1.5, abs=0.03)


@covering(
    genome=[{"layout": "scene"}, {"symmetry": "p4"}, {"style": "glass"}, {"style": "overprint"}],
    suffix=[".svg", ".dxf"],
)
def test_every_sheet_is_one_piece_with_no_neck(genome, suffix, tmp_path):
    export_sheets(picture(**genome), tmp_path / "out", sized(least=3, frame=14), suffix=suffix)
    sheets = read_sheets(tmp_path / "out")
    assert len(sheets) > 1 and len(sheets[-1].interiors) > 4
    for sheet in sheets:
        assert sheet.is_valid and narrowest(sheet, 3) >= 3
        assert sheet.bounds == pytest.approx((0, 0, WIDTH, HEIGHT), abs=1e-3)
        rim = shapely.box(0, 0, WIDTH, HEIGHT) - shapely.box(13.95, 13.95, 226.05, 146.05)
        pins = [disc(x, y, 1.5) for x in (7, WIDTH - 7) for y in (7, HEIGHT - 7)]
        assert ((rim - sheet) ^ shapely.union_all(pins)).area < 0.5


@pytest.mark.parametrize("options", [{}, {"layout": "figure"}, {"symmetry": "p4"}], ids=str)
def test_the_stack_is_the_picture(options, tmp_path):
    genome = picture(**options)
    export_sheets(genome, tmp_path / "out", sized())
    sheets, stack = read_sheets(tmp_path / "out"), np.zeros((HEIGHT, WIDTH, 3))
    for sheet, color in zip(sheets, colors_in(tmp_path / "out"), strict=True):
        stack[covers(sheet)] = color
    assert agreement(stack, unshaded(genome)) > 0.8
    assert len(sheets[0].interiors) == 4
    for back, front in pairwise(sheets):
        assert back.buffer(0.1).contains(front)
    preview = cut_out(genome, sized()).preview(WIDTH)
    assert agreement(stack, preview) > 0.6


def test_a_dxf_is_the_same_way_up_as_an_svg(tmp_path):
    for suffix in ("svg", "dxf"):
        export_sheets(picture(), tmp_path / suffix, sized(), suffix=f".{suffix}")
    for ours, theirs in zip(*map(read_sheets, tmp_path.iterdir()), strict=True):
        assert (ours ^ theirs).area < 1


def test_stencils_paint_the_picture(tmp_path):
    genome = picture("inks")
    piece = export_sheets(genome, tmp_path / "out", sized())
    wall = np.tile(255 * hex_to_srgb([piece.ground]), (HEIGHT, WIDTH, 1))
    for sheet, color in zip(
        read_sheets(tmp_path / "out"), colors_in(tmp_path / "out"), strict=True
    ):
        wall[~covers(sheet)] = color
    assert agreement(wall, unshaded(genome)) > 0.88


@pytest.mark.parametrize(("layout", "count"), [("scene", 6), ("figure", 6), ("full", 11)])
def test_a_maker_gets_as_many_sheets_as_they_ask_for(layout, count, tmp_path):
    export_sheets(picture(layout=layout), tmp_path / "out", sized(sheets=count))
    names = {f"sheet-{number}.svg" for number in range(1, count + 1)}
    assert {path.name for path in (tmp_path / "out").iterdir()} == names | {"guide.png"}


def test_a_large_island_gets_two_short_bridges_and_a_speck_none():
    sheet, result = made(shapely.box(20, 60, 176, 140) | disc(100, 165, 3))
    assert (result.bridged, result.dropped) == (1, 1)
    bridges = shapely.get_parts((sheet & WINDOW.buffer(-1)) - shapely.box(19, 59, 177, 141))
    assert sorted(round(each.bounds[2] - each.bounds[0]) for each in bridges) == [8, 12]
    assert all(each.bounds[3] - each.bounds[1] >= 3 for each in bridges)


def test_islands_can_all_be_dropped():
    sheet, result = made(shapely.box(20, 60, 176, 140), bridges=False)
    assert (result.bridged, result.dropped) == (0, 1) and not sheet.intersects(WINDOW.buffer(-0.3))


def test_a_neck_that_closes_a_loop_is_widened():
    horns = [shapely.Polygon([(x, 80), (x, 120), (tip, 100)]) for x, tip in ((0, 99), (200, 101))]
    sheet, _ = made(shapely.union_all(horns).buffer(1.2))
    assert len(sheet.interiors) == 2 and narrowest(sheet, 2) >= 2


def test_a_stencil_keeps_a_thin_gap_but_not_a_thin_line_of_another_ink():
    tiles = shapely.box(20, 20, 50, 50) | shapely.box(50.5, 20, 80, 50)
    left, right = stencil_openings(tiles, tiles, 2, None).geoms
    assert 2 <= left.distance(right) < 3
    assert len(stencil_openings(tiles, WINDOW, 2, None).geoms) == 1


@covering(layout=["full", "figure"], suffix=[".svg", ".pdf"])
def test_papers_curves_are_its_own_sheets(layout, suffix, tmp_path):
    genome, path = picture(layout=layout), tmp_path / f"a{suffix}"
    export_picture(genome, path, Print(WIDTH, HEIGHT))
    assert agreement(drawn(path, WIDTH)[:HEIGHT, :, :3], unshaded(genome)) > 0.8


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"least": 0}, "least width"),
        ({"least": float("nan")}, "least width"),
        ({"frame": 5}, "at least 7.2 mm"),
        ({"frame": 78}, "no room"),
        ({"hole": -1}, "registration hole"),
        ({"sheets": 40}, "number of sheets"),
    ],
)
def test_what_cannot_be_cut_is_refused(settings, message, tmp_path):
    with pytest.raises(OptionError, match=message):
        export_sheets(picture(), tmp_path / "out", sized(**settings))
    assert not any(tmp_path.iterdir())


def test_an_export_of_sheets_keeps_its_promises(tmp_path):
    cancel, shares = Event(), []
    job = Job(progress=lambda share: share > 0.6 and cancel.set(), cancel=cancel)
    with pytest.raises(Cancelled):
        export_sheets(picture(), tmp_path / "out", sized(), job=job)
    assert not any(tmp_path.iterdir())
    export_sheets(picture(), tmp_path / "out", sized(least=4), job=Job(progress=shares.append))
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
    with pytest.raises(WriteError, match="not empty"):
        export_sheets(picture(), tmp_path / "out", sized())


def test_a_figures_eye_needs_no_bridge(tmp_path):
    drawing = Image.new("L", (WIDTH, HEIGHT), 255)
    ImageDraw.Draw(drawing).ellipse((55, 15, 185, 145), outline=0, width=45)
    drawing.save(tmp_path / "ring.png")
    options = cppn.Options(style="paper")
    genome = cppn.from_sketch(tmp_path / "ring.png", 1, seed=1, options=options)[0]
    back, *others, mat = cut_out(genome, sized()).sheets
    assert back.color == mat.color and (mat.bridged, mat.dropped) == (0, 0)
    assert all(each.holes.contains(disc(120, 80, 10)) for each in others)


def test_a_hole_with_all_but_no_waist_does_not_touch_itself_in_the_file():
    left, right = (shapely.Point(x, 10).buffer(5, quad_segs=2) for x in (10, 19.93408203125))
    pair = left | right | shapely.box(14, 9.99, 16, 10.01)
    holes = stencil_openings(pair, pair, 2, None)
    assert holes.area > 0.9 * pair.area
    assert shapely.transform(holes, lambda points: points.round(4)).is_valid
