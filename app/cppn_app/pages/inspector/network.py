"""The network tab: the graph, and under it the controls for the selected node or link."""

import cmath
import math
from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QStackedWidget, QWidget

from cppn.model import editing
from cppn.model.activations import FUNCTIONS, Parameter
from cppn.model.genome import Genome
from cppn.workspace.editor import Editing
from cppn_app.pages.inspector.following import follow
from cppn_app.pages.inspector.graph import Graph
from cppn_app.widgets.controls import (
    STRETCH,
    button,
    choices,
    column,
    described,
    label,
    on_delete,
    row,
    set_quietly,
    slider_of,
)
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.numbers import Scale
from cppn_app.workers.render_queue import RenderQueue

_HELP = "Click a node or a link to change it. Drag from one node to another to link them."
_STRENGTH = Scale(0.01, 100, decimals=3, drag_decimals=3, is_ratio=True, limits=(0, 1e6))


def _menu(name: str, tip: str, chosen: Callable[[str], object]) -> QComboBox:
    """A drop-down that acts on a choice, and then shows its name again."""
    box = choices(name, tip)
    box.setPlaceholderText(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(10)

    def activated(index: int) -> None:
        value = box.itemData(index)
        box.setCurrentIndex(-1)
        chosen(value)

    box.activated.connect(activated)
    return box


def _fill(box: QComboBox, items: dict[str, str]) -> None:
    box.clear()
    for value, text in items.items():
        box.addItem(text, value)
    box.setCurrentIndex(-1)
    box.setEnabled(bool(items))


def _parameter_box(spec: Parameter) -> QCheckBox | QDoubleSpinBox:
    if spec.kind is bool:
        return described(QCheckBox(spec.name), spec.name, "Land in the middle of each sector")
    box = QDoubleSpinBox(prefix=f"{spec.name} = ")
    box.setKeyboardTracking(False)
    low, high = spec.limits
    if spec.kind is int:
        box.setDecimals(0)
        box.setRange(low - (not spec.required), high)
        box.setSpecialValueText("" if spec.required else f"no {spec.name}")
    else:
        box.setDecimals(3)
        box.setSingleStep(0.1)
        box.setRange(max(low + 0.001, -999), min(high, 999))
    return described(box, spec.name, f"The function's parameter {spec.name}")


class NodeControls(QWidget):
    def __init__(self, editor: Editing, graph: Graph) -> None:
        super().__init__()
        self._editor, self._graph, self.name = editor, graph, ""
        self.function = choices("Function", "What this node computes", ((n, n) for n in FUNCTIONS))
        self.function.textActivated.connect(lambda fn: self._apply(editing.set_function, fn))
        self.specs = {spec.name: spec for f in FUNCTIONS.values() for spec in f.parameters}
        self.parameters = {name: _parameter_box(spec) for name, spec in self.specs.items()}
        for name, box in self.parameters.items():
            signal = box.toggled if isinstance(box, QCheckBox) else box.valueChanged
            signal.connect(lambda value, name=name: self._set_parameter(name, value))
        self.inputs = _menu(
            "Its links", "Select a link that feeds it", lambda s: graph.select((s, self.name))
        )
        self.link_from = _menu(
            "Link from", "Add a link to this node", lambda s: graph.link(s, self.name)
        )
        self.output = _menu("Use as output", "Use this node as an output", self._make_output)
        self.remove = button(
            "Remove",
            "Remove this node and its links (Delete)",
            lambda: self._apply(editing.remove_node),
        )
        self.setLayout(
            column(
                row(self.function, *self.parameters.values(), STRETCH),
                row(self.inputs, self.link_from, self.output, STRETCH, self.remove),
            )
        )

    def _apply(self, edit: Callable[..., Genome], *arguments: object) -> None:
        self._editor.apply(lambda genome: edit(genome, self.name, *arguments))

    def _make_output(self, index: str) -> None:
        self._editor.apply(lambda genome: editing.set_output(genome, int(index), self.name))

    def _set_parameter(self, name: str, value: float) -> None:
        node = self._editor.genome.by_id[self.name]
        values = node.options | {name: value}
        if self.specs[name].kind is int and value < self.specs[name].limits[0]:
            del values[name]
        self._editor.nudge(lambda genome: editing.set_function(genome, node.id, node.fn, **values))

    def show_node(self, name: str) -> None:
        self.name, genome = name, self._editor.genome
        node, names = genome.by_id[name], self._graph.titles(genome)
        self.function.setCurrentText(node.fn)
        for key, box in self.parameters.items():
            box.setVisible(self.specs[key] in node.function.parameters)
            set_quietly(box, node.options.get(key, 0))
        _fill(self.inputs, {source: names[source] for source in node.weights})
        _fill(
            self.link_from, {n: text for n, text in names.items() if n not in (name, *node.weights)}
        )
        _fill(self.output, {str(i): role for i, role in enumerate(genome.style.outputs)})


class LinkControls(QWidget):
    def __init__(self, editor: Editing, graph: Graph) -> None:
        super().__init__()
        self._editor, self._graph, self.ends = editor, graph, ("", "")
        self._phase = 0.0
        self.title = label()
        self.magnitude = slider_of("Strength", "How much the link counts", _STRENGTH)
        self.phase = Dial("Phase", "The link's phase. Half a turn changes its sign", 60)
        follow(editor, self.magnitude, lambda g, size: self._set(g, size, self._phase))
        follow(
            editor,
            self.phase,
            lambda g, degrees: self._set(g, abs(self._weight(g)), math.radians(degrees)),
        )
        self.add = button(
            "Add node", "Open a second path beside this link, through a new node", self._add_node
        )
        self.remove = button(
            "Remove",
            "Remove this link (Delete)",
            lambda: editor.apply(lambda g: editing.remove_link(g, *self.ends)),
        )
        sliders = column(
            row(self.title, STRETCH, self.add, self.remove),
            row(label("Strength", dim=True), self.magnitude),
        )
        self.setLayout(row(sliders, label("Phase", dim=True), self.phase, spacing=10))
        self.title.setMinimumWidth(1)

    def _weight(self, genome: Genome) -> complex:
        weight = genome.by_id[self.ends[1]].weights[self.ends[0]]
        return weight / 2 if math.isinf(math.hypot(weight.real, weight.imag)) else weight

    def _set(self, genome: Genome, magnitude: float, phase: float) -> Genome:
        self._phase, weight = phase, cmath.rect(magnitude, phase)
        # Rounded, so that half a turn is exactly real.
        weight = complex(round(weight.real, 9), round(weight.imag, 9))
        return editing.set_weight(genome, *self.ends, weight)

    def _add_node(self) -> None:
        genome, name = editing.add_node(self._editor.genome, *self.ends)
        self._editor.apply(lambda _: genome)
        self._graph.select(name)

    def show_link(self, ends: tuple[str, str]) -> None:
        self.ends = ends
        weight = self._weight(self._editor.genome)
        self._phase = cmath.phase(weight)
        self.magnitude.field.show_number(abs(weight))
        self.phase.field.show_number(math.degrees(self._phase))
        titles = self._graph.titles(self._editor.genome)
        self.title.setText(" → ".join(titles[end] for end in ends))


class Network(QWidget):
    def __init__(self, editor: Editing, queue: RenderQueue) -> None:
        super().__init__()
        self._editor = editor
        self.graph = Graph(editor, queue)
        self.node, self.link = NodeControls(editor, self.graph), LinkControls(editor, self.graph)
        self.nodes = _menu("Select a node", "Select a node by name", self.graph.select)
        help_page = QWidget()
        fit = button("Fit", "Show the whole network", self.graph.fit)
        self.tidy = button("Tidy", "Lay the nodes out afresh", self.graph.tidy)
        tools = column(self.nodes, row(fit, self.tidy))
        help_page.setLayout(row(label(_HELP, dim=True, wrap=True), tools))
        self.controls = QStackedWidget()
        for page in (help_page, self.node, self.link):
            self.controls.addWidget(page)
        layout = column(self.graph, column(self.controls, margin=8), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        on_delete(self.graph, self._remove)
        editor.settled.connect(self._refresh)
        self.graph.selection_changed.connect(self._show_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def forget(self) -> None:
        self.graph.forget()

    def _refresh(self) -> None:
        if self.isVisible():
            self.graph.refresh()
            self._show_selection()

    def _remove(self) -> None:
        if (page := self.controls.currentWidget()) in (self.node, self.link):
            (self.node if page is self.node else self.link).remove.click()

    def _show_selection(self) -> None:
        nodes, selection = self._editor.genome.by_id, self.graph.selection
        if isinstance(selection, str) and selection in nodes:
            self.node.show_node(selection)
            self.controls.setCurrentWidget(self.node)
        elif (
            isinstance(selection, tuple)
            and selection[1] in nodes
            and selection[0] in nodes[selection[1]].weights
        ):
            self.link.show_link(selection)
            self.controls.setCurrentWidget(self.link)
        else:
            titles = self.graph.titles(self._editor.genome)
            _fill(self.nodes, {name: titles[name] for name in nodes})
            self.controls.setCurrentIndex(0)
