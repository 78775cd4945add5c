"""The network as a layered graph. Each node shows the picture that it computes."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from cppn.inspection import diagram
from cppn.model import editing
from cppn.model.genome import Genome
from cppn.model.network import INPUTS, Link
from cppn.workspace.editor import Editing
from cppn_app.widgets import badges, theme
from cppn_app.widgets.canvas import KEY_STEPS
from cppn_app.widgets.function_plot import title_of
from cppn_app.widgets.pan_zoom import PanZoom
from cppn_app.workers.render_queue import RenderQueue, to_image

Selection = str | tuple[str, str] | None
"""A node's id, or a link's source and target."""

_SIDE, _ACROSS, _DOWN = 64, 104, 150
_NAMES_ABOVE = 0.4
_MOST_LINKS = 1500  # above it, only the selected node's are drawn
_MOST_BROAD_LINKS = 150
_CLICK_REACH = 7  # pixels
_NEW_WEIGHT = 0.3
_ALONG = (1 - np.cos(np.linspace(0, np.pi, 19))) / 2  # closer near the ends, where a link bends
_BACKWARD_SWING = 200
_SIDEWAYS_COST = 2  # for the arrow keys, against going straight on


class _Drawing(NamedTuple):
    """All that painting needs, made on another thread."""

    genome: Genome
    layout: dict[str, diagram.Place]
    """With the nodes that edits have removed."""
    places: dict[str, complex]
    images: dict[str, QImage]
    titles: dict[str, str]
    links: list[Link]
    curves: np.ndarray


def _curves(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Each leaves rightwards and arrives from the left, even if an edit made it run backwards."""
    spans = (ends - starts)[:, None]
    swing = np.where(spans.real > 0, 0, _BACKWARD_SWING - spans.real)
    across = spans.real * _ALONG + swing * _ALONG * (1 - _ALONG) * (1 - 2 * _ALONG)
    return np.asarray(starts[:, None] + across + 1j * spans.imag * _ALONG**2 * (3 - 2 * _ALONG))


def _prepare(genome: Genome, titles: dict[str, str], earlier: dict[str, diagram.Place]) -> _Drawing:
    layout = diagram.extended_layout(genome, earlier)
    places = {
        name: complex(column * _ACROSS, row * _DOWN)
        for name, (column, row) in layout.items()
        if name in INPUTS or name in genome.by_id
    }
    pictures = diagram.node_pictures(genome, 2 * _SIDE)
    links = [link for link in genome.links if link.source != "bias"]
    curves = _curves(
        np.array([places[link.source] + _SIDE / 2 for link in links], complex),
        np.array([places[link.target] - _SIDE / 2 for link in links], complex),
    )
    images = {name: to_image(pictures[name]) for name in places}
    return _Drawing(genome, layout, places, images, titles, links, curves)


def _link_pen(genome: Genome, link: Link, emphasis: float) -> QPen:
    """Warm for positive and cool for negative, or a phasor's phase as hue. Thicker is stronger."""
    weight = link.weight
    if weight.imag and (genome.is_phasor(link.source) or genome.is_phasor(link.target)):
        color = QColor.fromHsvF((cmath.phase(weight) / math.tau + 0.07) % 1, 0.62, 1)
    else:
        color = QColor(theme.POSITIVE if weight.real >= 0 else theme.NEGATIVE)
    strength = math.tanh(math.hypot(weight.real, weight.imag) / 2)
    color.setAlphaF(min(1, emphasis * (0.35 + 0.65 * strength)))
    style = Qt.PenStyle.DashLine if weight.real < 0 and emphasis > 1 else Qt.PenStyle.SolidLine
    return QPen(color, 0.8 + 3 * strength, style)


