"""Moving pictures: GIF, WebP, MP4 and folders of PNG frames, all in constant memory."""

import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from cppn.export import trading
from cppn.export.job import Job
from cppn.export.takes import USUAL_GIF_LIMIT, Take, make_frame
from cppn.files import PathLike, atomic_write
from cppn.files.writing import new_folder
from cppn.motion import Film


def _made(take: Take, job: Job) -> Generator[Any, None, None]:
    raster, encode = take.raster, take.encoder()
    tasks = ((take.frame(i), raster, take.transparent, encode) for i in range(take.frames))
    return job.results(make_frame, tasks, take.frames)


def export_take(
    wanted: Take,
    path: PathLike,
    *,
    max_size: int | None = None,
    keep_frames: bool = False,
    job: Job = Job(),
    overwrite: bool = False,
) -> str:
    """Gives what was traded for `max_size`, if anything was."""
    wanted.check()
    if not wanted.suffix and max_size is None:
        with new_folder(path, "frames") as spare, closing(_made(wanted, job)) as made:
            for number, frame in enumerate(made):
                (spare / f"frame-{number:05}.png").write_bytes(frame)
        return ""
    take = wanted
    if max_size is not None:
        take, _ = trading.fitted(wanted, max_size, keep_frames=keep_frames, cancel=job.cancel)
    with atomic_write(path, overwrite=overwrite) as stream:
        while True:
            with closing(_made(take, job)) as made:
                take.write(stream, made)
            size = stream.seek(0, os.SEEK_END)
            if max_size is None or size <= max_size:
                return trading.trades(wanted, take)
            take = trading.scaled(take, trading.shrinking(size, max_size))
            stream.seek(0)
            stream.truncate()


def suffix_of(path: PathLike) -> str:
    """The format that a path asks for."""
    return "" if Path(path).is_dir() else Path(path).suffix.lower()


def export_film(
    motion: Film,
    path: PathLike,
    width: int | None = None,
    height: int | None = None,
    *,
    frames: int | None = None,
    fps: float = 25,
    samples: int | None = None,
    transparent: bool = False,
    max_size: int | None = None,
    job: Job = Job(),
    overwrite: bool = False,
) -> str:
    """The path's ending chooses the format. With none, it is a new or empty folder for PNGs.

    To fit `max_size` bytes, it may be made smaller or coarser, and the result says how. A GIF
    that is given no width or height fits 8 MB.
    """
    suffix = suffix_of(path)
    if suffix == ".gif" and (max_size, width, height) == (None, None, None):
        max_size = USUAL_GIF_LIMIT
    wanted = Take.of(
        motion,
        suffix,
        width,
        height,
        fps=fps,
        frames=frames,
        samples=samples,
        transparent=transparent,
    )
    return export_take(
        wanted,
        path,
        max_size=max_size,
        keep_frames=frames is not None,
        job=job,
        overwrite=overwrite,
    )
