"""`cppn edition`."""

import re
from pathlib import Path
from typing import Any

import click

from cppn.cli.common import (
    PATH,
    check_free,
    cluster_option,
    force_option,
    progress_bar,
    running,
    warn,
)
from cppn.cli.printing import (
    output_of,
    printing_options,
    prints_of,
    refuse_idle_sheets,
    refuse_unknown_inks,
    warn_of_losses,
)
from cppn.errors import OptionError, quoted, require_range


def _numbers(texts: tuple[str, ...]) -> list[int]:
    words = " ".join(texts).replace(",", " ").split()
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise OptionError(f"--reject takes numbers such as 7,12, not {quoted(word)}")
    return [int(word) for word in words]


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="DIR", help="A folder.")
@click.option("--count", type=int, default=50, show_default=True, help="How many pictures.")
@click.option(
    "--size",
    "size_text",
    metavar="WxH",
    help="In pixels, or as 30x20cm or 8x10in.  [default: 2048 long]",
)
@click.option("--seed", type=int, default=1, show_default=True, help="Another gives another set.")
@click.option(
    "--strength", type=float, default=0.5, show_default=True, help="How different, from 0 to 1."
)
@click.option(
    "--palettes", type=int, default=1, show_default=True, help="How many, its own included."
)
@click.option("--palette", metavar="FILE_OR_TEXT", help="Lock every picture to these colours.")
@click.option(
    "--reject",
    multiple=True,
    metavar="NUMBERS",
    help="Give these numbers other pictures, as in 7,12. Add to the end of the list each time.",
)
@printing_options(folders=False)
@cluster_option
@force_option
def edition(
    file: Path,
    out: Path,
    count: int,
    size_text: str | None,
    content: str,
    kind: str | None,
    seed: int,
    strength: float,
    palettes: int,
    palette: str | None,
    reject: tuple[str, ...],
    cluster: str | None,
    force: bool,
    **settings: Any,
) -> None:
    """Make a numbered series of one picture's family."""
    import cppn
    from cppn.evolution.options import MAX_COUNT
    from cppn.export.checking import format_for
    from cppn.export.edition import edition_files, export_edition
    from cppn.export.orders import Order
    from cppn.palettes import find

    output, rejected = output_of(content, kind), _numbers(reject)
    (size,) = prints_of(output, [size_text] if size_text else [], **settings)
    genome, suffix = cppn.load(file), output.suffix
    options = cppn.Options(strength=strength, palette=find(palette) if palette else None)
    # All that can be refused is, before the search.
    require_range("count", count, 1, MAX_COUNT)
    files = edition_files(out, file.stem, count, suffix)
    format_for(genome, size, files.pictures[0])
    refuse_idle_sheets(Order([(file.stem, genome)], [size], output))
    check_free(files.paths, force)
    if genome.symmetry.pattern and not size.joins(genome):
        nearest = "{}x{}".format(*size.nearest_joining(genome))
        warn(f"the edges will not join. The nearest size that joins is {nearest} pixels.")
    with progress_bar("Breeding") as progress:
        pictures = cppn.edition(
            genome,
            count,
            seed=seed,
            options=options,
            palettes=palettes,
            rejected=rejected,
            progress=progress,
        )
    # Its inks are known only now, since it may have other palettes.
    named = [(path.stem, each) for path, each in zip(files.pictures, pictures, strict=True)]
    order = Order(named, [size], output)
    refuse_unknown_inks(order)
    warn_of_losses(order)
    with running("Drawing", cluster) as job:
        export_edition(pictures, out, size, name=file.stem, suffix=suffix, job=job, overwrite=force)
