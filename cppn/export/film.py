"""Moving pictures: GIF, WebP, video and folders of PNG frames, all in constant memory."""

import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from cppn.export import size_limit
from cppn.export.film_plan import USUAL_GIF_LIMIT, FilmPlan, make_frame
from cppn.export.job import Job
from cppn.files import PathLike, atomic_write
from cppn.files.writing import new_file, new_folder
from cppn.motion import Film


def _made(plan: FilmPlan, job: Job) -> Generator[Any, None, None]:
    raster, encode = plan.raster, plan.encoder()
    tasks = ((plan.frame(i), raster, plan.transparent, encode) for i in range(plan.frames))
    return job.results(make_frame, tasks, plan.frames)


def export_planned(
    wanted: FilmPlan,
    path: PathLike,
    *,
    max_size: int | None = None,
    keep_frames: bool = False,
    job: Job = Job(),
    overwrite: bool = False,
) -> str:
    """Gives what was given up for `max_size`, if anything was."""
    wanted.check()
    if not wanted.suffix and max_size is None:
        with new_folder(path, "frames") as spare, closing(_made(wanted, job)) as made:
            for number, frame in enumerate(made):
                with new_file(spare / f"frame-{number:05}.png") as stream:
                    stream.write(frame)
        return ""
    plan = wanted
    if max_size is not None:
        plan, _ = size_limit.fitted(wanted, max_size, keep_frames=keep_frames, cancel=job.cancel)
    with atomic_write(path, overwrite=overwrite) as stream:
        while True:
            with closing(_made(plan, job)) as made:
                plan.write(stream, made)
            size = stream.seek(0, os.SEEK_END)
            if max_size is None or size <= max_size:
                return size_limit.trades(wanted, plan)
            plan = size_limit.scaled(plan, size_limit.shrinking(size, max_size))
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
    wanted = FilmPlan.of(
        motion,
        suffix,
        width,
        height,
        fps=fps,
        frames=frames,
        samples=samples,
        transparent=transparent,
    )
    return export_planned(
        wanted,
        path,
        max_size=max_size,
        keep_frames=frames is not None,
        job=job,
        overwrite=overwrite,
    )
