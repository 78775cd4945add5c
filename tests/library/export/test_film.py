import os
import struct
import threading
from dataclasses import replace

import av
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

import cppn
from cppn.cli import commands
from cppn.export import Job, export_film
from cppn.export.film_plan import FilmPlan
from cppn.export.size_limit import parse_bytes
from cppn.motion import Loop, Morph
from support import rms, thumb


def read(path):
    if path.is_dir():
        return [np.asarray(Image.open(file)) for file in sorted(path.iterdir())]
    if path.suffix in (".mp4", ".mov", ".webm"):
        with av.open(path) as container:
            return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "a.mov", "a.webm", "frames"])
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


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "a.mov", "a.webm", "frames"])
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


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4"])
def test_a_film_is_made_to_fit_and_says_how(tmp_path, picture, name):
    loop, path = Loop(picture), tmp_path / name
    loop.seconds = 2
    assert export_film(loop, path, 200, 200) == ""
    limit = path.stat().st_size // 3
    traded = export_film(loop, path, 200, 200, max_size=limit, overwrite=True)
    assert 0.4 * limit < path.stat().st_size <= limit and " instead of " in traded
    with pytest.raises(cppn.OptionError, match="cannot be made that small"):
        export_film(loop, tmp_path / f"tiny{name}", 200, 200, max_size=300)
    assert os.listdir(tmp_path) == [name]


def test_a_wrong_estimate_still_never_overshoots(tmp_path, picture, monkeypatch):
    monkeypatch.setattr(FilmPlan, "estimate", lambda *_: 1)
    export_film(Loop(picture), tmp_path / "a.gif", 200, 200, frames=10, max_size=30_000)
    assert (tmp_path / "a.gif").stat().st_size <= 30_000 and len(read(tmp_path / "a.gif")) == 10


def test_a_default_gif_of_a_busy_picture_fits_8_mb(tmp_path):
    options = cppn.Options(style="metal", layout="full", detail="busier")
    traded = export_film(
        Loop(cppn.first_generation(1, seed=1, options=options)[0]), tmp_path / "a.gif"
    )
    assert traded and 4e6 < (tmp_path / "a.gif").stat().st_size < 8e6


@pytest.mark.parametrize("name", ["a.webp", "frames"])
def test_a_transparent_loop(tmp_path, name):
    options = cppn.Options(style="inks", layout="figure")
    loop = Loop(cppn.first_generation(1, seed=1, options=options)[0])
    export_film(loop, tmp_path / name, 90, 90, frames=4, transparent=True)
    with Image.open(tmp_path / (name if "." in name else "frames/frame-00002.png")) as image:
        image.seek(2 * ("." in name))
        alpha = np.asarray(image.convert("RGBA"))[..., 3]
    assert np.array_equal(alpha, loop.at(0.5).draw(90, 90, None, alpha=True)[..., 3])
    with pytest.raises(cppn.OptionError, match="WebP"):
        export_film(loop, tmp_path / "a.gif", transparent=True)


def decoded_with_alpha(path, decoder):
    """FFmpeg's own VP9 decoder passes over the alpha, which browsers and libvpx read."""
    with av.open(path) as container:
        (video,) = container.streams.video
        context = av.CodecContext.create(decoder, "r")
        context.codec_tag = video.codec_context.codec_tag
        frames = [frame for packet in container.demux(video) for frame in context.decode(packet)]
    assert {frame.colorspace for frame in frames} == {1}  # BT.709
    return np.array([frame.to_ndarray(format="rgba") for frame in frames], int)


@pytest.mark.parametrize(
    ("name", "decoder", "alpha_error", "color_error"),
    [("a.mov", "prores", 0.01, 0.5), ("a.webm", "libvpx-vp9", 0.2, 4)],
)
def test_a_video_keeps_its_alpha_and_its_colours_with_no_fringe(
    tmp_path, name, decoder, alpha_error, color_error
):
    options = cppn.Options(style="inks", layout="figure")
    loop = Loop(cppn.first_generation(1, seed=1, options=options)[0])
    export_film(loop, tmp_path / name, 201, 151, frames=4, transparent=True)
    found = decoded_with_alpha(tmp_path / name, decoder)
    wanted = np.array([loop.at(i / 4).draw(201, 151, None, alpha=True) for i in range(4)], int)
    errors, alpha = np.abs(found - wanted), wanted[..., 3]
    assert errors[..., 3].mean() < alpha_error
    assert (np.median(found[alpha == 0, 3]), np.median(found[alpha == 255, 3])) == (0, 255)
    assert errors[alpha == 255, :3].mean() < color_error
    assert errors[(alpha > 0) & (alpha < 255), :3].mean() < 2 * color_error


