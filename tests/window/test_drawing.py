from PySide6.QtCore import QPointF

import drawings
from drawings import silhouette
from driver import Driver


def stroke(app, *points):
    paper = app.stage.pad.paper
    area = paper.area
    app.drag(
        paper, *(area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in points)
    )


def test_a_mirrored_outline_becomes_a_grid_of_figures(app):
    app.key("D")
    pad = app.stage.pad
    app.click(pad.mirror)
    stroke(app, (0.5, 0.2), (0.1, 0.8))
    stroke(app, (0.1, 0.8), (0.5, 0.8))
    assert "outline" in pad.description.text()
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
    assert "shape" in pad.description.text()
    app.click(pad.eraser)
    pad.brush.setValue(60)
    stroke(app, (0.1, 0.5), (0.9, 0.5))
    assert "blank" in pad.description.text()


def test_a_typed_word_is_one_step_and_its_letters_are_not_shortcuts(app):
    app.key("D")
    pad = app.stage.pad
    for letter in "HERO":
        app.key(letter)
    assert app.stage.drawing and pad.word.text().lower() == "hero" and len(pad.paper.earlier) == 1
    app.key("Space")
    assert app.grid.action == "sketch" and app.grid.genomes[0].aspect > 1.3


def test_a_png_that_has_lost_its_genome_is_offered_as_a_sketch(app, tmp_path):
    drawings.seascape().save(tmp_path / "lost.png")
    app.drop_files(tmp_path / "lost.png")
    assert "lost.png holds no genome" in app.notice and app.workspace.options.palette is None
    app.click(app.stage.notice.buttons["Use as a Sketch"])
    assert app.stage.drawing and "blocks of colour" in app.stage.pad.description.text()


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
    assert (len(genome.pulls), len(genome.patches), app.grid.id) == (1, 1, before + 2)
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
    assert second.stage.pad.paper.image == drawn and "shape" in second.stage.pad.description.text()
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
