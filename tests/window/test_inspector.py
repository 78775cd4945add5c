import cmath
import math

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

import cppn
from cppn import View, palettes
from cppn_app.workers.render_queue import to_image
from driver import wait_until
from support import FIXTURES, synthetic

ORIGINAL = cppn.load(FIXTURES / "version-1.cppn")


def type_into(field, text):
    QTest.mouseClick(field, Qt.MouseButton.LeftButton)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


class Inspecting:
    def __init__(self, app):
        self.app, self.page = app, app.stage.inspector
        self.first = app.grid.id

    @property
    def genome(self):
        """The edit as stored."""
        wait_until(lambda: not self.app.workspace.editor.dirty)
        self.app.settle()
        return self.app.workspace.book.current().genomes[0]

    def assert_steps(self, count):
        """That many steps were stored, and undoing them all gives the original back."""
        edited = self.genome
        assert edited != ORIGINAL and self.app.grid.id == self.first + count
        self.page.setFocus()
        for _ in range(count):
            self.app.key("Ctrl+Z")
        assert self.app.stage.inspecting and self.app.workspace.editor.genome == ORIGINAL

    def tab(self, widget):
        self.page.tabs.setCurrentWidget(widget)
        self.app.settle()
        return widget

    def node_at(self, name):
        graph = self.page.network.graph
        return graph.to_widget(graph.box(name).center())


@pytest.fixture
def app(launch):
    return launch(FIXTURES / "version-1.cppn", size=(1280, 720))


@pytest.fixture
def inspecting(app):
    app.stage.inspector.styling.show_page("adjust")  # or every edit would wait for 27 thumbnails
    app.key("I")
    return Inspecting(app)


def test_the_canvas_is_never_empty_and_ends_sharp(app):
    app.key("I", settle=False)
    canvas = app.stage.inspector.canvas
    assert canvas.image is not None
    app.settle()
    side = int(canvas.area.width())
    assert canvas.image == to_image(cppn.render(ORIGINAL, side, side, None))


def test_a_pan_holds_the_point_under_the_pointer(app, inspecting):
    canvas, start, end = inspecting.page.canvas, QPointF(300, 200), QPointF(420, 260)
    app.drag(canvas, start, end)
    held = ORIGINAL.view.point(canvas.uv(start))
    assert inspecting.genome.view.point(canvas.uv(end)) == pytest.approx(held)
    inspecting.assert_steps(1)


