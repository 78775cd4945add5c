import re
import threading
from copy import deepcopy

import numpy as np
import pytest
import shapely

import cppn
from cppn.evolution.styling import locked_to
from cppn.export import Job, Print, export_picture
from cppn.export.checking import format_for
from cppn.export.plot import Plot
from cppn.export.plotting import plotted
from cppn.export.press import Press
from cppn.media import MEDIA
from cppn.styles.kit.marks import STRONGEST, Paint, pieces, rings
from cppn.vectors.plots.fills import Shading, strokes_for
from cppn.vectors.plots.grid import Edges, Grid
from cppn.vectors.plots.ordering import in_short_order
from cppn.vectors.plots.pens import chosen_pens, reserved, swapped
from cppn.vectors.plots.ribbons import Ribbons
from cppn.vectors.plots.rounds import Rounds
from curves import drawn
from plotting import drawn_twice, on_own_ink
from support import arranged, plain

NAVY, RED, GOLD, GREEN, CREAM, WHITE = (
    "#1b2a49",
    "#c0392b",
    "#f2b134",
    "#2e8b57",
    "#f7f0e0",
    "#ffffff",
)
PALETTE = cppn.Palette.even([NAVY, RED, GREEN, GOLD, CREAM])


def size_of(side=80, margin=0, **settings):
    plot, press = Plot(**settings), Press(margin=margin)
    return Print(millimetres=(side, side), content="strokes", plot=plot, press=press)


def strokes_in(*areas, fill="hatch"):
    edges, shading = Edges(Grid((60, 60), 0.4)), Shading(0.4, fill, 1.0, 0.0)
    return [strokes_for(area, shading, edges, None) for area in areas]


@pytest.mark.parametrize("style", [each.name for each in MEDIA["pen"].styles])
def test_every_style_is_drawn_once_and_in_its_own_inks(style):
    genome = locked_to(plain(style, seed=3), PALETTE)
    result = plotted(genome, size_of(paper="ground"))
    assert result.length > 1000 and drawn_twice(result) < 0.03
    assert on_own_ink(result, genome) > 0.93


def test_a_part_hides_the_marks_behind_it_and_its_marks_hide_its_ground():
    genome = cppn.with_part(plain("ribbons", seed=2), plain("pebbles", "figure", seed=4), "ring")
    genome = locked_to(genome, PALETTE)
    result = plotted(genome, size_of(paper="ground"))
    assert on_own_ink(result, genome) > 0.97 and drawn_twice(result) < 0.03


def test_vpype_reads_three_numbered_pens_within_the_margin_and_agrees_on_the_length(tmp_path):
    vpype = pytest.importorskip("vpype")
    genome, size = locked_to(arranged("ring", layout="full"), PALETTE), size_of(margin=10, pens=3)
    export_picture(genome, tmp_path / "a.svg", size)
    document = vpype.read_multilayer_svg(str(tmp_path / "a.svg"), quantization=0.2)
    result, millimetre = plotted(genome, size), 96 / 25.4
    assert sorted(document.layers) == [1, 2, 3]
    assert np.divide(document.bounds(), millimetre) == pytest.approx((10, 10, 70, 70), abs=0.3)
    assert document.length() / millimetre == pytest.approx(result.length, rel=0.005)
    resorted = pytest.importorskip("vpype_cli").execute("linesort", deepcopy(document))
    assert document.pen_up_length() < 1.1 * resorted.pen_up_length()
    assert document.layers[1].property("vp_pen_width") / millimetre == pytest.approx(0.4, rel=0.01)
    assert re.fullmatch(r"3 pens, \d+\.\d m of line, about \d+ min", result.summary)
    assert result.seconds > result.length / 40 + 0.2 * result.lifts
    export_picture(genome, tmp_path / "a.pdf", size)
    assert np.abs(drawn(tmp_path / "a.pdf", 400)[:400, :, :3] - result.preview(400)).mean() < 12


def test_lines_are_single_strokes_however_wide_they_are():
    genome = plain("lines", "figure").with_parameters(patches=0, line_width=1)
    fine, broad = (plotted(genome, size_of(300, pen=pen)) for pen in (0.1, 1))
    assert len(fine.pens) == 1 and fine.length == pytest.approx(broad.length, rel=0.1)
    inked = cppn.render(genome, 600, 600, 2, alpha=True)[..., 3] > 200
    penned = broad.preview(600).min(axis=2) < 200
    assert inked[penned].mean() > 0.95 and penned.sum() > 0.2 * inked.sum()


def test_a_broad_shape_is_outlined_within_its_edge_and_hatched_without_lifting():
    (lines,) = strokes_in(shapely.box(10, 10, 30, 30))
    outline, hatch = lines.apart()
    assert outline.real.min() == pytest.approx(10.2) and lines.lengths[0] == pytest.approx(78.4)
    assert np.unique(hatch.imag.round(6)).tolist() == list(range(11, 30))


def test_the_edge_between_two_inks_is_drawn_by_the_first():
    first, second = strokes_in(
        shapely.box(10, 10, 30, 30), shapely.box(30, 10, 50, 30), fill="none"
    )
    assert first.lengths.sum() == pytest.approx(4 * 19.6)
    assert second.lengths.sum() == pytest.approx(3 * 19.6, abs=1)


