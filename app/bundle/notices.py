"""Gathers the licence of everything in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from project import RECIPE, dependencies

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice)(?!.*\.py[ci]?$)")


def _write_package(package: Distribution, licences: Path) -> None:
    folder = licences / f"{package.name}-{package.version}"
    folder.mkdir()
    terms = [
        f"{field}: {value}\n"
        for field in ("License-Expression", "License", "Classifier", "Home-page", "Project-URL")
        for value in package.metadata.get_all(field, [])
        if field != "Classifier" or value.startswith("License")
    ]
    (folder / "about.txt").write_text("".join(terms), "utf-8")
    for file in package.files or []:
        if _LICENCE_FILE.search(str(file)):
            # Flat, since Windows limits the length of a path.
            name = "-".join(file.parts[1:]).removeprefix("licenses-") or file.name
            shutil.copyfile(str(file.locate()), folder / name)


def _write_python(licences: Path) -> None:
    homes = (sys.base_prefix, sysconfig.get_path("stdlib"))
    texts = [text for home in homes for text in Path(home).glob("LICENSE*.txt")]
    if not texts:
        raise SystemExit(f"Python's own LICENSE.txt is not in {' or '.join(homes)}")
    (folder := licences / f"Python-{sysconfig.get_python_version()}").mkdir()
    shutil.copyfile(texts[0], folder / "LICENSE.txt")


def _write_debian_libraries(binaries: Iterable[Path], licences: Path) -> None:
    # dpkg knows a library under /lib or under /usr/lib, although they are one folder.
    real = (str(binary.resolve()) for binary in binaries)
    patterns = [f"*{path.removeprefix('/usr')}" for path in real if path.startswith("/usr/lib/")]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    for package in {line.split(":")[0] for line in owners.stdout.splitlines()}:
        if (text := Path("/usr/share/doc", package, "copyright")).exists():
            (folder := licences / "system" / package).mkdir(parents=True)
            shutil.copyfile(text, folder / "copyright")
    shutil.copytree("/usr/share/common-licenses", licences / "system" / "common-licenses")


def write_licences(licences: Path, binaries: Iterable[Path]) -> None:
    """`binaries` are the files that the bundle's shared libraries were copied from."""
    # The usual copy2 needs a call that Wine lacks.
    shutil.copytree(RECIPE / "licences", licences, copy_function=shutil.copy)
    _write_python(licences)
    for package in (*dependencies().values(), distribution("pyinstaller")):  # for its launcher
        _write_package(package, licences)
    if shutil.which("dpkg-query"):
        _write_debian_libraries(binaries, licences)
    elif sys.platform == "linux":
        print("Warning: without dpkg, the system libraries' licences are left out", file=sys.stderr)
