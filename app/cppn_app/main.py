"""The `cppn-studio` command."""

import signal
import sys
from pathlib import Path

import click

from cppn_app import preflight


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

    from PySide6.QtWidgets import QApplication

    from cppn_app import crashes, theme
    from cppn_app.window import Window

    # Breeding is Python on another thread. At the usual 5 ms, each paint would wait long for it.
    sys.setswitchinterval(0.001)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # safe at any moment: every grid is stored
    application = QApplication(["cppn-studio"])
    theme.apply(application)
    window = Window()
    crashes.install(window.notice.warn)
    window.show()
    window.begin(files, seed)
    sys.exit(application.exec())
