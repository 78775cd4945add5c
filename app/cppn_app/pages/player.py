"""Sets the grid moving, at whatever resolution keeps it smooth."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from cppn.model.genome import Genome
from cppn.motion import Loop
from cppn.rendering import Raster
from cppn.rendering.renderer import core_count, draw_rows
from cppn_app.widgets.controls import is_on_screen
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import THREADS, to_image
from cppn_app.workers.services import Services

_FRAME_MS = 33
_BUDGET = 0.02  # seconds for drawing a frame, which leaves time to paint it
_EFFORTS = (0.02, 5.0)  # samples for each pixel on screen
_ADAPTING = 0.2  # of the way to what the last frame could have afforded
_SMOOTH_FROM = 4.0
_PREPARED_AT_ONCE = 3

Work = tuple[Loop, Raster]


def _prepared(genomes: Sequence[Genome], _: Event) -> list[Loop]:
    loops = [Loop(genome) for genome in genomes]
    for loop in loops:
        loop.at(0.5).tape()  # which is then at hand for every frame
    return loops


def _drawn(work: Sequence[Work], seconds: float, _: Event) -> list[QImage]:
    frames = ((loop.at(seconds / loop.seconds % 1), raster) for loop, raster in work)
    return [to_image(draw_rows(frame.tape(), raster, 0, raster.height)) for frame, raster in frames]


class Player(QObject):
    presented = Signal()

    def __init__(
        self, parent: QObject, services: Services, views: Callable[[], Sequence[PictureView]]
    ) -> None:
        super().__init__(parent)
        self._workspace, self._queue, self._views = services.workspace, services.queue, views
        self._loops: dict[PictureView, tuple[Genome, Loop]] = {}
        self._batches = [(self, batch) for batch in range(min(THREADS, core_count()))]
        self._effort, self._started = 1.0, 0.0
        self.clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.clock.timeout.connect(self._tick)

    def set_running(self, running: bool) -> None:
        if running and not self.clock.isActive():
            self._started = time.monotonic()
            self.clock.start()
        elif not running:
            self.clock.stop()
            for key in (self, *self._batches):
                self._queue.cancel(key)
            for view in self._loops:
                view.show_moving(None)

    def _loop_of(self, view: PictureView) -> Loop | None:
        genome, loop = self._loops.get(view, (None, None))
        return loop if genome is view.genome else None

    def _prepare(self, views: Sequence[PictureView]) -> None:
        """A few at a time, so that the first start at once and a new grid is not kept waiting."""
        genomes = [view.genome for view in views if view.genome]

        def done(loops: list[Loop]) -> None:
            self._loops.update(zip(views, zip(genomes, loops, strict=True), strict=True))

        self._queue.request(self, partial(_prepared, genomes), done, lateness=3)

    def _raster(self, view: PictureView) -> Raster:
        size = (
            view.area.size() * view.devicePixelRatioF() * min(self._effort, 1) ** 0.5 / view.repeats
        )
        aspect = view.genome.aspect if view.genome and view.repeats > 1 else None
        width, height = max(round(size.width()), 1), max(round(size.height()), 1)
        return Raster(width, height, 2 if self._effort >= _SMOOTH_FROM else 1, aspect=aspect)

    def _tick(self) -> None:
        if self._workspace.activity:  # breeding comes first
            return
        views = [view for view in self._views() if view.is_sharp and is_on_screen(view)]
        waiting = [view for view in views if not self._loop_of(view)]
        if waiting and not self._queue.is_pending(self):
            self._prepare(waiting[:_PREPARED_AT_ONCE])
        if not any(map(self._queue.is_pending, self._batches)):
            self._draw(
                [(view, loop) for view in views if (loop := self._loop_of(view))], adapt=not waiting
            )

    def _draw(self, moving: list[tuple[PictureView, Loop]], *, adapt: bool) -> None:
        began, batches = time.monotonic(), self._batches[: len(moving)]

        def done(own: list[tuple[PictureView, Loop]], images: list[QImage]) -> None:
            for (view, loop), image in zip(own, images, strict=True):
                if self._loop_of(view) is loop:
                    view.show_moving(image)
            if not any(map(self._queue.is_pending, batches)):
                if adapt:
                    spent = min(self._effort, 1) if self._effort < _SMOOTH_FROM else _SMOOTH_FROM
                    affordable = spent * _BUDGET / (time.monotonic() - began + 1e-4)
                    self._effort = min(
                        max(self._effort * (affordable / self._effort) ** _ADAPTING, _EFFORTS[0]),
                        _EFFORTS[1],
                    )
                self.presented.emit()

        for index, key in enumerate(batches):
            own = moving[index :: len(batches)]
            work = [(loop, self._raster(view)) for view, loop in own]
            self._queue.request(
                key, partial(_drawn, work, began - self._started), partial(done, own)
            )