def test_a_mov_is_prores_4444_and_can_be_held_to_a_size(tmp_path, picture):
    path = tmp_path / "a.mov"
    assert export_film(Loop(picture), path, 128, 128, frames=3, max_size=20_000)
    with av.open(path) as container:
        assert container.streams.video[0].codec_context.codec_tag == "ap4h"
    assert path.stat().st_size <= 20_000


@pytest.mark.parametrize(
    ("text", "count"), [("8MB", 8e6), ("1.5 mb", 1.5e6), ("500k", 5e5), ("9", 9)]
)
def test_file_sizes_as_people_write_them(text, count):
    assert parse_bytes(text) == count


def test_the_command_directs_a_loop(tmp_path, picture, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(picture, "a.cppn")
    line = "animate a.cppn -o f --motion Spin --amount 1 --beats 2 --bpm 150 --fps 5 --size 64"
    assert CliRunner().invoke(commands, line.split()).exit_code == 0
    spinning, film = Loop(cppn.with_motion(picture, ["spin"])), read(tmp_path / "f")
    assert len(film) == 4 and np.array_equal(film[1], spinning.at(0.25).draw(64, 64, None))


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ("--beats 4 --bpm 128 --fps 48", 1.875),
        ("--beats 4 --bpm 128 --frames 50", 1.875),
        ("--frames 10 --seconds 4", 4),
    ],
)
def test_a_film_lasts_exactly_as_long_as_was_asked(
    tmp_path, picture, monkeypatch, options, seconds
):
    monkeypatch.chdir(tmp_path)
    cppn.save(picture, "a.cppn")
    result = CliRunner().invoke(commands, f"animate a.cppn -o a.mp4 --size 32 {options}".split())
    assert result.output == ""
    with av.open("a.mp4") as container:
        assert container.duration / 1e6 == pytest.approx(seconds, abs=0.001)


def test_a_missing_side_follows_from_the_picture(tmp_path, picture):
    export_film(Loop(replace(picture, aspect=2)), tmp_path / "a.gif", 64, frames=2)
    assert read(tmp_path / "a.gif")[0].shape == (32, 64, 3)


@pytest.fixture
def animate(tmp_path, picture, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(picture, "a.cppn")

    def run(options):
        result = CliRunner().invoke(commands, f"animate a.cppn {options}".split())
        assert result.exit_code == 0, result.output
        return result.output

    return run


def test_a_gif_in_beats_may_have_the_highest_rate(animate):
    said = animate("-o a.gif --size 32 --beats 4 --bpm 128 --fps 50")
    with Image.open("a.gif") as film:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(film)] == 94 * [20]
    assert "127.66 BPM, not 128. Another format" in said  # 1.875 s is no whole hundredths


@pytest.mark.parametrize(
    ("options", "rate", "frames", "said"),
    [
        ("--beats 4 --bpm 140 --fps 60", 60, 103, "139.81 BPM, not 140. At 63 frames a second"),
        ("--beats 4 --bpm 128", 25, 47, "127.66 BPM, not 128. At 24 frames a second"),
        ("--seconds 2 --frames 10 --fps 30", 30, 10, "0.333 s, not 2"),
    ],
)
def test_the_frame_rate_is_kept_and_what_gave_way_is_said(animate, options, rate, frames, said):
    assert said in animate(f"-o a.mp4 --size 32 {options}")
    with av.open("a.mp4") as container:
        video = container.streams.video[0]
        assert (video.average_rate, video.frames) == (rate, frames)


def test_a_film_that_drops_frames_to_fit_takes_a_plain_rate(animate, tmp_path):
    animate("-o whole.mp4 --size 64 --beats 4 --bpm 140 --fps 60")
    limit = (tmp_path / "whole.mp4").stat().st_size // 4
    said = animate(f"-o a.mp4 --size 64 --beats 4 --bpm 140 --fps 60 --max-size {limit}")
    with av.open("a.mp4") as container:
        video = container.streams.video[0]
        assert float(video.average_rate) in (20, 50 / 3, 12.5)
        assert f"instead of 60, {float(240 * video.average_rate / video.frames):.2f} BPM" in said


@pytest.mark.parametrize("frames", [1, 30, 1500])
def test_an_mp4_is_laid_out_as_upload_sites_ask(tmp_path, picture, frames):
    export_film(Loop(picture), path := tmp_path / "a.mp4", 16, 16, frames=frames, samples=1)
    data, boxes = path.read_bytes(), {}
    while data:
        size, name = struct.unpack_from(">I4s", data)
        boxes[name], data = data[:size], data[size:]
    assert [name for name in boxes if name != b"free"] == [b"ftyp", b"moov", b"mdat"]
    assert b"elst" not in boxes[b"moov"]
    with av.open(path) as container:
        times = [frame.time for frame in container.decode(video=0)]
    assert times == pytest.approx(np.arange(frames) / 25)
