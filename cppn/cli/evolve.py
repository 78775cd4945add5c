"""`cppn evolve`."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cppn.cli.common import PATH, progress_bar
from cppn.errors import OptionError

if TYPE_CHECKING:
    from cppn.sketchbook import Generation, Settings
    from cppn.sketching import Sketch

_PICKS = 2
_FOCUSES = ("keep", "only", "part")


def _edges(text: str) -> list[float]:
    try:
        left, top, right, bottom = map(float, text.split(","))
    except ValueError:
        raise OptionError(f"{text!r} is not a valid region: see --help") from None
    return [left, top, right, bottom]


def _path(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(".")))
    except ValueError:
        raise OptionError(f"{text!r} is not the number of a part: see --help") from None


def _settings(stored: "Settings", count: int | None, given: dict[str, Any]) -> "Settings":
    """The sketchbook's own settings, with whatever the command line changes."""
    from cppn import palettes
    from cppn.evolution.options import Region, functions_named
    from cppn.model.view import parse_aspect

    given = {name: value for name, value in given.items() if value is not None}
    if text := given.get("functions"):
        given["functions"] = functions_named(text)
    if "aspect" in given:
        given["aspect"] = parse_aspect(given["aspect"])
    if "palette" in given:
        free = given["palette"].lower() == "none"
        given["palette"] = None if free else palettes.find(given["palette"])
    if asked := {name: given[name] for name in _FOCUSES if name in given}:
        given |= dict.fromkeys(_FOCUSES)
        for name, text in asked.items():
            if text.lower() != "none":
                given[name] = _path(text) if name == "part" else Region(*_edges(text))
    if given.get("change") == "colour":
        given["change"] = "color"
    options = replace(stored.options, **given)
    return replace(stored, options=options, grid_size=stored.grid_size if count is None else count)


def _read(path: Path) -> "Sketch":
    from cppn.sketching import read_sketch

    sketch = read_sketch(path)
    click.echo(sketch.description)
    return sketch


def _write(grid: "Generation", out: Path) -> None:
    from cppn.export.contact_sheet import export_contact_sheet
    from cppn.files import unused_path
    from cppn.formats.loading import save

    sheet = unused_path(out, f"grid-{grid.id}", ".png")
    export_contact_sheet(grid.genomes, sheet)
    for place, genome in enumerate(grid.genomes, 1):
        save(genome, unused_path(out, f"{sheet.stem}-{place:02}", ".cppn"), overwrite=False)
    click.echo(f"Wrote the contact sheet {sheet}, and its genomes beside it")


@click.command()
@click.argument("parents", metavar="[PARENT]...", nargs=-1, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, help="A folder for the last grid.")
@click.option(
    "--generations",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="How many grids to make.",
)
@click.option("--seed", type=int, help="The same seed gives the same pictures.")
@click.option("--sketchbook", type=PATH, help="Store every grid here, carrying on from its last.")
@click.option(
    "--count",
    type=int,
    help="Pictures in a grid, with its parents and at least one child, up to 1000.  [default: 20]",
)
@click.option("--strength", type=float, help="From 0, touch-ups, to 1, leaps.  [default: 0.5]")
@click.option(
    "--change",
    type=click.Choice(["both", "shape", "color", "colour", "style", "motion", "grow"], False),
    help="What children may change. With grow, each gains one part.  [default: both]",
)
@click.option("--style", metavar="NAME", type=str.lower, help="any, inks, lines, relief, gloss…")
@click.option(
    "--layout",
    type=click.Choice(["any", "full", "figure", "scene"], False),
    help="Fill the frame, one motif on a ground, or several parts.",
)
@click.option(
    "--detail",
    type=click.Choice(["simpler", "same", "busier"], False),
    help="Steer the amount of detail.",
)
@click.option(
    "--functions",
    metavar="NAMES",
    help="Presets (smooth, geometric, phasor, classic) and functions, as in smooth,mvn.",
)
@click.option(
    "--symmetry",
    metavar="KIND",
    help="any, none, mirror, 6-fold, 6-mirror, half-drop, brick, or a group from p1 to p6m.",
)
@click.option("--aspect", metavar="W:H", help="The shape of the final work, such as 16:9.")
@click.option(
    "--palette",
    metavar="PALETTE",
    help="Lock the colours: a name, a list of colours, a palette file, a picture or none.",
)
@click.option(
    "--keep",
    metavar="L,T,R,B",
    help="Leave the ellipse in this box alone. Edges run from 0 to 1. Or none.",
)
@click.option("--only", metavar="L,T,R,B", help="Change the ellipse in this box alone. Or none.")
@click.option(
    "--part",
    metavar="NUMBER",
    help="Change this part alone. The first is 0, and 1.0 is the second's first. Or none.",
)
@click.option(
    "--medium",
    type=click.Choice(["any", "shader", "print", "pen", "laser"], False),
    help="Breed only what can go there.",
)
@click.option("--with", "motif", type=PATH, help="Make this picture a part of the one parent.")
@click.option("--sketch", type=PATH, help="Start from readings of this drawing or photo.")
@click.option(
    "--outline",
    type=click.Choice(["hold", "vary", "free"], False),
    help="How far children may leave a sketch's shapes.  [default: vary]",
)
@click.option("--explore", is_flag=True, help="Search for novelty instead of breeding.")
def evolve(
    parents: tuple[Path, ...],
    out: Path,
    generations: int,
    seed: int | None,
    sketchbook: Path | None,
    count: int | None,
    sketch: Path | None,
    motif: Path | None,
    explore: bool,
    **options: Any,
) -> None:
    """Breed with no window, and write genomes and a contact sheet.

    Between grids it picks two strong, different pictures by itself.
    """
    from cppn.files import make_folder
    from cppn.formats.loading import load
    from cppn.sketchbook import Picture, Settings, steps
    from cppn.workspace import Workspace

    sources: list[steps.Source] = [(Picture(load(path)), None) for path in parents]
    _settings(Settings(), count, options)  # refuse bad options before any file is made
    if any(options[name] for name in _FOCUSES) and not (parents or sketchbook):
        raise OptionError("a marked area or a part needs a parent to be in")
    if motif and len(parents) != 1:
        raise OptionError("--with needs one parent, to hold the part")
    guest: steps.Source | None = (Picture(load(motif)), None) if motif else None
    if sketch and parents:
        raise OptionError("start from a sketch or from parents, not both")
    reading = _read(sketch) if sketch else None
    make_folder(out)
    with closing(Workspace(seed=seed)) as workspace, progress_bar("Breeding") as progress:
        workspace.open_book(sketchbook, create=True, start=False)
        workspace.set_settings(_settings(workspace.settings, count, options))
        for done in range(generations):
            if workspace.grid and not (sources or workspace.grid.picks):
                workspace.pick_unaided(_PICKS)
            if reading and not done:
                workspace.drop_focus()
                workspace.grow(partial(steps.from_sketch, sketch=reading))
            elif guest and not done:
                workspace.drop_focus()
                workspace.grow(partial(steps.combine, host=sources[0], motif=guest))
            elif explore:
                workspace.grow(partial(steps.explore, sources=sources))
            elif sources or workspace.grid:
                workspace.grow(partial(steps.from_picks, sources=sources))
            else:
                workspace.start_anew(seed)
            sources = []
            if progress:
                progress((done + 1) / generations)
    assert workspace.grid is not None
    _write(workspace.grid, out)