class Graph(PanZoom):
    selection_changed = Signal()
    zoom_range = (0.04, 3.0)

    def __init__(self, editor: Editing, queue: RenderQueue) -> None:
        super().__init__()
        self._editor, self._queue = editor, queue
        self.drawing: _Drawing | None = None
        self.selection: Selection = None
        self._wire: tuple[str, QPointF] | None = None
        self._strokes: dict[int, QPolygonF] = {}
        self._numbers: dict[str, int] = {}
        self.setAccessibleName("Network")
        self.setAccessibleDescription("The arrow keys go from node to node")
        self.setMinimumSize(280, 160)

    def titles(self, genome: Genome) -> dict[str, str]:
        """Ids are for files. People get the function, and a number that edits leave alone."""
        titles = {name: name for name in INPUTS}
        for node in genome.nodes:
            number = self._numbers.setdefault(node.id, len(self._numbers) + 1)
            titles[node.id] = f"{title_of(node.fn)} {number}"
        return titles

    def refresh(self) -> None:
        genome = self._editor.genome
        if not self.drawing or self.drawing.genome is not genome:
            titles, earlier = self.titles(genome), self.drawing.layout if self.drawing else {}
            self._queue.request(self, lambda _: _prepare(genome, titles, earlier), self._show, 1)

    def forget(self) -> None:
        self._queue.cancel(self)
        self._numbers.clear()
        self.drawing = self.selection = None

    def tidy(self) -> None:
        """Lay it out afresh, which no edit does."""
        self.drawing = None
        self.refresh()

    def _show(self, drawing: _Drawing) -> None:
        old, self.drawing, self._strokes = self.drawing, drawing, {}
        places = np.array(list(drawing.places.values()))
        self.bounds = QRectF(
            QPointF(0, places.imag.min()), QPointF(places.real.max(), places.imag.max())
        )
        if old is None:
            self.fit(smallest=0.45)
        elif isinstance(self.selection, str) and self.selection not in old.places:
            self.select(self.selection)  # a new node, which may lie out of sight
        self.update()

    def fit(self, smallest: float = 0.0) -> None:
        """All of it, or if that would be too small to read, the end with the outputs."""
        whole = self.bounds.adjusted(-_SIDE, -_SIDE, _SIDE, _SIDE)
        zoom = min(self.width() / whole.width(), self.height() / whole.height(), 1.3)
        self.zoom = max(zoom, smallest, self.zoom_range[0])
        across = max(whole.center().x(), whole.right() - self.width() / self.zoom / 2)
        self.look_at(QPointF(across, whole.center().y()))

    def select(self, selection: Selection) -> None:
        self.selection = selection
        name = selection[1] if isinstance(selection, tuple) else selection
        if self.drawing and name in self.drawing.places:
            self._reveal(self.box(name))
        self.update()
        self.selection_changed.emit()

    def _reveal(self, box: QRectF) -> None:
        """Move as little as shows all of it, so that the other nodes are easy to find again."""
        view = self.visible
        if not view.contains(box):
            box = box.adjusted(-_SIDE / 2, -_SIDE / 2, _SIDE / 2, _SIDE / 2)
            across = min(box.left() - view.left(), 0) + max(box.right() - view.right(), 0)
            down = min(box.top() - view.top(), 0) + max(box.bottom() - view.bottom(), 0)
            self.look_at(self.centre + QPointF(across, down))

    def box(self, name: str) -> QRectF:
        assert self.drawing is not None
        place = self.drawing.places[name]
        return QRectF(place.real - _SIDE / 2, place.imag - _SIDE / 2, _SIDE, _SIDE)

    def draw(self, painter: QPainter) -> None:
        if (drawing := self.drawing) is None:
            return
        view = self.visible.adjusted(-_SIDE, -_SIDE, _SIDE, _SIDE)
        self._draw_links(painter, drawing, view)
        font = painter.font()  # names stay legible as the graph shrinks, until they would collide
        font.setPixelSize(round(max(12, 10 / max(self.zoom, _NAMES_ABOVE))))
        painter.setFont(font)
        genome, left, right = drawing.genome, view.left(), view.right()
        for name, place in drawing.places.items():
            if not left < place.real < right or not view.intersects(box := self.box(name)):
                continue
            painter.drawImage(box, drawing.images[name])
            if name == self.selection:
                badges.frame(painter, box.adjusted(-5, -5, 5, 5), 3)
            if self.zoom > _NAMES_ABOVE:
                roles = [
                    role
                    for role, output in zip(
                        (*genome.style.outputs, "outline"), genome.roots, strict=False
                    )
                    if output == name
                ]
                painter.setPen(theme.TEXT)
                painter.drawText(
                    box.adjusted(-80, _SIDE + 3, 80, 40),
                    Qt.AlignmentFlag.AlignHCenter,
                    drawing.titles[name],
                )
                painter.setPen(theme.GOLD)
                painter.drawText(
                    box.adjusted(-80, -1.45 * font.pixelSize(), 80, 0),
                    Qt.AlignmentFlag.AlignHCenter,
                    ", ".join(roles),
                )
        if self._wire:
            painter.setPen(QPen(theme.BRIGHT, 2, Qt.PenStyle.DashLine))
            painter.drawLine(self.box(self._wire[0]).center(), self._wire[1])

    def _draw_links(self, painter: QPainter, drawing: _Drawing, view: QRectF) -> None:
        lefts, rights = drawing.curves.real.min(axis=1), drawing.curves.real.max(axis=1)
        near = np.flatnonzero((lefts < view.right()) & (rights > view.left())).tolist()
        chosen = [
            i for i in near if self.selection in (*drawing.links[i][:2], drawing.links[i][:2])
        ]
        others = [] if len(near) > _MOST_LINKS else [i for i in near if i not in chosen]
        for index in others + chosen:
            link = drawing.links[index]
            # Nearly every node reads the inputs, so those links stay in the background.
            emphasis = (0.3 if link.source in INPUTS else 0.9) * (0.4 if self.selection else 1)
            pen = _link_pen(drawing.genome, link, 3 if index in chosen else emphasis)
            if len(others) > _MOST_BROAD_LINKS and index not in chosen:
                pen.setWidth(0)  # hairlines paint many times faster
            if index not in self._strokes:
                self._strokes[index] = QPolygonF(
                    [QPointF(z.real, z.imag) for z in drawing.curves[index].tolist()]
                )
            painter.setPen(pen)
            painter.drawPolyline(self._strokes[index])

    def _node_at(self, point: QPointF) -> str | None:
        names = self.drawing.places if self.drawing else ()
        return next((name for name in names if self.box(name).contains(point)), None)

    def click(self, point: QPointF) -> None:
        if not self.drawing or not self.drawing.links:
            self.select(None)
            return
        starts, steps = self.drawing.curves[:, :-1], np.diff(self.drawing.curves)
        offsets = complex(point.x(), point.y()) - starts
        apart = np.abs(offsets - steps * (offsets / steps).real.clip(0, 1)).min(axis=1)
        link = self.drawing.links[int(apart.argmin())]
        self.select((link.source, link.target) if apart.min() * self.zoom < _CLICK_REACH else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.to_scene(event.position())
        if (name := self._node_at(point)) is not None:
            self._wire = name, self.box(name).center()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._wire:
            self._wire = self._wire[0], self.to_scene(event.position())
            self.update()
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._wire:
            source, self._wire = self._wire[0], None
            target = self._node_at(self.to_scene(event.position()))
            if target == source:
                self.select(source)
            elif target is not None:
                self.link(source, target)
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys select the nearest node that lies that way."""
        way = KEY_STEPS.get(Qt.Key(event.key()))
        if not (way and self.drawing):
            event.ignore()
            return
        places = self.drawing.places
        name = self.selection[1] if isinstance(self.selection, tuple) else self.selection
        if name not in places:
            self.select(self.drawing.genome.outputs[0])
            return
        seen = {other: (place - places[name]) / way for other, place in places.items()}
        ahead = {
            other: z.real + _SIDEWAYS_COST * abs(z.imag) for other, z in seen.items() if z.real > 0
        }
        if ahead:
            self.select(min(ahead, key=ahead.__getitem__))

    def link(self, source: str, target: str) -> None:
        """Select the link between these two, adding a weak one if there is none."""
        node = self._editor.genome.by_id.get(target)
        weight = node.weights.get(source, _NEW_WEIGHT) if node else _NEW_WEIGHT
        if self._editor.apply(lambda genome: editing.set_weight(genome, source, target, weight)):
            self.select((source, target))
