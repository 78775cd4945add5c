"""`cppn rescue`."""

from pathlib import Path

import click

from cppn.cli.common import PATH


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--out", required=True, type=PATH, help="The new sketchbook.")
def rescue(file: Path, out: Path) -> None:
    """Copy what can be read of a damaged sketchbook into a new one. FILE is left alone."""
    from cppn import sketchbook

    with sketchbook.rescue(file) as book:
        book.save_copy(out)
        click.echo(f"Rescued {book.summary()} into {out}")
