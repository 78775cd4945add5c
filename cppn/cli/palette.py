"""`cppn palette`."""

from pathlib import Path

import click

from cppn.cli.common import PATH, check_free, force_option


@click.command()
@click.argument("source", required=False)
@click.option("-o", "--out", type=PATH, help="Export it as .gpl, .ase, .aco, .hex or .map.")
@click.option("--keep", "name", metavar="NAME", help="Keep it among your own, under this name.")
@click.option("--forget", is_flag=True, help="Remove it from your own.")
@force_option
def palette(
    source: str | None, out: Path | None, name: str | None, forget: bool, force: bool
) -> None:
    """Show, keep or export a palette. With no SOURCE, list those that have names.

    A SOURCE is a name, a list of colours, a palette file, a photo or a genome.
    """
    from cppn import palettes

    if source is None:
        if out or name or forget:
            raise click.UsageError("say which palette")
        for title, each in {**palettes.own(), **palettes.built_in()}.items():
            click.echo(f"{title:<16} {' '.join(each.colors)}")
        return
    found = palettes.find(source)
    if out:
        check_free([out], force)
        palettes.export(found, out, overwrite=force)
    if name is not None:
        palettes.keep(name, found)
    if forget:
        palettes.forget(source)
    click.echo(" ".join(found.colors))
