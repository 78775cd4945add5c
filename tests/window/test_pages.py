"""The same key or drop means something else on each page."""

import pytest
from PySide6.QtCore import QMimeData

import cppn
import drawings
from support import FIXTURES

GRID, HISTORY, PAD, INSPECTOR = "Esc", "H", "D", "I"


@pytest.mark.parametrize(("page", "parents"), [(GRID, {2, 7}), (HISTORY, {2, 7}), (INSPECTOR, {7})])
def test_space_breeds_the_picks_or_the_inspected_picture(app, page, parents):
    old = app.grid
    app.click(2)
    app.click(7)
    if page != GRID:
        app.key(page)
    app.key("Space")
    assert app.stage.page is app.stage.grid
    found = {parent for picture in app.grid.pictures for parent in picture.parents}
    assert found == {old.ref(place) for place in parents}


@pytest.mark.parametrize(
    ("page", "zoomed"), [(GRID, "grid"), (HISTORY, "history"), (INSPECTOR, "picture")]
)
def test_minus_zooms_only_what_is_on_show(app, page, zoomed):
    def sizes():
        return {
            "grid": app.workspace.settings.grid_size,
            "history": app.stage.history.chart.side,
            "picture": app.workspace.editor.genome.view.zoom,
        }

    app.key(page)
    before = sizes()
    app.key("-")
    assert [name for name, size in sizes().items() if size != before[name]] == [zoomed]


@pytest.mark.parametrize(("page", "locks"), [(GRID, True), (PAD, True), (INSPECTOR, False)])
def test_a_palette_is_locked_or_given_to_the_inspected_picture(app, page, locks):
    before = app.grid.genomes
    app.key(page)
    (data := QMimeData()).setText("#102030 #f0e0d0")
    app.drop(data)
    assert (app.workspace.options.palette is not None) == locks
    assert (app.grid.genomes == before) == locks


def test_a_photo_recolours_the_inspected_picture_without_asking(app, tmp_path):
    drawings.seascape().save(tmp_path / "sea.png")
    app.key(INSPECTOR)
    app.drop_files(tmp_path / "sea.png")
    assert not app.notice and app.stage.page is app.stage.inspector
    assert app.grid.genomes[0].palette == cppn.palettes.from_photo(tmp_path / "sea.png")


def test_on_the_pad_a_picture_with_a_genome_is_only_a_drawing(app):
    before = app.grid
    app.key(PAD)
    app.drop_files(FIXTURES / "version-1.png")
    assert app.grid is before and not app.stage.pad.paper.is_blank


def test_undo_takes_back_a_removal_even_on_a_blank_pad(app):
    for keys in ("S", "S", PAD, "Ctrl+Z"):
        app.key(keys)
    assert app.workspace.favourites.find(app.grid.genomes[0])
