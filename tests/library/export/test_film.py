import os
import threading

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import cppn
from cppn.export import Job, export_film
from cppn.motion import Loop, Morph
from support import rms, thumb


def read(path):
    if path.is_dir():
        return [np.asarray(Image.open(file)) for file in sorted(path.iterdir())]
    if path.suffix == ".mp4":
        with av.open(path) as container:
            return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "frames"])
def test_each_format_holds_the_frames(tmp_path, picture, name):
    loop = Loop(picture)
    export_film(loop, tmp_path / name, 160, 120, frames=8)
    film = read(tmp_path / name)
    assert len(film) == 8
    for index, frame in enumerate(film):
        assert rms(frame / 255, loop.at(index / 8).draw(160, 120, 2) / 255) < 0.05


def test_a_film_that_does_not_loop_ends_on_its_last_picture(tmp_path, first_grid):
    export_film(Morph(first_grid[:3], loops=False), tmp_path, 32, 32, frames=5, samples=1)
    assert [
        rms(f / 255, thumb(g)) for f, g in zip(read(tmp_path)[::2], first_grid, strict=False)
    ] == [0] * 3


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "frames"])
def test_a_cancelled_film_leaves_nothing(tmp_path, picture, name):
    cancel = threading.Event()
    job = Job(progress=lambda done: done > 0.3 and cancel.set(), cancel=cancel)
    with pytest.raises(cppn.Cancelled):
        export_film(Loop(picture), tmp_path / name, 32, 32, frames=30, job=job)
    assert not os.listdir(tmp_path)


def test_frames_never_go_into_a_folder_that_is_in_use(tmp_path, picture):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(cppn.WriteError, match="not empty"):
        export_film(Loop(picture), tmp_path, frames=2, overwrite=True)
    assert os.listdir(tmp_path) == ["mine.txt"]


def test_only_a_few_frames_are_ever_in_flight():
    made = []
    tasks = ((made.append(index) or index,) for index in range(100))
    for result in Job(workers=2).results(int, tasks, 100):
        assert len(made) <= result + 4
    assert result == 99


def test_a_missing_extra_gives_its_install_command(tmp_path, picture, monkeypatch):
    monkeypatch.setattr("cppn.errors.find_spec", lambda name: None)
    with pytest.raises(cppn.CppnError, match=r'pip install "\.\[video\]"'):
        export_film(Loop(picture), tmp_path / "a.mp4")
