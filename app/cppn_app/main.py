"""The `cppn-studio` command."""

import gc
import sys
from pathlib import Path

import click

from cppn.signals import on_being_stopped
from cppn_app.system import preflight


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--seed", type=int, help="Start anew with the first grid of this seed.")
@click.version_option(package_name="cppn-studio")
def main(files: tuple[Path, ...], seed: int | None) -> None:
    """Breed pictures: click picks, Space breeds, Ctrl+Z goes back.

    A FILE is a genome, an exported PNG, a Picbreeder file or a sketchbook.
    """
    if (
        problem := preflight.missing_libraries()
        if preflight.has_display()
        else preflight.NO_DISPLAY
    ):
        raise click.ClickException(problem)

    gc.disable()  # importing makes many objects, and no garbage
    from PySide6.QtCore import QTimer

    from cppn_app.system import crashes
    from cppn_app.system.application import Application
    from cppn_app.widgets import theme
    from cppn_app.window import Window

    application = Application()
    theme.apply(application)
    window = Window()
    window.closed.connect(application.quit)
    application.file_opened.connect(lambda path: window.commands.books.open_files([path]))
    crashes.install(window.warn)
    on_being_stopped(lambda: QTimer.singleShot(0, window, window.close_now))
    window.show()
    application.collector.start()  # its ticks also wake Python, to notice a signal
    window.begin(files, seed)
    sys.exit(application.exec())
