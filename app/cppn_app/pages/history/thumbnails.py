"""The history's pictures, each read and rendered when it is first painted."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from cppn.errors import SketchbookError
from cppn.export.contact_sheet import contact_sheet, usual_aspect
from cppn.model.view import size_for
from cppn.rendering import render
from cppn.sketchbook import Ref, Sketchbook
from cppn.workspace import Workspace
from cppn_app.widgets import theme
from cppn_app.widgets.controls import fitted
from cppn_app.workers.render_queue import RenderQueue, to_image

_WHOLE_GRID_SIDE = 240  # from this size on, a step shows all of its pictures
_CACHE_BYTES = 96 * 2**20


class _Key(NamedTuple):
    picture: Ref
    side: int
    whole_grid: bool


def _thumbnail(book: Sketchbook, key: _Key, cancel: Event) -> QImage:
    try:
        if key.whole_grid:
            genomes = book.generation(key.picture.generation).genomes
            tile = key.side // math.ceil(math.sqrt(len(genomes)))
            return to_image(
                contact_sheet(genomes, *size_for(usual_aspect(genomes), tile), gap=2, samples=2)
            )
        genome = book.picture(key.picture).genome
    except SketchbookError:  # one damaged grid must not hide the rest; a click on it says why
        return to_image(np.zeros((1, 1, 3), np.uint8))
    return to_image(render(genome, *size_for(genome.aspect, key.side), 2, cancel=cancel))


class Thumbnails:
    def __init__(self, view: QWidget, workspace: Workspace, queue: RenderQueue) -> None:
        self._view, self._workspace, self._queue = view, workspace, queue
        self._images: OrderedDict[_Key, QImage] = OrderedDict()
        self._latest: dict[Ref, _Key] = {}
        self._asked: set[_Key] = set()
        self._missing: list[_Key] = []
        self._bytes = 0

    def __len__(self) -> int:
        return len(self._images)

    def forget(self) -> None:
        self._ask_only([])
        self._images.clear()
        self._latest.clear()
        self._bytes = 0

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Paint inside it. What was missing is then asked for, and older requests are dropped."""
        self._missing = []
        yield
        self._ask_only(self._missing)

    def paint(self, painter: QPainter, box: QRectF, picture: Ref) -> None:
        """Until the right size is ready, any other stands in."""
        side = 2 ** math.ceil(math.log2(box.width() * self._view.devicePixelRatioF()))
        key = _Key(picture, side, box.width() >= _WHOLE_GRID_SIDE)
        if key in self._images:
            self._images.move_to_end(key)
        else:
            self._missing.append(key)
            key = self._latest.get(picture, key)
        painter.fillRect(box, theme.PANEL)
        if (image := self._images.get(key)) is not None:
            painter.drawImage(fitted(box, image.width() / image.height()), image)

    def _ask_only(self, wanted: list[_Key]) -> None:
        for key in self._asked.difference(wanted):
            self._queue.cancel(key)
        for key in wanted:
            if key not in self._asked:
                work = partial(_thumbnail, self._workspace.book, key)
                self._queue.request(key, work, partial(self._keep, key), lateness=1)
        self._asked = set(wanted)

    def _keep(self, key: _Key, image: QImage) -> None:
        self._images[key], self._latest[key.picture] = image, key
        self._bytes += image.sizeInBytes()
        while self._bytes > _CACHE_BYTES:
            self._bytes -= self._images.popitem(last=False)[1].sizeInBytes()
        self._view.update()
