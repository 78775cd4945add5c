"""`cppn render`, `cppn animate` and `cppn shader`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cppn.cli.common import (
    PATH,
    Size,
    check_free,
    cluster_option,
    force_option,
    parse_size,
    running,
    warn,
)
from cppn.errors import CppnError, require_range

if TYPE_CHECKING:
    from cppn.model.genome import Genome

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)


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


@click.command()
@_files
@click.option("-o", "--out", required=True, type=PATH, help="A .png, .jpg or .webp, or a folder.")
@click.option(
    "--size",
    callback=parse_size,
    metavar="WxH",
    help="In pixels, or with a unit: 30x20cm, 8x10in.  [default: its own shape, 2048 long]",
)
@click.option("--dpi", type=float, help="Dots per inch.  [default: 300 for a size with a unit]")
@click.option("--samples", default=3, show_default=True, help="Points each way in each pixel.")
@click.option("--depth", type=click.Choice([8, 16]), default=8, show_default=True, help="Bits.")
@click.option("--dither", is_flag=True, help="Add faint noise that hides banding.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["png", "jpg", "webp"], False),
    default="png",
    show_default=True,
    help="For pictures written to a folder.",
)
@cluster_option
@force_option
def render(
    files: tuple[Path, ...],
    out: Path,
    size: Size | None,
    dpi: float | None,
    samples: int,
    depth: int,
    dither: bool,
    kind: str,
    cluster: str | None,
    force: bool,
) -> None:
    """Draw pictures, or a sketchbook's favourites."""
    from cppn.export.still import FORMATS, Print, export_batch, to_pixels
    from cppn.files import distinct_paths, make_folder

    if dpi is not None or (size and size.unit != "px"):
        require_range("dpi", dpi := 300 if dpi is None else dpi, 1, 10_000)
    width, height = (
        (to_pixels(side, size.unit, dpi or 0) for side in size[:2]) if size else (None, None)
    )
    quality = Print(width, height, samples, depth, dither, dpi)
    names, genomes = zip(*_named_pictures(files), strict=True)
    to_folder = out.is_dir() or not out.suffix or len(genomes) > 1
    if to_folder and out.suffix.lower() in FORMATS and not out.is_dir():
        raise CppnError(f"there are {len(genomes)} pictures, so -o must name a folder, not {out}")
    paths = distinct_paths(out, names, f".{kind}") if to_folder else [out]
    quality.format_for(genomes[0], paths[0])
    check_free(paths, force)
    with running("Drawing", cluster) as job:
        make_folder(paths[0].parent)
        batch = [(genome, path, quality) for genome, path in zip(genomes, paths, strict=True)]
        export_batch(batch, job=job, overwrite=force)


def _ancestry(file: Path) -> list["Genome"]:
    from cppn.sketchbook import Sketchbook

    with Sketchbook(file, read_only=True) as book:
        grid = book.current()
        line = book.ancestry(grid.ref((*grid.picks, 0)[0])) if grid else []
    if len(line) < 2:
        raise CppnError(f"{file}: its current picture has no ancestors to film")
    return line


@click.command()
@_files
@click.option(
    "-o",
    "--out",
    required=True,
    type=PATH,
    help="A .gif, .webp or .mp4, or a folder for PNG frames.",
)
@click.option(
    "--size",
    callback=parse_size,
    metavar="WxH",
    help="In pixels.  [default: its own shape, 640 long]",
)
@click.option("--frames", type=int, help="How many.  [default: 6 seconds' worth for a loop]")
@click.option("--fps", default=25.0, show_default=True, help="Frames a second.")
@click.option("--samples", default=2, show_default=True, help="Points each way in each pixel.")
@cluster_option
@force_option
def animate(
    files: tuple[Path, ...],
    out: Path,
    size: Size | None,
    frames: int | None,
    fps: float,
    samples: int,
    cluster: str | None,
    force: bool,
) -> None:
    """Film a loop of one picture, or a morph through several.

    A sketchbook gives the ancestry of its current pick.
    """
    from cppn.export import export_film
    from cppn.files import make_folder
    from cppn.formats.loading import is_sketchbook, load
    from cppn.motion import Film, Loop, Morph

    if size and size.unit != "px":
        raise click.BadParameter("a film's size is in pixels", param_hint="--size")
    check_free([out], force)
    motion: Film
    if len(files) > 1:
        motion = Morph([load(file) for file in files])
    elif is_sketchbook(files[0]):
        motion = Morph(_ancestry(files[0]), loops=False)
    else:
        motion = Loop(load(files[0]))
    width, height = (int(size.width), int(size.height)) if size else (None, None)
    with running("Filming", cluster) as job:
        make_folder(out.parent)
        export_film(
            motion,
            out,
            width,
            height,
            frames=frames,
            fps=fps,
            samples=samples,
            job=job,
            overwrite=force,
        )


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--out", required=True, type=PATH, help="The .glsl file to write.")
@click.option("--seconds", type=float, help="How long the loop lasts.  [default: its own length]")
@force_option
def shader(file: Path, out: Path, seconds: float | None, force: bool) -> None:
    """Write a picture and its loop as GLSL, in Shadertoy's form."""
    from cppn.export import export_shader
    from cppn.files import make_folder
    from cppn.formats.loading import load

    check_free([out], force)
    genome = load(file)
    make_folder(out.parent)
    export_shader(genome, out, seconds=seconds, overwrite=force)
