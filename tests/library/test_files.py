import os
import re
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cppn
from cppn.export import Print, export_film, export_separations
from cppn.files import distinct_paths, file_stem
from cppn.motion import Loop
from support import FIXTURES


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("सूर्यास्त", "सूर्यास्त"),
        ("พระอาทิตย์ตก", "พระอาทิตย์ตก"),
        ("e\u0301te\u0301", "été"),
        ("con.v2", "con-.v2"),
        ("LPT1 .x", "LPT1- .x"),
        ("console", "console"),
        ("a/b:c\u202e", "a-b-c"),
    ],
)
def test_titles_as_names(title, stem):
    assert file_stem(title) == stem


@given(st.lists(st.text(max_size=5).map(lambda text: text * 200) | st.text(), max_size=6))
def test_any_titles_give_distinct_names_that_every_system_takes(tmp_path, titles):
    names = [path.name for path in distinct_paths(tmp_path, titles, ".cppnbook")]
    assert len({name.casefold() for name in names}) == len(titles)
    for name in names:
        assert len(name.encode()) < 200 and not re.search(r'[\x00-\x1f<>:"/\\|?*]|^\.', name)


def start_a_poster(folder):
    before = len(os.listdir(folder))
    command = ["-m", "cppn.cli", "render", FIXTURES / "version-1.cppn", "-o", "a.png"]
    child = subprocess.Popen(
        [sys.executable, *command, "--size", "50000"], cwd=folder, stderr=subprocess.PIPE
    )
    while len(os.listdir(folder)) == before and child.poll() is None:
        time.sleep(0.01)
    return child


@pytest.mark.skipif(sys.platform == "win32", reason="there a signal ends a program outright")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_told_to_stop_leaves_no_partial_file(tmp_path, name):
    with start_a_poster(tmp_path) as child:
        child.send_signal(getattr(signal, name))
        assert b"Traceback" not in child.stderr.read()
    assert (child.returncode, os.listdir(tmp_path)) == (1, [])


def test_the_next_write_clears_old_parts_but_not_a_live_one(tmp_path, picture):
    with start_a_poster(tmp_path) as child:
        cppn.save(picture, tmp_path / "a.cppn")
        child.kill()
    (killed,) = tmp_path.glob(".*.part")
    folder, recent = (tmp_path / f".cppn-{digit * 12}.part" for digit in "01")
    from_0_2, users = tmp_path / f".cppn-0123abcd-77-{'2' * 12}.part", tmp_path / "film.part"
    folder.mkdir(), recent.touch(), from_0_2.touch(), users.touch()
    for old in (killed, folder, from_0_2, users):
        os.utime(old, (0, 0))
    cppn.save(picture, tmp_path / "a.cppn")
    assert sorted(os.listdir(tmp_path)) == [recent.name, "a.cppn", users.name]


@pytest.mark.parametrize("kind", ["separations", "frames"])
def test_each_file_of_a_folder_reaches_the_disk_first(tmp_path, monkeypatch, kind):
    synced, folder = set(), tmp_path / kind
    monkeypatch.setattr(os, "fsync", lambda file: synced.add(os.fstat(file).st_ino))
    (genome,) = cppn.first_generation(1, seed=1, options=cppn.Options(style="inks"))
    if kind == "frames":
        export_film(Loop(genome), folder, 16, 16, frames=2)
    else:
        export_separations(genome, folder, Print(16, 16))
    assert synced and synced == {each.stat().st_ino for each in folder.iterdir()}
