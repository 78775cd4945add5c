"""Moving pictures: GIF, WebP, MP4 and folders of PNG frames, all in constant memory."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from cppn.errors import OptionError, WriteError, require_extra, require_range
from cppn.export.job import Job
from cppn.files import PathLike, atomic_write, staged
from cppn.formats import animation, png
from cppn.model.canvas import size_for
from cppn.motion import Film, Frame
from cppn.rendering import Pixels, Raster

USUAL_FILM_SIDE = 640
MAX_FRAMES = 100_000
MAX_FILM_SIDE = 8192
_GIF_MAX_FPS = 50  # viewers slow a faster GIF down


class _Format(NamedTuple):
    encode: Callable[[Pixels], Any] | None
    """Runs on a worker."""
    write: Callable[[BinaryIO, Iterable[Any], Raster, float], None] | None


_FORMATS = {
    ".gif": _Format(animation.gif_frame, animation.write_gif),
    ".webp": _Format(animation.webp_frame, animation.write_webp),
    ".mp4": _Format(None, animation.write_mp4),
    "": _Format(png.encode, None),
}


def _make_frame(frame: Frame, raster: Raster, suffix: str) -> Any:
    pixels = frame.draw(raster.width, raster.height, raster.samples, threads=1)
    encode = _FORMATS[suffix].encode
    return encode(pixels) if encode else pixels


def check_film(suffix: str, width: int, height: int, fps: float) -> None:
    if suffix not in _FORMATS:
        raise OptionError(f"a film is .gif, .webp, .mp4, or a folder for PNG frames, not {suffix}")
    require_range("a film's side", max(width, height), 1, MAX_FILM_SIDE)
    require_range("fps", fps, 1, _GIF_MAX_FPS if suffix == ".gif" else 240)
    if suffix == ".mp4":
        require_extra("av", "video", "MP4")
        if width % 2 or height % 2:
            raise OptionError("an MP4's width and height must be even")


def _write_frames(folder: Path, frames: Iterable[bytes]) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        raise WriteError(f"{folder} is not empty: frames need a folder of their own")
    with staged(folder, folder=True) as spare:
        spare.mkdir()
        for number, frame in enumerate(frames):
            (spare / f"frame-{number:05}.png").write_bytes(frame)


def export_film(
    motion: Film,
    path: PathLike,
    width: int | None = None,
    height: int | None = None,
    *,
    frames: int | None = None,
    fps: float = 25,
    samples: int = 2,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """The path's ending chooses the format. With none, it is a new or empty folder for PNGs."""
    usual = size_for(motion.aspect, USUAL_FILM_SIDE, multiple=2)
    width, height = usual[0] if width is None else width, usual[1] if height is None else height
    raster = Raster(width, height, samples)
    raster.check()
    suffix = "" if Path(path).is_dir() else Path(path).suffix.lower()
    check_film(suffix, width, height, fps)
    count = round(motion.seconds * fps) if frames is None else frames
    require_range("frames", count, 1, MAX_FRAMES)
    steps = count if motion.loops else max(count - 1, 1)
    tasks = ((motion.at(index / steps), raster, suffix) for index in range(count))
    with closing(job.results(_make_frame, tasks, count)) as made:
        if write := _FORMATS[suffix].write:
            with atomic_write(path, overwrite=overwrite) as stream:
                write(stream, made, raster, fps)
        else:
            _write_frames(Path(path), made)
