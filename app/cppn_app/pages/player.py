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
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.marks.tables import with_tables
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
_KEPT_BYTES = 2_000_000  # of one picture's laid-out frames
_BYTES_TO_A_FRAME = 1500  # besides its copies


class Reel:
    """A loop, frame by frame. A scene is laid out for each, so those are kept for the next lap."""

    def __init__(self, genome: Genome) -> None:
        self.genome, self._loop = genome, Loop(genome)
        self._frames = max(round(1000 * self._loop.seconds / _FRAME_MS), 1)
        self._kept: dict[int, Drawable] = {}
        self._room = 0
        sample = self._loop.at(0.5).tape()  # and now all that it runs has been traced
        if isinstance(sample, Composite):
            size = sum(each.nbytes for each in (sample.wholes, sample.reals, sample.boxes))
            self._room = _KEPT_BYTES // (size + _BYTES_TO_A_FRAME)

    def at(self, seconds: float) -> Drawable:
        frame = round(1000 * seconds / _FRAME_MS) % self._frames
        if (drawable := self._kept.get(frame)) is None:
            drawable = self._loop.at(frame / self._frames).tape()
            if len(self._kept) < self._room:
                self._kept[frame] = drawable
        return drawable


def _prepared(genomes: Sequence[Genome], _: Event) -> list[Reel]:
    return [Reel(genome) for genome in genomes]


def _drawn(
    work: Sequence[tuple[Reel, Raster]], seconds: float, _: Event
) -> tuple[list[QImage], float]:
    """And the seconds that went on placing copies and marks, which fewer pixels would not cut."""
    began = time.monotonic()
    frames = [(with_tables(reel.at(seconds), raster, keep=False), raster) for reel, raster in work]
    laying_out = time.monotonic() - began
    images = [to_image(draw_rows(frame, raster, 0, raster.height)) for frame, raster in frames]
    return images, laying_out


class Player(QObject):
    presented = Signal()

    def __init__(
        self, parent: QObject, services: Services, views: Callable[[], Sequence[PictureView]]
    ) -> None:
        super().__init__(parent)
        self._workspace, self._queue, self._views = services.workspace, services.queue, views
        self._reels: dict[PictureView, Reel] = {}
        self._batches = [(self, batch) for batch in range(min(THREADS, core_count()))]
        self._effort, self._started = 1.0, 0.0
        self._is_late = False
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
            for view in self._reels:
                view.show_moving(None)

    def _reel_of(self, view: PictureView) -> Reel | None:
        reel = self._reels.get(view)
        return reel if reel and reel.genome is view.genome else None

    def _prepare(self, views: Sequence[PictureView]) -> None:
        """A few at a time, so that the first start at once and a new grid is not kept waiting."""
        genomes = [view.genome for view in views if view.genome]

        def done(reels: list[Reel]) -> None:
            self._reels.update(zip(views, reels, strict=True))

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
        waiting = [view for view in views if not self._reel_of(view)]
        if waiting and not self._queue.is_pending(self):
            self._prepare(waiting[:_PREPARED_AT_ONCE])
        self._is_late = any(map(self._queue.is_pending, self._batches))
        if not self._is_late:
            self._draw(
                [(view, reel) for view in views if (reel := self._reel_of(view))], adapt=not waiting
            )

    def _adapt(self, drawing: float, laying_out: float) -> None:
        """Where laying out is the slower, a coarser picture would gain too little."""
        spent = min(self._effort, 1) if self._effort < _SMOOTH_FROM else _SMOOTH_FROM
        affordable = spent * max(_BUDGET, laying_out) / (drawing + 1e-4)
        most = _EFFORTS[1] if laying_out < _BUDGET else 1.0
        effort = self._effort * (affordable / self._effort) ** _ADAPTING
        self._effort = min(max(effort, _EFFORTS[0]), most)

    def _draw(self, moving: list[tuple[PictureView, Reel]], *, adapt: bool) -> None:
        began, batches = time.monotonic(), self._batches[: len(moving)]

        def done(own: list[tuple[PictureView, Reel]], drawn: tuple[list[QImage], float]) -> None:
            images, laying_out = drawn
            for (view, reel), image in zip(own, images, strict=True):
                if self._reel_of(view) is reel:
                    view.show_moving(image)
            if not any(map(self._queue.is_pending, batches)):
                if adapt:
                    self._adapt(time.monotonic() - began - laying_out, laying_out)
                self.presented.emit()
                if self._is_late:  # to wait for the next tick would halve the rate
                    self._tick()

        for index, key in enumerate(batches):
            own = moving[index :: len(batches)]
            work = [(reel, self._raster(view)) for view, reel in own]
            self._queue.request(
                key, partial(_drawn, work, began - self._started), partial(done, own)
            )