def test_the_wheel_zooms_about_the_pointer_within_limits(app, inspecting):
    canvas, at = inspecting.page.canvas, QPointF(300, 150)
    for notches, zoom in ((60, 1000), (-90, 0.01)):
        for _ in range(3):
            app.wheel(canvas, at, notches // 3)
        view = inspecting.genome.view
        assert (view.zoom, view.point(canvas.uv(at))) == pytest.approx(
            (zoom, ORIGINAL.view.point(canvas.uv(at)))
        )
    inspecting.assert_steps(2)


def test_turn_reset_repeat_and_full_screen(app, inspecting):
    app.key(".")
    assert inspecting.genome.view.rotation == 0
    app.key("0")
    assert inspecting.genome.view == View()
    canvas = inspecting.page.canvas
    whole = canvas.area.width()
    app.key("T")
    assert canvas.area.width() == pytest.approx(whole / 3, abs=1)
    app.key("F")
    assert app.window.isFullScreen() and canvas.size() == app.window.size()
    app.key("Esc")
    assert not app.window.isFullScreen()
    inspecting.assert_steps(2)


def test_each_knob_drag_is_one_step(app, inspecting):
    rows = inspecting.tab(inspecting.page.knobs).rows
    for row in rows:
        control, knob = row.control, row.knob
        app.drag(control, QPoint(control.width() // 2 - 20, 10), QPoint(30, 5))
        assert row.knob is knob and all(end.image is not None for end in row.ends)
        assert knob.position(inspecting.genome) == pytest.approx(
            control.field.number / control.field.scale.high
        )
    inspecting.assert_steps(6)
    assert [row.control.value() for row in rows] == [0] * 6


def test_the_edit_is_a_child_and_the_only_parent_of_the_next_grid(app):
    app.click(3)
    app.click(4)
    app.key("I")
    original = app.grid.genomes[4]
    app.stage.inspector.canvas.zoom_by(2)
    app.key("Space")
    (parent,) = [p.genome for p in app.grid.pictures if p.role == "parent"]
    assert {genome.view.zoom for genome in app.grid.genomes} == {2 * original.view.zoom}
    assert app.workspace.book.ancestry(app.grid.ref(0)) == [original, parent]
    assert not app.stage.inspecting


def test_an_edit_lands_on_its_own_grid_even_behind_an_undo(app, inspecting):
    inspecting.page.canvas.zoom_by(2)
    app.workspace.undo()
    app.workspace.editor.commit()
    app.settle()
    assert app.workspace.book.ancestry(app.grid.ref(0))[0] == ORIGINAL


def test_the_palette_editor(app, inspecting):
    colors = inspecting.tab(inspecting.page.colors)
    bar, mixer = colors.bar, colors.mixer
    app.drag(bar, bar.handle(0.3), bar.handle(0.1))
    assert inspecting.genome.palette.stops[1].at == pytest.approx(0.1, abs=0.01)
    type_into(mixer.hex, "00FF80")
    assert inspecting.genome.palette.stops[1].color == "#00ff80"
    QTest.keyClick(mixer.channels[2], Qt.Key.Key_End)
    assert inspecting.genome.palette.stops[1].color == "#ffffff"
    app.click(colors.add)
    assert len(inspecting.genome.palette.stops) == 6
    app.click(colors.remove)
    app.click(colors.reverse)
    assert inspecting.genome.palette.stops[0].color == ORIGINAL.palette.stops[-1].color
    app.choose(colors.presets.list, "Jade")
    assert (inspecting.genome.mode, inspecting.genome.palette) == (
        "palette",
        palettes.built_in()["Jade"],
    )
    inspecting.assert_steps(7)


def test_a_style_is_chosen_and_tuned(app, inspecting):
    tab = inspecting.page.styling
    app.click(tab.pages.buttons["choose"])
    app.click(tab.picker.buttons["lines"])
    assert inspecting.genome.mode == "lines" and tab.picker.buttons["lines"].isChecked()
    app.click(tab.pages.buttons["adjust"])
    width = tab.parameters.sliders["line_width"]
    assert width.isVisible() and not tab.picker.isVisible()
    QTest.keyClick(width, Qt.Key.Key_End)
    assert dict(inspecting.genome.parameters)["line_width"] == 1
    inspecting.assert_steps(2)


def test_turbulence_and_material_each_have_a_slider(app, inspecting):
    tab = inspecting.page.styling
    for slider in (tab.turbulence, tab.material):
        assert slider.isVisible() and slider.value() == 0
        QTest.keyClick(slider, Qt.Key.Key_End)
    assert inspecting.genome.turbulence == inspecting.genome.material == 1
    app.click(tab.picker.buttons["leaves"])
    assert inspecting.genome.mode == "leaves" and tab.material.value() == tab.material.maximum()
    assert ("around" in tab.parameters.switches) == bool(inspecting.genome.figure)


@pytest.mark.parametrize(("style", "parameter"), [("classic", "own_hues"), ("overprint", "mixing")])
def test_another_style_adds_no_hue_to_a_locked_palette(app, inspecting, style, parameter):
    app.workspace.set_options(palette=inspecting.genome.palette)
    app.click(inspecting.page.styling.picker.buttons[style])
    assert inspecting.genome.mode == style and dict(inspecting.genome.parameters)[parameter] == 0


def test_a_click_on_the_picture_finds_its_colour(app, inspecting):
    app.click(inspecting.page.styling.picker.buttons["inks"])
    canvas, colors, found = inspecting.page.canvas, inspecting.page.colors, set()
    for step in range(1, 9):
        at = (canvas.area.topLeft() + QPointF(*canvas.area.size().toTuple()) * step / 9).toPoint()
        app.click(canvas, at)
        shown = canvas.image.pixelColor(at - canvas.area.topLeft().toPoint()).name()
        if shown in ORIGINAL.palette.colors:  # and is no edge
            assert colors.isVisible() and colors.mixer.hex.text() == shown
            found.add(shown)
    assert len(found) > 1
    inspecting.assert_steps(1)


def test_editing_nodes(app, inspecting):
    network = inspecting.tab(inspecting.page.network)
    app.click(network.graph, inspecting.node_at("k"))
    network.node.parameters["k"].stepUp()
    assert inspecting.genome.by_id["k"].options["k"] == 6
    app.choose(network.node.function, "twist")
    assert inspecting.genome.by_id["k"].fn == "twist"
    app.choose(network.node.output, "hue turn")
    assert inspecting.genome.outputs[2] == "k"
    app.click(network.node.remove)
    assert "output cannot be removed" in app.notice
    app.click(network.graph, inspecting.node_at("w"))
    app.click(network.node.remove)
    assert "w" not in inspecting.genome.by_id
    inspecting.assert_steps(4)


def test_editing_links(app, inspecting):
    network = inspecting.tab(inspecting.page.network)
    graph, link = network.graph, network.link
    app.drag(graph, inspecting.node_at("tone"), inspecting.node_at("t"))
    assert "cycle" in app.notice and inspecting.genome == ORIGINAL
    app.drag(graph, inspecting.node_at("t"), inspecting.node_at("k"))
    assert inspecting.genome.by_id["k"].weights["t"] == 0.3

    curve = graph.drawing.curves[[each[:2] for each in graph.drawing.links].index(("t", "h"))]
    app.click(graph, graph.to_widget(QPointF(curve[7].real, curve[7].imag)))
    assert graph.selection == ("t", "h")
    app.drag(link.phase, QPointF(55, 30), QPointF(30, 2))
    app.drag(
        link.magnitude,
        link.magnitude.rect().center(),
        link.magnitude.rect().center() + QPoint(60, 0),
    )
    size, phase = cmath.polar(inspecting.genome.by_id["h"].weights["t"])
    assert size > 1.2 and phase == pytest.approx(math.pi / 2)
    app.click(link.add)
    assert inspecting.genome.by_id["h"].weights.keys() == {"t", graph.selection}
    app.choose(network.node.inputs, "twist 1")
    app.click(link.remove)
    assert sum(not node.inputs for node in inspecting.genome.nodes) == 1
    inspecting.assert_steps(5)


def test_a_large_network_is_all_there(launch, tmp_path):
    cppn.save(synthetic(150, 1), tmp_path / "large.cppn")
    app = launch(tmp_path / "large.cppn")
    app.key("I")
    inspecting = Inspecting(app)
    graph = inspecting.tab(inspecting.page.network).graph
    graph.fit()
    assert len(graph.drawing.images) == 153
    assert all(graph.visible.contains(graph.box(name)) for name in graph.drawing.places)


def test_each_knob_shows_its_name(inspecting):
    rows = inspecting.tab(inspecting.page.knobs).rows
    assert len({row.knob.name for row in rows}) == 6
    for row in rows:
        assert row.name.isVisible()
        assert row.name.text() == row.control.accessibleName() == row.knob.name


def test_nodes_stay_in_place_until_the_network_is_tidied(app, inspecting):
    network = inspecting.tab(inspecting.page.network)
    graph, before = network.graph, network.graph.drawing.places
    titles = graph.drawing.titles
    graph.select(graph.drawing.links[0][:2])
    app.click(network.link.add)
    added = graph.drawing.places
    assert len(added) == len(before) + 1 and before.items() <= added.items()
    assert graph.visible.contains(graph.box(graph.selection))
    assert titles.items() <= graph.drawing.titles.items()
    app.click(network.node.remove)
    assert graph.drawing.places == before
    app.key("Ctrl+Z")
    assert graph.drawing.places == added
    graph.select(None)
    app.click(network.tidy)
    assert graph.drawing.places.keys() == added.keys() and graph.drawing.places != added


def test_typed_numbers_are_stored_and_set_off_no_shortcut(app, inspecting):
    page, tab = inspecting.page, inspecting.page.styling
    app.click(tab.picker.buttons["engraving"])
    sliders = tab.parameters.sliders
    # 0 and the point are also the keys for Reset and Turn.
    for field, text in ((sliders["swell"].field, "40.5"), (sliders["angle"].field, "-45")):
        type_into(field, text)
        assert inspecting.genome.view == ORIGINAL.view and page.canvas.hasFocus()
    stored = dict(inspecting.genome.parameters)
    assert (stored["swell"], stored["angle"]) == (0.405, 0.25)
    assert (sliders["swell"].field.text(), sliders["angle"].field.text()) == ("40.5%", "-45°")
    type_into(page.framing.zoom, "250")
    type_into(page.framing.turn, "30")
    assert (inspecting.genome.view.zoom, inspecting.genome.view.rotation) == (2.5, -30)
    inspecting.assert_steps(5)


def test_flat_inks_are_swatches(app, inspecting):
    tab, colors = inspecting.page.styling, inspecting.page.colors
    app.click(tab.picker.buttons["inks"])
    app.click(tab.ground.buttons[1])
    assert ORIGINAL.palette.colors[inspecting.genome.ink_stops[0]] == tab.ground.colors[1]
    tab.ground.buttons[1].setFocus()
    app.key("Left")
    assert ORIGINAL.palette.colors[inspecting.genome.ink_stops[0]] == tab.ground.colors[0]

    inspecting.tab(colors)
    assert not colors.bar.isVisible()
    first, *rest = ORIGINAL.palette.colors
    held, onto = (colors.swatches.buttons[place] for place in (0, 2))
    app.drag(held, held.rect().center(), onto.geometry().center() - held.pos())
    assert inspecting.genome.palette.colors == [*rest[:2], first, *rest[2:]]
    app.click(colors.add)
    type_into(colors.mixer.hex, "f80")
    assert inspecting.genome.palette.colors[-2:] == [rest[-1], "#ff8800"]
    type_into(colors.mixer.hex, "orangey")
    assert "#rrggbb" in app.notice and colors.mixer.hex.text() == "#ff8800"
    inspecting.assert_steps(6)


def test_the_keyboard_pulls_and_walks_the_network(app, inspecting):
    page = inspecting.page
    app.click(page.tools.buttons["pull"])
    for keys in ("Up", "Shift+Right"):
        app.key(keys)
    assert inspecting.genome.pulls and inspecting.genome.view == ORIGINAL.view
    graph = inspecting.tab(page.network).graph
    graph.setFocus()
    app.key("Left")
    assert graph.selection == ORIGINAL.outputs[0]
    app.key("Left")
    places = graph.drawing.places
    assert places[graph.selection].real < places[ORIGINAL.outputs[0]].real
