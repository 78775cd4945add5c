"""`cppn animate` and `cppn shader`."""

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
    samples_option,
    together,
    warn,
)
from cppn.errors import CppnError, require_range

if TYPE_CHECKING:
    from cppn.model.genome import Genome

_USUAL_FPS = 25


def _ancestry(file: Path) -> list["Genome"]:
    from cppn.sketchbook import Sketchbook

    with Sketchbook(file, read_only=True) as book:
        grid = book.current()
        line = book.ancestry(grid.ref((*grid.picks, 0)[0])) if grid else []
    if len(line) < 2:
        raise CppnError(f"{file}: its current picture has no ancestors to film")
    return line


_motion_options = together(
    click.option(
        "--motion",
        metavar="NAMES",
        help="Of flow, spin, breathe, drift, zoom, cycle, light, knob, travel and sway, "
        "as in flow,spin.",
    ),
    click.option("--amount", type=float, help="How far it moves, from 0 to 1."),
    click.option("--seconds", type=float, help="How long it lasts.  [default: its own length]"),
    click.option("--beats", type=float, help="Its length in beats instead."),
    click.option("--bpm", type=float, help="Beats a minute.  [default: its own, or 120]"),
)


def _directed(genome: "Genome", motion: str | None, amount: float | None, **_: Any) -> "Genome":
    from cppn.motion.choosing import with_motion

    kinds = [name.strip().lower() for name in (motion or "").split(",") if name.strip()]
    return with_motion(genome, kinds, amount)


def _length(
    genome: "Genome", seconds: float | None, beats: float | None, bpm: float | None, **_: Any
) -> float | None:
    """At another tempo, a loop keeps its beats, or takes the whole bars nearest to its length."""
    from cppn.model.motion import BPM_RANGE, SECONDS_RANGE, USUAL_BPM, Motion

    own = genome.motion or Motion()
    if seconds is not None and (beats, bpm) != (None, None):
        raise click.UsageError("give --seconds, or --beats and --bpm, but not both")
    if (beats, bpm) != (None, None):
        require_range("bpm", bpm := own.bpm or USUAL_BPM if bpm is None else bpm, *BPM_RANGE)
        seconds = own.at_tempo(bpm).seconds if beats is None else 60 * beats / bpm
    if seconds is not None:
        require_range("seconds", seconds, *SECONDS_RANGE)
    return seconds


@click.command()
@files_argument
@click.option(
    "-o",
    "--out",
    required=True,
    type=PATH,
    help="A .gif, .webp, .mp4, .mov (ProRes 4444) or .webm, or a folder for PNG frames.",
)
@click.option("--size", metavar="WxH", help="In pixels.  [default: its own shape, 640 long]")
@click.option(
    "--max-size", metavar="BYTES", help="Such as 8MB.  [default: that, for a GIF with no --size]"
)
@click.option("--frames", type=int, help="How many.  [default: enough for its length]")
@click.option(
    "--fps", type=float, help="Frames a second.  [default: 25, or as --frames and a length give]"
)
@_motion_options
@click.option(
    "--hold", default=0.0, help="The share of a morph's time that it rests on its pictures."
)
@click.option("--one-way", is_flag=True, help="End a morph on its last picture.")
@click.option("--transparent", is_flag=True, help="Leave the ground clear. Not in a GIF or MP4.")
@samples_option
@cluster_option
@force_option
def animate(
    files: tuple[Path, ...],
    out: Path,
    size: str | None,
    max_size: str | None,
    frames: int | None,
    fps: float | None,
    hold: float,
    one_way: bool,
    transparent: bool,
    samples: int | None,
    cluster: str | None,
    force: bool,
    **direction: Any,
) -> None:
    """Film a loop of one picture, or a morph through several.

    A sketchbook gives the ancestry of its current pick.
    """
    from cppn.export import export_film
    from cppn.export.film import suffix_of
    from cppn.export.film_plan import USUAL_GIF_LIMIT, FilmPlan
    from cppn.export.size_limit import bytes_text, parse_bytes
    from cppn.export.sizes import parse_size
    from cppn.export.tempo import off_the_beat
    from cppn.files import make_folder
    from cppn.formats.loading import is_sketchbook, load
    from cppn.model.motion import USUAL_BPM
    from cppn.motion import Loop, Morph

    if size and parse_size(size).unit != "px":
        raise click.BadParameter("a film's size is in pixels", param_hint="--size")
    check_free([out], force)
    is_ancestry = len(files) == 1 and is_sketchbook(files[0])
    genomes = _ancestry(files[0]) if is_ancestry else [*map(load, files)]
    film: Loop | Morph
    if len(genomes) == 1:
        film = Loop(_directed(genomes[0], **direction))
    elif direction["motion"] or direction["amount"] is not None:
        raise click.UsageError("--motion and --amount are for the loop of one picture")
    else:
        film = Morph(genomes, loops=not (one_way or is_ancestry), hold=hold)
    if seconds := _length(genomes[0], **direction):
        is_in_beats = direction["seconds"] is None
        film.seconds, film.bpm = (
            seconds,
            (direction["bpm"] or film.bpm or USUAL_BPM) if is_in_beats else None,
        )
    if fps is None:
        fps = frames / seconds if frames and seconds else _USUAL_FPS
    width, height = parse_size(size).pixels(0) if size else (None, None)
    with running("Filming", cluster) as job:
        make_folder(out.parent)
        given_up = export_film(
            film,
            out,
            width,
            height,
            frames=frames,
            fps=fps,
            samples=samples,
            transparent=transparent,
            max_size=None if max_size is None else parse_bytes(max_size),
            job=job,
            overwrite=force,
        )
    plan = FilmPlan.of(film, suffix_of(out), fps=fps, frames=frames)
    if slip := off_the_beat(plan):
        warn(slip)
    elif seconds and abs(plan.frames - seconds * fps) >= 1:
        warn(f"--frames and --fps make it last {plan.seconds:.3g} s, not {seconds:g}.")
    if given_up:
        click.echo(f"To fit {max_size or bytes_text(USUAL_GIF_LIMIT)}: {given_up}")


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "-o", "--out", required=True, type=PATH, help="A .glsl for Shadertoy, or a .fs for ISF."
)
@_motion_options
@click.option("--nearest", is_flag=True, help="Restyle any marks, and thin out too many copies.")
@force_option
def shader(file: Path, out: Path, nearest: bool, force: bool, **direction: Any) -> None:
    """Write a picture and its loop as a shader."""
    from cppn.evolution.conforming import fitted_to_medium
    from cppn.export import export_shader
    from cppn.files import make_folder
    from cppn.formats.loading import load
    from cppn.media import MEDIA

    check_free([out], force)
    genome = _directed(load(file), **direction)
    if nearest:
        genome = fitted_to_medium(genome, "shader")
    MEDIA["shader"].require(genome, "a shader")
    make_folder(out.parent)
    export_shader(genome, out, seconds=_length(genome, **direction), overwrite=force)
