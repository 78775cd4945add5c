"""The options that say what a still export is to be, which `render` and `edition` share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cppn.cli.common import Command, samples_option, together, warn
from cppn.errors import OptionError, quoted, require_range

if TYPE_CHECKING:
    from cppn.export import Print
    from cppn.export.orders import Order
    from cppn.export.outputs import Output

_SUFFIXES = ("png", "tif", "jpg", "webp", "svg", "pdf", "dxf", "stl")
_ONLY_WARNED_OF = ("samples", "depth", "dither", "transparent")  # scripts give these for any file
_USUAL_LENGTHS = {"sheets": 300, "STL": 100}  # in millimetres
_TEN_TO_A_MILLIMETRE = 254  # dpi


def _millimetres(text: str) -> float:
    from cppn.export.sizes import MILLIMETRES

    units = {"": 1, "pt": MILLIMETRES["in"] / 72, **MILLIMETRES}
    found = re.fullmatch(r"(\d+\.?\d*|\.\d+)\s*([a-z]*)", text.strip().lower().replace(",", "."))
    if not found or found[2] not in units:
        raise click.BadParameter(f"{quoted(text)} is not a length such as 3mm, 0.125in or 0.25pt")
    return float(found[1]) * units[found[2]]


def _ink_names(
    _: click.Context, __: click.Parameter, texts: Sequence[str]
) -> dict[str, str] | None:
    names = {}
    for text in texts:
        ink, _sign, name = text.partition("=")
        if not name.strip():
            raise click.BadParameter(f'{quoted(text)} is not an ink and a name, as in 2="Warm Red"')
        names[ink.strip()] = name
    return names or None


def _length(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, type=_millimetres, metavar="LENGTH", help=help)


def _flag(*names: str, help: str, value: bool = True) -> Callable[[Command], Command]:
    """None unless it is given."""
    return click.option(*names, is_flag=True, flag_value=value, default=None, help=help)


def _choice(name: str, values: str, help: str) -> Callable[[Command], Command]:
    return click.option(name, type=click.Choice(values.split(), False), help=help)


_FILE = together(
    click.option(
        "--format",
        "kind",
        type=click.Choice(_SUFFIXES, False),
        help="For files written to a folder.  [default: png, or svg for curves]",
    ),
    click.option("--dpi", type=float, help="Dots per inch.  [default: 300 for a size with a unit]"),
    click.option(
        "--repeat", metavar="WIDTH", help="Fill the size with a pattern's repeats, each this wide."
    ),
    _flag("--transparent", help="Leave the ground clear."),
    samples_option,
    click.option("--depth", type=click.Choice([8, 16]), help="Bits.  [default: 8]"),
    _flag("--dither", help="Add faint noise that hides banding."),
)
_PRESS = together(
    _length("--bleed", help="Print: how far the picture runs on beyond the trim, as in 3mm."),
    _length("--margin", help="Print or pen: bare paper between the picture and the trim."),
    _flag("--marks", help="Print: add crop and registration marks."),
    _choice("--inks", "rgb spot cmyk", "Print: a plate for each spot ink, or CMYK by --profile."),
    click.option(
        "--profile",
        type=click.Path(path_type=Path, dir_okay=False, exists=True),
        metavar="FILE.icc",
        help="Print: the printer's own, for CMYK.",
    ),
    _length("--trap", help="Print: how far each ink runs on under a darker one."),
    click.option(
        "--ink-name",
        "names",
        multiple=True,
        metavar="INK=NAME",
        callback=_ink_names,
        help='Print: name an ink, by its number or colour, as in 2="PANTONE 186 C".',
    ),
)
_PEN = together(
    _length("--pen", help="Pen: the width of its line.  [default: 0.4mm]"),
    click.option("--pens", type=int, help="Pen: the most to use.  [default: one for each ink]"),
    _choice("--fill", "hatch contour none", "Pen: how shapes are filled.  [default: hatch]"),
    _length("--spacing", help="Pen: between the lines of a fill.  [default: twice the pen]"),
    _choice("--paper", "white ground inked", "Pen: the paper's colour.  [default: white]"),
    click.option("--speed", type=float, help="Pen: in mm a second, for the likely time."),
)
_LOGO = together(
    _length("--least", help="Logo or laser: the thinnest feature.  [default: up to 1%, or 2mm]"),
    _flag("--one-color", help="Logo: all in one ink."),
    _flag("--no-fit", "fit", value=False, help="Logo: keep the picture's frame as the artboard."),
    click.option("--clear-space", type=float, help="Logo: around it, as a share of its length."),
)
_LASER = together(
    click.option("--sheets", type=int, help="Laser or 3D: how many.  [default: as it shows]"),
    _length("--frame", help="Laser: the frame's width.  [default: to suit the size]"),
    _length("--holes", "hole", help="Laser: across each hole, or 0 for none.  [default: 3mm]"),
    _flag("--no-bridges", "bridges", value=False, help="Laser: drop every island."),
    _length("--base", help="3D: the thickness where it is lowest.  [default: 2mm]"),
    _length("--rise", help="3D: from there to its highest.  [default: to suit the size]"),
)


def printing_options(*, folders: bool) -> Callable[[Command], Command]:
    """`folders` adds the outputs of which one picture gives several files."""
    contents = ["picture", "logo", "strokes", "indexed", "height", "normal"]
    content = click.option(
        "--as",
        "content",
        type=click.Choice([*contents, "separations", "sheets"] if folders else contents, False),
        default="picture",
        help="What the file holds.",
    )
    return together(content, _FILE, _PRESS, _PEN, _LOGO, _LASER)


def output_of(content: Any, kind: str | None, named: str = "") -> "Output":
    """`named` is the ending of a file's name, if one was given."""
    from cppn.export.checking import FORMATS, HOLDERS
    from cppn.export.outputs import Output

    if named and kind and FORMATS[named.lower()] != FORMATS[f".{kind}"]:
        warn(f"--format makes no difference, since -o names a {named} file.")
    usual = "png" if "PNG" in HOLDERS.get(content, ("PNG",)) else "svg"
    return Output(content, named or f".{kind or usual}")


