import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

import drawings
from cppn import Palette
from drawings import silhouette
from driver import Driver


def stroke(app, *points, modifier=Qt.KeyboardModifier.NoModifier):
    paper = app.stage.pad.paper
    area = paper.area
    ends = (area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in points)
    app.drag(paper, *ends, modifier)


def test_a_mirrored_outline_becomes_a_grid_of_figures(app):
    app.key("D")
    pad = app.stage.pad
    app.click(pad.mirror)
    stroke(app, (0.5, 0.2), (0.1, 0.8))
    stroke(app, (0.1, 0.8), (0.5, 0.8))
    assert "outline" in pad.verdict.description.text()
    app.key("Space")
    assert not app.stage.drawing and app.grid.action == "sketch"
    shape = silhouette(app.grid.genomes[0], 20, 20)
    assert shape[12, 10] and shape[15, 5] and shape[15, 14] and not shape[5, 3]
    first = app.grid.genomes
    app.key("R")
    assert app.grid.action == "sketch" and app.grid.genomes != first


def test_a_blank_pad_says_so_and_undo_and_the_eraser_work_on_strokes(app):
    before = app.grid
    app.key("D")
    pad = app.stage.pad
    stroke(app, (0.2, 0.5), (0.8, 0.5))
    app.key("Ctrl+Z")
    app.key("Space")
    assert "blank" in app.notice and app.grid is before and app.stage.drawing
    app.key("Ctrl+Y")
    assert "shape" in pad.verdict.description.text()
    app.click(pad.tools.buttons["eraser"])
    pad.brush.setValue(60)
    stroke(app, (0.1, 0.5), (0.9, 0.5))
    assert "blank" in pad.verdict.description.text()


def test_a_typed_word_is_one_step_and_its_letters_are_not_shortcuts(app):
    app.key("D")
    pad = app.stage.pad
    for letter in "HERO":
        app.key(letter)
    assert app.stage.drawing and len(pad.paper.earlier) == 1
    app.key("Space")
    assert pad.word.lettering.text.lower() == "hero "
    app.key("Return")
    assert app.grid.action == "sketch" and app.grid.genomes[0].aspect > 1.3


def test_a_png_that_has_lost_its_genome_is_offered_as_a_sketch(app, tmp_path):
    drawings.seascape().save(tmp_path / "lost.png")
    app.drop_files(tmp_path / "lost.png")
    assert "lost.png holds no genome" in app.notice and app.workspace.options.palette is None
    app.click(app.stage.notice.buttons["Use as a Drawing"])
    assert app.stage.drawing and "blocks of colour" in app.stage.pad.verdict.description.text()


def test_a_pull_and_an_erasure_are_one_step_each(app):
    app.click(0)
    app.key("I")
    page, before = app.stage.inspector, app.grid.id
    middle = page.canvas.area.center()
    app.click(page.tools.buttons["pull"])
    app.drag(page.canvas, middle, middle + QPointF(50, 20))
    app.click(page.tools.buttons["erase"])
    app.click(page.canvas)
    genome = app.grid.genomes[0]
    assert (len(genome.pulls), app.grid.id) == (1, before + 2) and genome.patches
    app.key("Ctrl+Z")
    assert app.workspace.editor.genome.patches == () and app.workspace.editor.genome.pulls


def test_a_blend_is_kept_with_both_its_parents(app):
    app.click(2)
    app.click(7)
    old = app.grid
    app.key("B")
    dialog = app.dialog()
    dialog.share.setValue(30)
    app.settle()
    shown = dialog.preview.frame.genome
    app.click(dialog.keep)
    assert app.grid.pictures[0][:2] == (shown, (old.ref(2), old.ref(7)))
    assert shown not in old.genomes and (app.grid.picks, app.grid.action) == ((0,), "blend")


def test_a_drawing_outlasts_the_window():
    first = Driver()
    first.key("D")
    stroke(first, (0.2, 0.5), (0.8, 0.5))
    drawn = first.stage.pad.paper.image
    first.close()
    second = Driver()
    second.key("D")
    assert (
        second.stage.pad.paper.image == drawn
        and "shape" in second.stage.pad.verdict.description.text()
    )
    second.close()


def test_an_earlier_sketch_is_not_rerolled_as_the_latest(app):
    for ends in (((0.2, 0.5), (0.8, 0.5)), ((0.5, 0.2), (0.5, 0.8))):
        app.key("D")
        app.click(app.stage.pad.clear)
        stroke(app, *ends)
        app.key("Space")
    app.key("Ctrl+Z")
    app.key("R")
    shape = silhouette(app.grid.genomes[1], 60, 60)
    assert shape.any(axis=0).sum() > 2 * shape.any(axis=1).sum()


