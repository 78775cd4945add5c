"""One way to film a motion: its size, rate and quality, and the file that those make."""

import io
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Event
from typing import Any, BinaryIO, Self

import numpy as np

from cppn.errors import OptionError, require_extra, require_range
from cppn.export.printing import Print
from cppn.formats import animation, png, video
from cppn.model.view import size_for
from cppn.motion import Film, Frame, Loop
from cppn.rendering import Pixels, Raster
from cppn.rendering.renderer import draw

USUAL_FILM_SIDE = 640
USUAL_GIF_LIMIT = 8_000_000
MAX_FRAMES = 100_000
MAX_FILM_SIDE = 8192
QUALITIES = {
    ".gif": (256, 256, 128),
    ".webp": (90, 75, 55),
    ".mp4": (16, 21, 26),
    ".mov": (2, 6, 12),
    ".webm": (15, 26, 36),
    "": (0,),
}
"""From the best down: a GIF's colours, WebP's quality, and how coarse a video is. A GIF is
better small than banded."""
WITH_ALPHA = (".webp", ".mov", ".webm", "")

_MOST_FPS = 240
_GIF_MAX_FPS = 50  # viewers slow a faster GIF down
_TICKS = {".gif": animation.GIF_TICKS, ".webp": animation.WEBP_TICKS}
_FRAMES_TRIED = 4
_FRAMES_TRIED_IN_A_ROW = 12
_COLORS_SEEN_AT, _COLORS_SEEN_IN = 200, 8  # pixels a side, and frames


def _even(side: float) -> int:
    return max(2 * round(side / 2), 2)


def make_frame(
    frame: Frame,
    raster: Raster,
    alpha: bool,
    encode: Callable[[Pixels], Any],
    cancel: Event | None = None,
) -> Any:
    """Runs on a worker."""
    return encode(draw(frame.tape(alpha=alpha), raster, threads=1, cancel=cancel))


@dataclass(frozen=True, kw_only=True)
class FilmPlan:
    film: Film
    suffix: str
    """Empty for a folder of PNG frames."""
    width: int
    height: int
    frames: int
    fps: float
    samples: int | None = None
    transparent: bool = False
    grade: int = 0
    """Which of the format's qualities."""

    @classmethod
    def of(
        cls,
        film: Film,
        suffix: str,
        width: int | None = None,
        height: int | None = None,
        *,
        fps: float,
        frames: int | None = None,
        seconds: float | None = None,
        **rest: Any,
    ) -> Self:
        """What is not given follows from the film. Its length is rounded to whole frames."""
        require_range("fps", fps, 1, _MOST_FPS)
        if width is None:
            usual = size_for(film.aspect, USUAL_FILM_SIDE, multiple=2)[0]
            width = usual if height is None else _even(height * film.aspect)
        height = _even(width / film.aspect) if height is None else height
        if frames is None:
            frames = max(round((seconds or film.seconds) * fps), 1)
        return cls(
            film=film, suffix=suffix, width=width, height=height, frames=frames, fps=fps, **rest
        )

    def check(self) -> None:
        Raster(self.width, self.height, self.samples).check()
        if self.suffix not in QUALITIES:
            raise OptionError(
                "a film is .gif, .webp, .mp4, .mov, .webm, or a folder for PNG frames, "
                f"not {self.suffix}"
            )
        require_range("a film's side", max(self.width, self.height), 1, MAX_FILM_SIDE)
        require_range("fps", self.fps, 1, self.most_fps)
        require_range("frames", self.frames, 1, MAX_FRAMES)
        if self.transparent and self.suffix not in WITH_ALPHA:
            raise OptionError(
                "a transparent film must be ProRes (.mov), WebM, WebP, or a folder of PNG frames"
            )
        if self.codec:
            require_extra("av", "video", self.codec.title)
        if self.suffix == ".mp4" and (self.width % 2 or self.height % 2):
            raise OptionError("an MP4's width and height must be even")

    @property
    def codec(self) -> video.Codec | None:
        return video.CODECS.get(self.suffix)

    @property
    def most_fps(self) -> int:
        return _GIF_MAX_FPS if self.suffix == ".gif" else _MOST_FPS

    @property
    def seconds(self) -> float:
        """How long the file plays."""
        ticks = _TICKS.get(self.suffix)
        return round(self.frames * ticks / self.fps) / ticks if ticks else self.frames / self.fps

    @property
    def quality(self) -> int:
        return QUALITIES[self.suffix][self.grade]

    @property
    def raster(self) -> Raster:
        return Print(self.width, self.height, self.samples).raster_for(self.film.at(0).genome)

    def frame(self, index: int) -> Frame:
        return self.film.at(index / (self.frames if self.film.loops else max(self.frames - 1, 1)))

    def encoder(self) -> Callable[[Pixels], Any]:
        if self.suffix == ".webp":
            return partial(animation.webp_frame, quality=self.quality)
        if self.suffix != ".gif":
            return video.without_fringe if self.codec else png.encode
        if not isinstance(self.film, Loop):
            return partial(animation.gif_frame, count=self.quality)
        # With colours of its own in each frame, the bands of a gradient would flicker.
        small = self.raster._replace(width=_COLORS_SEEN_AT, height=_COLORS_SEEN_AT, samples=2)
        small = small._replace(aspect=self.width / self.height)
        seen = [
            draw(self.film.at(i / _COLORS_SEEN_IN).tape(), small) for i in range(_COLORS_SEEN_IN)
        ]
        colors = animation.gif_colors(np.concatenate(seen), self.quality)
        return partial(animation.gif_frame, count=self.quality, colors=colors)

    def write(self, stream: BinaryIO, made: Iterable[Any]) -> None:
        """From what the encoder made of each frame."""
        if self.suffix == ".gif":
            animation.write_gif(stream, made, self.raster, self.fps)
        elif self.suffix == ".webp":
            animation.write_webp(stream, made, self.raster, self.fps, alpha=self.transparent)
        elif self.codec:
            video.write(
                stream,
                self.codec,
                made,
                self.raster,
                fps=self.fps,
                count=self.frames,
                quality=self.quality,
                alpha=self.transparent,
            )
        else:
            stream.writelines(made)

    def _bytes_of(self, made: Sequence[Any]) -> int:
        replace(self, frames=len(made)).write(stream := io.BytesIO(), made)
        return len(stream.getvalue())

    def estimate(self, cancel: Event | None = None) -> int:
        """Its size in bytes, from a few of its frames."""
        key_every = self.codec.key_every if self.codec else 1
        stores_changes = key_every > 1
        count = min(_FRAMES_TRIED_IN_A_ROW if stores_changes else _FRAMES_TRIED, self.frames)
        first = (self.frames - count) // 3
        indices = [
            first + i if stores_changes else (2 * i + 1) * self.frames // (2 * count)
            for i in range(count)
        ]
        encode, raster = self.encoder(), self.raster
        made = [
            make_frame(self.frame(i), raster, self.transparent, encode, cancel) for i in indices
        ]
        whole = self._bytes_of(made)
        if not stores_changes or count == 1:
            return whole * self.frames // count
        key = self._bytes_of(made[:1])
        changes = max(whole - key, 0) * self.frames // (count - 1)
        return key * math.ceil(self.frames / key_every) + changes
