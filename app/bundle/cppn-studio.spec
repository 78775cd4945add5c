"""PyInstaller's recipe: one folder, in which the window and the `cppn` command share libraries.

PyInstaller runs this file with `SPECPATH`, `workpath`, `DISTPATH` and its own classes defined.
"""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)

import macos
import project
from notices import write_licences

# The checkout is what gets bundled, even where an older copy is installed.
sys.path[:0] = [str(package.parent) for package in project.PACKAGES]
packages = [package.name for package in project.PACKAGES]
icon = project.ROOT / "resources" / "cppn_resources" / "icon.png"

# With no Python to start, multiprocessing starts this program again, and freeze_support takes over.
LAUNCHER = """
from multiprocessing import freeze_support
freeze_support()
from {module} import {function}
{function}()
"""


def launcher(command: str) -> Path:
    module, function = project.COMMANDS[command].split(":")
    script = Path(workpath, f"launch_{command.replace('-', '_')}.py")
    script.write_text(LAUNCHER.format(module=module, function=function))
    return script


launchers = {command: launcher(command) for command in project.COMMANDS}
analysis = Analysis(
    list(launchers.values()),
    # Styles and lazy names are imported by name, where PyInstaller cannot see it.
    hiddenimports=[name for each in packages for name in collect_submodules(each)],
    datas=[
        *(file for each in packages for file in collect_data_files(each)),
        *copy_metadata(project.NAME),  # for --version
    ],
    excludes=[*project.unrelated_modules(), "tkinter"],
    # The compiled kernel is named after its source files, so they have to be there.
    module_collection_mode={"cppn": "pyz+py"},
)
if sys.platform == "linux":
    # Copies of GTK, glib or libstdc++ would clash with a newer desktop's drivers and themes. Keep
    # only what Python needs, and the X11 helpers that desktops often lack.
    kept = ("bz2", "crypto", "ffi", "lzma", "mpdec", "sqlite3", "ssl", "xcb-")
    analysis.exclude_system_libraries([f"lib{name}*" for name in kept])
modules = PYZ(analysis.pure)


def program(command: str) -> EXE:
    others = {script.stem for name, script in launchers.items() if name != command}
    return EXE(
        modules,
        [script for script in analysis.scripts if script[0] not in others],
        name=command,
        console=command != project.WINDOW_COMMAND,
        icon=None if sys.platform == "linux" else str(icon),
        exclude_binaries=True,
    )


collected = COLLECT(*map(program, launchers), analysis.binaries, analysis.datas, name=project.NAME)
folder = Path(collected.name)
write_licences(folder / "licences", [Path(source) for _, source, _ in analysis.binaries])

if sys.platform == "darwin":
    BUNDLE(
        collected,
        Tree(str(folder / "licences"), prefix="licences"),
        name=f"{project.TITLE}.app",
        icon=str(icon),
        version=project.VERSION,
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.INFO_PLIST,
    )
    shutil.rmtree(folder)  # the app holds all of it
else:
    registration = project.RECIPE / sys.platform
    shutil.copytree(registration, folder, copy_function=shutil.copy, dirs_exist_ok=True)
    if sys.platform == "linux":
        shutil.copyfile(icon, folder / "desktop" / "cppn-studio.png")