def _refuse_others(output: "Output", given: Mapping[str, Any]) -> None:
    inks = given.get("inks", "rgb")
    has, what = output.settings(inks), f"{output.kind} with --as {output.content}"
    for option in click.get_current_context().command.params:
        if option.name not in given or option.name in has:
            continue
        if option.name in _ONLY_WARNED_OF:
            warn(f"{option.opts[0]} makes no difference to {what}.")
            continue
        others = (each for each in ("spot", "cmyk") if option.name in output.settings(each))
        if "inks" in has and (needed := next(others, None)):
            raise OptionError(f"{option.opts[0]} needs --inks {needed}")
        raise OptionError(f"{option.opts[0]} does not apply to {what}")


def prints_of(
    output: "Output", size_texts: Sequence[str], dpi: float | None, repeat: str | None, **rest: Any
) -> list["Print"]:
    """One for each size, or one of the usual size."""
    from cppn.export import Print
    from cppn.export.orders import resized
    from cppn.export.printing import USUAL_DPI
    from cppn.export.sizes import parse_size

    given = {name: value for name, value in rest.items() if value is not None}
    if "profile" in given:
        given.setdefault("inks", "cmyk")
    _refuse_others(output, given)
    sizes, one = [*map(parse_size, size_texts)], parse_size(repeat) if repeat else None
    if dpi is not None or any(each and each.unit != "px" for each in (*sizes, one)):
        require_range("dpi", dpi := USUAL_DPI if dpi is None else dpi, 1, 10_000)
    usual = output.print_with(
        given, Print(dpi=dpi, repeat=one.pixels_across(dpi or 0) if one else None)
    )
    length = _USUAL_LENGTHS.get(output.content) or _USUAL_LENGTHS.get(output.kind)
    if length and not (sizes or dpi or one):
        return [replace(usual, dpi=_TEN_TO_A_MILLIMETRE, longer_side=10 * length)]
    return [resized(usual, each) for each in sizes] or [usual]


def refuse_idle_sheets(order: "Order") -> None:
    if order.sizes[0].cut.sheets is not None and not order.has_sheets:
        raise OptionError("--sheets is for a picture of paper: render it with --style paper")


def warn_of_losses(order: "Order") -> None:
    """Of fine lines and cut outlines. Each is said once, however many pictures it is of."""
    from cppn.export.cropping import warning_of_cut_outlines
    from cppn.export.proofs import warning_of_fine_lines
    from cppn.model.view import aspect_text

    names: dict[str, list[str]] = {}
    for (name, genome), size in product(order.pictures, order.sizes):
        if order.output.is_traced(genome, size) and (said := warning_of_fine_lines(genome, size)):
            names.setdefault(said, []).append(name)
        if said := warning_of_cut_outlines(genome, size):
            shape = aspect_text(genome.aspect)
            said += f". A size of the picture's own shape, {shape}, keeps it whole"
            names.setdefault(said, []).append(name)
    for said, own in names.items():
        first, *others = dict.fromkeys(own)
        warn(f"in {first}{f' and {len(others):,} more' if others else ''}, {said}.")


def refuse_unknown_inks(order: "Order") -> None:
    from cppn.export.proofs import inks_of

    if not (names := order.sizes[0].press.names):
        return
    inks = {ink for _, genome in order.pictures for ink in inks_of(genome, order.sizes[0])}
    known = {key for ink in inks for key in (str(ink.number), ink.color)}
    if unknown := [key for key in names if str(key).lower() not in known]:
        listed = ", ".join(sorted({f"{ink.number} ({ink.color})" for ink in inks}))
        raise OptionError(f"there is no ink {unknown[0]} to name: the inks are {listed}")
