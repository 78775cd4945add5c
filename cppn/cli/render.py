"""`cppn render`."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cppn.cli.common import (
    PATH,
    check_free,
    cluster_option,
    dpi_option,
    files_argument,
    force_option,
    running,
    samples_option,
    transparent_option,
    warn,
)
from cppn.errors import CppnError, require_range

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
    help="A .png, .tif, .jpg, .webp, .svg or .pdf, or a folder.",
)
@click.option(
    "--size",
    "size_texts",
    multiple=True,
    metavar="WxH",
    help="In pixels, or as 30x20cm or 8x10in. Repeat it for several.  [default: 2048 long]",
)
@dpi_option
@click.option(
    "--repeat",
    "repeat_text",
    metavar="WIDTH",
    help="Fill the size with a pattern's repeats, each this wide.",
)
@click.option("--style", metavar="NAME", type=str.lower, help="Draw it in another style.")
@transparent_option
@click.option(
    "--as",
    "content",
    type=click.Choice(["picture", "separations", "indexed", "strokes", "height", "normal"], False),
    default="picture",
    help="A file for each ink, an indexed PNG, a pen's strokes, or a relief's map.",
)
@samples_option
@click.option("--depth", type=click.Choice([8, 16]), default=8, show_default=True, help="Bits.")
@click.option("--dither", is_flag=True, help="Add faint noise that hides banding.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["png", "tif", "jpg", "webp", "svg", "pdf"], False),
    default="png",
    show_default=True,
    help="For files written to a folder.",
)
@cluster_option
@force_option
def render(
    files: tuple[Path, ...],
    out: Path,
    size_texts: tuple[str, ...],
    dpi: float | None,
    repeat_text: str | None,
    style: str | None,
    content: Any,
    kind: str,
    cluster: str | None,
    force: bool,
    **quality: Any,
) -> None:
    """Draw pictures, or a sketchbook's favourites."""
    from cppn.export import Print
    from cppn.export.orders import Order, in_style
    from cppn.export.printing import FORMATS
    from cppn.export.sizes import parse_size
    from cppn.files import make_folder

    sizes, repeat = [*map(parse_size, size_texts)], repeat_text and parse_size(repeat_text)
    if dpi is not None or any(each and each.unit != "px" for each in (*sizes, repeat)):
        require_range("dpi", dpi := 300 if dpi is None else dpi, 1, 10_000)
    usual = Print(
        dpi=dpi,
        repeat=repeat.pixels_across(dpi or 0) if repeat else None,
        content="picture" if content == "separations" else content,
        **quality,
    )
    prints = [
        replace(usual, width=w, height=h) for w, h in (each.pixels(dpi or 0) for each in sizes)
    ]
    pictures = _named_pictures(files)
    if style:
        pictures = [(name, in_style(each, style)) for name, each in pictures]
    is_named = out.suffix.lower() in FORMATS and not out.is_dir()
    order = Order(
        pictures,
        prints or [usual],
        out.suffix if is_named else f".{kind}",
        content == "separations",
    )
    if is_named and not order.is_one_file:
        raise CppnError(f"there are several files to write, so -o must name a folder, not {out}")
    if order.is_one_file and out.suffix and not out.is_dir():
        paths = [out]
    else:
        paths = [out] if order.separations and len(order) == 1 else order.paths_in(out)
    order.check(paths)
    check_free(paths, force)
    _warn_of_seams(order, sizes)
    with running("Drawing", cluster) as job:
        make_folder(paths[0].parent)
        order.export(paths, job=job, overwrite=force)