def test_the_hidden_inspector_takes_no_room_from_the_options(app):
    app.key("O")
    width = app.window.minimumSizeHint().width()
    app.key("I")
    app.click(app.stage.inspector.tools.buttons["pull"])
    app.key("O")
    assert app.window.minimumSizeHint().width() == width


def click_at(app, x, y):
    paper = app.stage.pad.paper
    area = paper.area
    app.click(paper, (area.topLeft() + QPointF(x * area.width(), y * area.height())).toPoint())


def take_up(app, tool, ink):
    app.click(next(each for each in app.stage.pad.inks.buttons if ink in each.accessibleName()))
    app.click(app.stage.pad.tools.buttons[tool])


def test_ruled_lines_meet_in_sharp_corners_and_a_fill_leaves_no_fringe(app):
    app.key("D")
    take_up(app, "line", "red")
    for ends in (((0.2, 0.8), (0.5, 0.2)), ((0.505, 0.2), (0.8, 0.8)), ((0.8, 0.8), (0.2, 0.805))):
        stroke(app, *ends)
    take_up(app, "fill", "red")
    click_at(app, 0.5, 0.6)
    paper = app.stage.pad.paper
    ((outline, color),) = paper.drawing.read(None).shapes
    assert color == "#d63a3f" and [len(each) for each in outline.curves] == [3]
    assert all(paper.image.pixelColor(x, 600).alpha() > 250 for x in range(240, 660))


def test_shift_makes_a_level_horizon_and_a_round_sun_and_the_scene_can_be_a_figure(app):
    app.key("D")
    pad, shift = app.stage.pad, Qt.KeyboardModifier.ShiftModifier
    take_up(app, "ellipse", "yellow")
    stroke(app, (0.2, 0.1), (0.5, 0.3), modifier=shift)
    assert not pad.verdict.kinds.isVisible()
    take_up(app, "line", "blue")
    stroke(app, (-0.01, 0.7), (1.01, 0.76), modifier=shift)
    take_up(app, "fill", "blue")
    click_at(app, 0.5, 0.9)
    sea, sun = pad.paper.drawing.read(None).shapes
    assert abs(sun.outline.half_size - (0.3 + 0.3j)) < 0.01
    assert np.ptp(sea.outline.distance_at(np.array([-0.9, 0.9]), np.array([0.4, 0.4]))) < 0.003
    assert "scene" in pad.verdict.description.text()
    app.click(pad.verdict.kinds.buttons["figure"])
    assert pad.verdict.description.text() == "Read as 2 shapes."


def test_the_swatches_are_the_locked_palettes(app):
    app.key("D")
    app.workspace.set_options(palette=Palette.even(["#e8dcc4", "#0b1d3a", "#d1495b"]))
    app.settle()
    pad = app.stage.pad
    assert len(pad.inks.colors) == 3 and pad.paper.ink.name() == "#0b1d3a"
    app.workspace.set_options(palette=None)
    app.settle()
    assert pad.inks.buttons[2].accessibleName() == "Ink 3, teal, #1f8a80"


def test_a_long_word_stays_lettering_until_it_is_drawn_on_and_outlasts_the_window():
    first, title = Driver(), "To the Lighthouse, Ωμέγα"
    first.key("D")
    first.stage.pad.word.text.setPlainText(title)
    take_up(first, "fill", "white")
    click_at(first, 0.02, 0.05)
    first.close()
    app = Driver()
    app.key("D")
    pad = app.stage.pad
    sketch = pad.paper.drawing.read(None)
    assert (sketch.ground, sketch.shapes[0].outline.lettering.text) == ("#fff6e0", title)
    stroke(app, (0.1, 0.5), (0.9, 0.5))
    assert pad.paper.word is None and pad.word.lettering.text == ""
    app.key("Ctrl+Z")
    assert pad.word.lettering.text == title
    app.close()


def test_an_svg_is_pasted_as_text(app):
    app.key("D")
    QApplication.clipboard().setText('<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>')
    app.key("Ctrl+V")
    assert app.stage.pad.verdict.description.text() == "Read as a shape."


def test_a_drawing_with_too_many_curves_says_so_and_is_not_called_blank(app, monkeypatch):
    monkeypatch.setattr("cppn.sketching.reading.framing._MOST_CURVES", 1)
    app.key("D")
    stroke(app, (0.2, 0.5), (0.8, 0.6))
    assert "too intricate" in app.stage.pad.verdict.description.text()
    app.key("Space")
    assert "too intricate" in app.notice and app.stage.drawing
