import io
import json
import os
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from PIL import Image, PngImagePlugin

import cppn
from cppn.export import Print, export_picture
from cppn.formats import genome_json, png
from support import FIXTURES, agreement, full_disk, needs_permissions, odd_genomes

TEXT = (FIXTURES / "version-1.cppn").read_text()
GENOME = genome_json.decode(TEXT.encode())


@given(odd_genomes())
def test_saving_and_loading_changes_nothing(genome):
    for encode in (genome_json.encode, genome_json.encode_readably):
        assert genome_json.decode(encode(genome)) == genome
        assert encode(genome_json.decode(encode(genome))) == encode(genome)


def test_version_1_still_draws_its_picture():
    expected = np.asarray(Image.open(FIXTURES / "version-1.png"))
    for name in ("version-1.cppn", "version-1.png"):
        assert agreement(cppn.render(cppn.load(FIXTURES / name), 96, 64), expected) >= 0.995


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("bom.cppn", TEXT.encode("utf-8-sig")),
        ("notepad.cppn", TEXT.encode("utf-16")),
        ("crlf.cppn", TEXT.replace("\n", "\r\n").encode()),
        ("UPPER.CPPN", TEXT.replace('"sin"', '"SIN"').replace('"palette"', '"Palette"').encode()),
        ("très joli 1.png", TEXT.encode()),
        ("really a png.cppn", (FIXTURES / "version-1.png").read_bytes()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_ordinary_files_load(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert cppn.load(tmp_path / name) == GENOME


def link(source, target, weight=1):
    return {"from": source, "to": target, "weight": weight}


SIN = {"id": "a", "fn": "sin"}
REFUSALS = [
    (
        {"nodes": [SIN, {"id": "b", "fn": "sin"}], "links": [link("a", "b"), link("b", "a")]},
        "cycle",
    ),
    ({"links": [link("a", "a")]}, "cycle"),
    ({"nodes": [SIN, {"id": "dead", "fn": "sin"}], "links": [link("dead", "dead")]}, "cycle"),
    ({"nodes": [{"id": "a", "fn": "wobble"}]}, "unknown function 'wobble'"),
    ({"links": [link("ghost", "a")]}, "unknown id 'ghost'"),
    ({"links": [link("a", "ghost")]}, "unknown id 'ghost'"),
    ({"links": [link("a", "x")]}, "input 'x'"),
    ({"outputs": ["ghost"]}, "unknown id 'ghost'"),
    ({"outputs": ["a", "a"]}, "outputs"),
    ({"nodes": [SIN, SIN]}, "repeated id 'a'"),
    ({"links": [link("x", "a", float("nan"))]}, "finite"),
    ({"links": [link("x", "a", [1, float("inf")])]}, "finite"),
    ({"links": [link("x", "a", "1")]}, "weight"),
    ({"view": {"zoom": 0}}, "zoom"),
    ({"nodes": [{"id": "a", "fn": "mvn", "k": 65}]}, "out of range"),
    ({"version": 4}, "newer"),
    ({"color": {"mode": "cmyk"}}, "cmyk"),
    ({"nodes": [SIN] * 10_001}, "too many nodes"),
    ({"links": [link("x", "a")] * 100_001}, "too many links"),
    ({"format": "other"}, "not a genome"),
]


@pytest.mark.parametrize(("change", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refusals_name_the_file_and_the_cause(tmp_path, change, cause):
    good = {"format": "cppn-genome", "version": 1, "nodes": [SIN], "links": [], "outputs": ["a"]}
    (path := tmp_path / "bad.cppn").write_text(
        json.dumps(good | {"color": {"mode": "gray"}} | change)
    )
    with pytest.raises(cppn.FormatError, match=rf"bad\.cppn: .*{cause}"):
        cppn.load(path)


def png_with(add_text=lambda info: None):
    info, stream = PngImagePlugin.PngInfo(), io.BytesIO()
    add_text(info)
    Image.new("RGB", (4, 4)).save(stream, "PNG", pnginfo=info)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"[" * 100_000, "not valid JSON"),
        (lambda: b" " * (33 * 2**20), "too large"),
        (png_with, "holds no genome"),
        (lambda: png_with()[:20], "cut short"),
        (
            lambda: png_with(lambda i: i.add_text("cppn-genome", " " * 40_000_000, zip=True)),
            "too large",
        ),
        (lambda: b"\xff\xd8\xff\xe0", "JPEG holds no genome"),
    ],
)
def test_other_bad_files(tmp_path, make, cause):
    (tmp_path / "bad").write_bytes(make())
    with pytest.raises(cppn.FormatError, match=cause):
        cppn.load(tmp_path / "bad")


def test_missing_files_and_folders(tmp_path):
    for path in (tmp_path, tmp_path / "missing.cppn"):
        with pytest.raises(cppn.FormatError, match=path.name):
            cppn.load(path)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_genome_that_another_program_rewrote(zipped):
    data = png_with(lambda info: info.add_text("cppn-genome", TEXT, zip=zipped))
    assert png.read_genome(io.BytesIO(data)) == GENOME


def test_a_poster_too_big_for_pillow_reopens(tmp_path):
    data = bytearray((FIXTURES / "version-1.png").read_bytes())
    data[16:24] = struct.pack(">II", 100_000, 100_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "poster.png").write_bytes(data)
    assert cppn.load(tmp_path / "poster.png") == GENOME


def test_pillow_opens_a_png_whose_genome_is_over_a_megabyte(tmp_path):
    nodes = tuple(cppn.Node(f"{i:0120}", "sin", {"x": i}) for i in range(5000))
    big = cppn.Genome(nodes, ("x",), "gray")
    export_picture(big, path := tmp_path / "big.png", Print(8, 8))
    with Image.open(path) as image:
        assert len(image.text["cppn-genome"]) > 2**20
    assert cppn.load(path) == big


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, picture):
    cppn.save(GENOME, path := tmp_path / "a.cppn")
    with full_disk(100), pytest.raises(cppn.WriteError, match=r"a\.cppn"):
        cppn.save(picture, path)
    assert (cppn.load(path), os.listdir(tmp_path)) == (GENOME, ["a.cppn"])


@needs_permissions
def test_saving_keeps_a_link_and_permissions(tmp_path, picture):
    cppn.save(GENOME, real := tmp_path / "real.cppn")
    real.chmod(0o600)
    (tmp_path / "link.cppn").symlink_to(real)
    cppn.save(picture, tmp_path / "link.cppn")
    assert (cppn.load(real), real.stat().st_mode & 0o777) == (picture, 0o600)
