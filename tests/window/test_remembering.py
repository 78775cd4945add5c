"""What the dialogs and the pad keep, and what they must not."""

import fnmatch
import re
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFileDialog

from cppn.motion import Loop, Motion, Movement
from cppn_app.dialogs import files
from cppn_app.dialogs.export_motion import MotionDialog
from cppn_app.dialogs.export_picture import PictureDialog
from cppn_app.dialogs.remembering import put
from cppn_app.system.preferences import MOST_JOBS, Preferences
from cppn_app.workers.render_queue import to_image
from driver import Driver


def picture_dialog(app, genome):
    return PictureDialog(app.window, app.window.services.queue, [("a", genome)])


def loop_dialog(app, genome):
    return MotionDialog(app.window, app.window.services.queue, "Export Loop", Loop(genome))


def test_a_prints_settings_stay_with_it_and_the_persons_go_everywhere(themed, qtbot, first_grid):
    book, logo = first_grid[:2]
    app = Driver()
    dialog = picture_dialog(app, logo)
    untouched = dialog.order()
    dialog.reject()
    dialog = picture_dialog(app, book)
    put(dialog.purpose, "Print")
    for box, value in zip((*dialog.sheet.sides, dialog.sheet.dpi), (13, 20, 150), strict=True):
        box.setValue(value)
    app.choose(dialog.content, "Separations, a file for each ink")
    dialog.chooser.fields["bleed"].control.setValue(3)
    app.choose(dialog.samples, "3 × 3")
    dialog.also.setText("64x64")
    dialog.transparent.setChecked(True)
    chosen = dialog.order()
    dialog.accept()
    app.close()

    app = Driver()
    for genome, sizes in ((logo, [replace(untouched.sizes[0], samples=3)]), (book, chosen.sizes)):
        dialog = picture_dialog(app, genome)
        assert dialog.order().sizes == sizes
        dialog.accept()
    app.close()


def test_an_earlier_releases_last_job_is_not_carried_into_the_next(app, picture):
    Preferences().remember_dialog("picture", {"transparent": True, "samples": "None"})
    dialog = picture_dialog(app, picture)
    assert not dialog.transparent.isChecked() and dialog.samples.currentData() == 1
    dialog.reject()


def test_a_loops_settings_stay_with_it(app, first_grid):
    dialog = loop_dialog(app, first_grid[0])
    boxes = (*dialog.sides, dialog.seconds, dialog.fps, dialog.limit)
    for box, value in zip(boxes, (300, 100, 1.5, 30, 0.5), strict=True):
        box.setValue(value)
    dialog.transparent.setChecked(True)
    dialog.accept()
    for genome, wanted in (
        (first_grid[1], (640, 640, round(30 * Loop(first_grid[1]).seconds), 30, False, None)),
        (first_grid[0], (300, 100, 45, 30, True, 500_000)),
    ):
        plan = (dialog := loop_dialog(app, genome)).plan
        found = plan.width, plan.height, plan.frames, plan.fps, plan.transparent, dialog.max_size
        assert found == wanted
        dialog.accept()


def test_only_the_latest_jobs_are_kept(picture):
    preferences = Preferences()
    for number in (*range(MOST_JOBS), 0, MOST_JOBS):
        preferences.remember_job(str(number), [picture], {"width": number})
    found = [preferences.job(str(number), [picture]) for number in (0, 1, 2)]
    assert found == [{"width": 0}, {}, {"width": 2}]


def test_a_films_height_follows_its_width_digit_by_digit(app, picture):
    dialog = loop_dialog(app, replace(picture, aspect=2))
    width, height = dialog.sides
    width.setValue(300)
    assert height.value() == 150 and dialog.preview.aspect == 2
    app.choose(dialog.preset, "1080p")
    for typed in (8, 85, 854):
        width.setValue(typed)
    assert height.value() == 480
    height.setValue(854)
    width.setValue(100)
    assert (dialog.plan.width, dialog.plan.height) == (100, 100)
    dialog.reject()


def test_the_dialog_says_when_a_loop_is_off_its_beat(app, picture):
    dialog = loop_dialog(
        app, replace(picture, motion=Motion((Movement("spin", 1),), 1.875, bpm=128))
    )
    assert "4 beats at 128 BPM" in dialog.summary.text() and "127.66" in dialog.summary.text()
    dialog.fps.setValue(24)
    assert "plays at" not in dialog.summary.text()
    dialog.reject()


def test_the_dialog_names_a_size_that_joins(app):
    app.workspace.set_options(symmetry="p4")
    app.breed(0)
    dialog = picture_dialog(app, app.grid.genomes[5])
    dialog.also.setText("410x200")
    assert (
        "not join at 410 × 200 px: the nearest size that does is 410 × 205" in dialog.summary.text()
    )
    dialog.reject()


@pytest.mark.parametrize(
    ("kinds", "names"),
    [
        (files.PICTURES, "IMG_0001.JPG IMG_2.HEIC a.jpg A.CPPN a.kpl a.swatches A.ACT"),
        (files.DRAWINGS, "IMG_0001.JPG Scan.Tiff Logo.SVG"),
        (files.COLORS, "IMG_0001.JPG DOOM.PAL a.txt"),
        (files.SKETCHBOOKS, "A.CPPNBOOK a.cppnbook"),
    ],
    ids=range(4),
)
def test_a_dialog_that_matches_letter_case_still_shows_the_files(app, kinds, names):
    files.ask_to_open(app.window, "Open", kinds, print)
    dialog = app.dialog(QFileDialog)
    patterns = re.findall(r"\*\.\w+", dialog.nameFilters()[0])
    dialog.reject()
    for name in names.split():
        assert any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns), name


def test_the_pads_undo_is_small_and_exact(app):
    app.key("D")
    paper = app.stage.pad.paper
    paper.blockSignals(True)  # reading the drawing takes memory of its own
    paper.put(to_image(np.random.default_rng(0).integers(0, 256, (601, 900, 4), np.uint8) | 1))
    centre, states = paper.area.center(), [paper.image.copy()]
    tracemalloc.start()
    for step in range(40):
        start = centre + QPointF(6 * step - 120, -40)
        app.drag(paper, start, start + QPointF(30, 80), settle=False)
        states.append(paper.image.copy())
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    sheet = paper.image.sizeInBytes()
    assert sheet / 2 < taken < 6 * sheet  # noise cannot be compressed, so it is held once
    for state in reversed(states[:-1]):
        paper.undo()
        assert paper.image == state
    for state in states[1:]:
        paper.redo()
        assert paper.image == state
