"""`cppn render`."""

from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cppn.cli.common import (
    PATH,
    check_free,
    cluster_option,
    files_argument,
    force_option,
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
from cppn.errors import CppnError

if TYPE_CHECKING:
    from cppn.export.orders import Order
    from cppn.export.sizes import Size
    from cppn.model.genome import Genome


def _named_pictures(files: tuple[Path, ...]) -> list[tuple[str, "Genome"]]:
    from cppn.formats.loading import is_sketchbook, load

    pictures = []
    for file in files:
        if not is_sketchbook(file):
            pictures.append((file.stem, load(file)))
            continue
        from cppn.sketchbook import Sketchbook

        with Sketchbook(file, read_only=True) as book:
            if not (favourites := book.favourites(warn)):
                raise CppnError(f"{file}: this sketchbook has no favourites")
        pictures += [(each.name, each.genome) for each in reversed(favourites)]
    return pictures


def _warn_of_seams(order: "Order", sizes: list["Size"]) -> None:
    """The size that would join is in the unit of the one that was given."""
    for (name, genome), (sheet, given) in product(
        order.pictures, zip(order.sizes, sizes, strict=False)
    ):
        if genome.symmetry.pattern and not sheet.joins(genome):
            one_unit = given._replace(width=1).pixels_across(sheet.dpi or 0)
            width, height = (side / one_unit for side in sheet.nearest_joining(genome))
            unit = given.unit.removesuffix("px")
            warn(
                f"the edges of {name} will not join at {given.width:g}x{given.height:g}{unit}. "
                f"The nearest size that joins is {width:g}x{height:g}{unit}."
            )


@click.command()
@files_argument
@click.option(
    "-o",
    "--out",
    required=True,
    type=PATH,
    help="A .png, .tif, .jpg, .webp, .svg, .pdf or .stl, or a folder.",
)
@click.option(
    "--size",
    "size_texts",
    multiple=True,
    metavar="WxH",
    help="In pixels, or as 30x20cm or 8x10in. Repeat it for several.  [default: 2048 long]",
)
@click.option("--style", metavar="NAME", type=str.lower, help="Draw it in another style.")
@printing_options(folders=True)
@cluster_option
@force_option
def render(
    files: tuple[Path, ...],
    out: Path,
    size_texts: tuple[str, ...],
    style: str | None,
    content: str,
    kind: str | None,
    cluster: str | None,
    force: bool,
    **settings: Any,
) -> None:
    """Draw pictures, or a sketchbook's favourites."""
    from cppn.export.checking import FORMATS
    from cppn.export.orders import Order, in_style
    from cppn.export.sizes import parse_size
    from cppn.files import make_folder

    is_named = out.suffix.lower() in FORMATS and not out.is_dir()
    output = output_of(content, kind, out.suffix if is_named else "")
    prints, pictures = prints_of(output, size_texts, **settings), _named_pictures(files)
    if style:
        pictures = [(name, in_style(each, style)) for name, each in pictures]
    order = Order(pictures, prints, output)
    refuse_idle_sheets(order)
    if is_named and not order.is_one_file:
        raise CppnError(f"there are several files to write, so -o must name a folder, not {out}")
    if order.is_one_file and out.suffix and not out.is_dir():
        paths = [out]
    else:
        paths = [out] if output.is_folder and len(order) == 1 else order.paths_in(out)
    order.check(paths)
    refuse_unknown_inks(order)
    check_free(paths, force)
    _warn_of_seams(order, [*map(parse_size, size_texts)])
    warn_of_losses(order)
    with running("Drawing", cluster) as job:
        make_folder(paths[0].parent)
        summaries = order.export(paths, job=job, overwrite=force)
    for path, summary in summaries.items():
        click.echo(f"{path}: {summary}")