@pytest.mark.parametrize("width", [0.05, 0.3, 0.6])
def test_a_thin_shape_is_one_stroke_along_its_middle(width):
    arc = 30 + 30j + 20 * np.exp(1j * np.linspace(0, 3, 200))
    (lines,) = strokes_in(shapely.linestrings(arc.real, arc.imag).buffer(width / 2))
    assert lines.lengths == pytest.approx([60], abs=1)
    assert np.abs(lines.points - 30 - 30j) == pytest.approx(20, abs=0.1)


def test_a_mark_is_one_line_or_lanes_along_its_length():
    spine = np.array([[0, 10, 20], [5j, 10 + 5j, 20 + 5j]])
    marks = pieces(spine, np.array([[0.1j] * 3, [2.2j] * 3]), Paint(STRONGEST), [0, 1])
    outlines, fills = Ribbons.of(marks, np.ones(2, int), 0.4).lines(0.4, np.ones(2))
    thin, wide = outlines.apart()
    assert not thin.imag.any() and wide[0] == wide[-1]
    assert set(wide.imag.round(4)) == {3, 7} and set(fills.points.imag.round(4)) == {4, 5, 6}
    assert len(fills.sizes) == 1


def test_a_disc_is_a_dot_or_circles():
    marks = rings(np.array([0, 10j]), np.array([0.15, 2.7]), Paint(STRONGEST), 0)
    outlines, fills = Rounds.of(marks).lines(0.4, np.ones(2))
    dot, circle = outlines.apart()
    assert 0 < outlines.lengths[0] < 0.1 and abs(dot.mean()) < 0.01
    radii = np.abs(np.append(circle, fills.points) - 10j).round(4)
    assert set(radii) == {2.5, 1.5, 0.5}


def test_strokes_are_joined_and_ordered():
    parts = [np.linspace(x, x + 9, 10) + 50j * row for row in range(4) for x in range(0, 100, 10)]
    np.random.default_rng(1).shuffle(parts)
    strokes = in_short_order(parts, lambda end, start: abs(start - end) < 2)
    assert [(line[0], line[-1]) for line in strokes] == [
        (0, 99),
        (99 + 50j, 50j),
        (100j, 99 + 100j),
        (99 + 150j, 150j),
    ]


def test_with_few_pens_a_pale_ink_is_a_light_fill_of_its_own_hue():
    choices = chosen_pens(WHITE, [WHITE, NAVY, RED, "#e8b0a8"], [0, 0.3, 0.3, 0.4], 2)
    assert [choices[ink].color for ink in (1, 2, 3)] == [NAVY, RED, RED]
    assert choices[2].tone == pytest.approx(1) and choices[3].tone < 0.5


def test_no_pen_is_too_pale_for_white_paper():
    assert swapped([NAVY, CREAM, RED]) == [WHITE, NAVY, RED]
    assert swapped([NAVY, GOLD, RED]) == swapped([CREAM, GOLD, RED]) == [WHITE, GOLD, RED]
    assert reserved([NAVY, CREAM, RED]) == [NAVY, WHITE, RED]


def test_a_dark_ground_is_paper_or_is_inked_but_is_never_a_rectangle(tmp_path):
    genome = locked_to(plain("inks", "figure", seed=3), PALETTE).with_parameters(ground=0.5)
    assert genome.palette.colors[genome.ink_stops[0]] == NAVY
    white, inked, navy = (
        plotted(genome, size_of(paper=paper)) for paper in ("white", "inked", "ground")
    )
    assert [CREAM in (pen.color for pen in each.pens) for each in (white, inked, navy)] == [0, 0, 1]
    assert white.preview(80)[:5, :5].min() == 255 and inked.preview(80)[:5, :5].mean() < 180
    export_picture(genome, tmp_path / "a.svg", size_of(paper="ground"))
    assert "<rect" not in (tmp_path / "a.svg").read_text()


def test_a_plot_stops_when_it_is_cancelled(tmp_path):
    cancel, shares = threading.Event(), []
    job = Job(progress=lambda share: (shares.append(share), cancel.set()), cancel=cancel)
    with pytest.raises(cppn.Cancelled):
        export_picture(plain("mosaic"), tmp_path / "a.svg", size_of(81), job=job)
    assert max(shares) < 0.5 and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: size_of(pen=0), "pen's width"),
        (lambda: size_of(pen=float("nan")), "pen's width"),
        (lambda: size_of(pens=0), "number of pens"),
        (lambda: size_of(spacing=0.01), "spacing"),
        (lambda: size_of(fill="scribble"), "fill must be one of"),
        (lambda: size_of(3000, pen=0.05), "too fine"),
    ],
)
def test_what_cannot_be_plotted_is_named(make, cause):
    with pytest.raises(cppn.OptionError, match=cause):
        format_for(plain("inks"), make(), "a.svg")


def test_a_plot_with_no_strokes_is_refused(tmp_path):
    with pytest.raises(cppn.OptionError, match="nothing in this picture"):
        export_picture(plain("inks", "figure"), tmp_path / "a.svg", size_of(2, pen=10))
    assert not any(tmp_path.iterdir())
