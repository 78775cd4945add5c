import os
import threading
import tracemalloc

import numpy as np
import png as pypng
import pytest
from PIL import Image

import cppn
from cppn.export import Job, Print, export_batch, export_picture, to_pixels
from cppn.files import distinct_paths
from support import full_disk, plain, rms


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("shape", [(1, 1), (301, 700), (2000, 3)])
def test_an_independent_decoder_reads_our_pixels(tmp_path, picture, depth, shape):
    export_picture(picture, path := tmp_path / "a.png", Print(*shape, samples=2, depth=depth))
    *_, rows, facts = pypng.Reader(bytes=path.read_bytes()).read()
    expected = cppn.render(picture, *shape, 2, depth=depth)
    assert facts["bitdepth"] == depth
    assert np.array_equal(np.array(list(rows)).reshape(expected.shape), expected)
    assert cppn.load(path) == picture


def test_prints_are_tagged(tmp_path, picture):
    size = Print(to_pixels(2.54, "cm", 120), to_pixels(0.5, "in", 120), dpi=120)
    for name in ("a.png", "a.JPG", "a.webp"):
        export_picture(picture, tmp_path / name, size)
        with Image.open(tmp_path / name) as image:
            assert image.size == (120, 60)
            assert "srgb" in image.info or b"sRGB" in image.info["icc_profile"].replace(b"\0", b"")
            assert name == "a.webp" or round(image.info["dpi"][0]) == 120
            assert rms(np.asarray(image) / 255, cppn.render(picture, 120, 60, 3) / 255) < 0.04


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("a.png", Print(100_001, 10), "width"),
        ("a.webp", Print(20_000, 10), "16,383"),
        ("a.jpg", Print(30_000, 30_000), "megapixels"),
        ("a.jpg", Print(depth=16), "16 bits"),
        ("a.bmp", Print(), "must end in"),
    ],
)
def test_refusals_leave_nothing(tmp_path, picture, name, size, cause):
    with pytest.raises(cppn.OptionError, match=cause):
        export_picture(picture, tmp_path / name, size)
    assert not os.listdir(tmp_path)


def test_an_existing_file_survives_refusal_cancel_and_failure(tmp_path, picture):
    (path := tmp_path / "a.png").write_text("mine")
    with pytest.raises(cppn.WriteError, match="already exists"):
        export_picture(picture, path)
    cancel = threading.Event()
    with pytest.raises(cppn.Cancelled):
        export_picture(
            picture, path, job=Job(progress=lambda _: cancel.set(), cancel=cancel), overwrite=True
        )
    with full_disk(5000), pytest.raises(cppn.WriteError):
        export_picture(picture, path, overwrite=True)
    assert (path.read_text(), os.listdir(tmp_path)) == ("mine", ["a.png"])


def test_a_poster_is_never_whole_in_memory(tmp_path):
    picture = plain("inks")
    tracemalloc.start()
    export_picture(picture, tmp_path / "a.png", Print(6000, 6000, samples=1), job=Job(workers=2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000 * 6000 * 3 / 4


def test_a_batch_keeps_names_as_text_and_reports_progress(tmp_path, first_grid):
    paths, reports = distinct_paths(tmp_path, ["../up", "Rose", "rose", "CON", "..."], ".png"), []
    batch = [(genome, path, Print(20, 20)) for genome, path in zip(first_grid, paths, strict=False)]
    export_batch(batch, job=Job(progress=reports.append))
    assert sorted(os.listdir(tmp_path)) == [
        "CON-.png",
        "Rose.png",
        "picture.png",
        "rose-2.png",
        "up.png",
    ]
    assert [cppn.load(path) for path in paths] == first_grid[:5]
    assert reports == sorted(reports) and reports[-1] == 1
