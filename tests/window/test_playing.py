from itertools import count
from types import SimpleNamespace

from PIL import Image

from cppn.motion import Loop
from cppn.rendering.machine_code import Kernel
from cppn_app.widgets import live
from driver import wait_until
from support import plain


def all_move(app):
    tiles = app.stage.grid.tiles
    wait_until(lambda: all(tile.moving for tile in tiles))
    first = [tile.moving for tile in tiles]
    wait_until(lambda: all(tile.moving != old for tile, old in zip(tiles, first, strict=True)))


def test_play_moves_every_tile_through_breeding_and_stops_when_unseen(app):
    grid = app.stage.grid
    app.key("M", settle=False)
    all_move(app)
    app.click(3, settle=False)
    app.key("Space", settle=False)
    wait_until(lambda: app.grid.number == 2)
    all_move(app)
    app.window.hide()
    app.settle()
    assert not grid.player.clock.isActive()
    app.window.show()
    all_move(app)
    app.window.action["play"].trigger()
    assert not grid.player.clock.isActive() and not any(tile.moving for tile in grid.tiles)


def test_a_late_frame_is_followed_at_once(app):
    player, shown = app.stage.grid.player, []
    app.key("M", settle=False)
    all_move(app)
    player.clock.setInterval(3_600_000)
    wait_until(lambda: app.window.services.queue.idle)
    player.presented.connect(lambda: shown.append(True))
    for _ in range(2):  # the second tick finds the first's frame unfinished
        player.clock.timeout.emit()
    wait_until(lambda: app.window.services.queue.idle)
    assert len(shown) == 2


def test_marks_that_are_slow_to_sort_are_not_drawn_any_coarser(small, monkeypatch):
    now, widths = [0.0], []

    def slowly(*arguments, **named):
        now[0] += 1
        return binned(*arguments, **named)

    binned = Kernel.binned
    monkeypatch.setattr(Kernel, "binned", slowly)
    clock = count(step=1e-6)
    monkeypatch.setattr(live, "time", SimpleNamespace(perf_counter=lambda: now[0] + next(clock)))
    small.key("I")
    canvas = small.stage.inspector.canvas
    canvas.presented.connect(lambda: widths.append(canvas.image.width()))
    loop = Loop(plain("threads"))
    for frame in range(1, 6):
        canvas.show_frame(loop.at(frame / 10))
        wait_until(lambda frame=frame: len(widths) >= frame)
    assert now[0] >= 5 and widths[-1] >= canvas.area.width() - 1 and min(widths) > 400


def test_changing_motion_starts_playing_and_keeps_the_picture(app):
    app.key("O")
    app.click(4)
    parent = app.grid.genomes[4]
    app.click(app.stage.options.switches["change"].buttons["motion"], settle=False)
    assert app.stage.playing
    app.key("M")
    app.key("Space")
    assert {genome.nodes for genome in app.grid.genomes} == {parent.nodes}
    assert len({tuple(g.motion for g in genome.family) for genome in app.grid.genomes}) > 15


def test_the_inspector_directs_a_loop_in_beats_which_undo_takes_back(app, tmp_path):
    app.click(0)
    original = app.grid.genomes[0]
    app.key("I")
    page = app.stage.inspector
    page.tabs.setCurrentWidget(tab := page.motion)
    app.settle()
    tab.playback.scrubber.setValue(tab.playback.scrubber.maximum() // 4)
    assert page.canvas.frame == Loop(original).at(0.25) and not app.workspace.editor.dirty
    tab.amounts["spin"].setValue(80)
    tab.cycles["spin"].stepBy(-1)
    app.choose(tab.unit, "beats")
    app.choose(tab.knob, tab.knob.itemText(0))
    tab.length.setValue(2)
    app.key("Ctrl+L", settle=False)
    dialog = app.dialog()
    motion = dialog.motion.motion
    assert (motion.get("spin").amount, motion.get("spin").cycles) == (0.8, -1)
    assert (motion.seconds, motion.bpm, motion.get("knob").amount) == (1, 120, 1)
    assert "2 beats at 120 BPM" in dialog.summary.text()
    for box in dialog.sides:
        box.setValue(48)
    wait_until(lambda: "kB" in dialog.estimate.text())
    app.click(dialog.export)
    app.answer_with(tmp_path / "loop")
    with Image.open(tmp_path / "loop.webp") as film:
        assert film.n_frames == 25
    for _ in range(4):
        app.key("Ctrl+Z")
    assert app.workspace.editor.genome == original and tab.amounts["spin"].value() == 0
