"""The ways from one grid to the next, which the window and the command line share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from cppn.evolution.grids import combining
from cppn.evolution.grids.breeding import Child, offspring
from cppn.evolution.grids.colorways import colorways
from cppn.evolution.grids.exploring import explored_children
from cppn.evolution.grids.starting import first_generation
from cppn.evolution.styling import OFFERED
from cppn.files import PathLike
from cppn.model.genome import Genome
from cppn.sketchbook.records import THIS_GRID, Action, Generation, Picture, Ref, Settings, Step

if TYPE_CHECKING:
    from cppn.sketching import Sketch

Source = tuple[Picture, Ref | None]
"""A picture to breed from, and where it is stored if it is."""


class Request(NamedTuple):
    """How to make a grid, and how to watch it being made."""

    settings: Settings
    seed: int | None = None
    cancel: Event | None = None
    progress: Callable[[float], None] | None = None


def picked(grid: Generation | None) -> list[Source]:
    return [(grid.pictures[place], grid.ref(place)) for place in grid.picks] if grid else []


def parents_shown(grid: Generation) -> list[Source]:
    """The pictures that this grid was bred from."""
    return [(p, grid.ref(place)) for place, p in enumerate(grid.pictures) if p.role == "parent"]


def _genes(genome: Genome) -> set[str]:
    return {name for each in genome.family for name in each.by_id}


def bred_from(grid: Generation | None, pick: Picture) -> Genome | None:
    """A child's one parent. A parent that is picked again took no step, so it is its own."""
    if grid is None or grid.action != "breed":
        return None
    if pick.role == "parent":
        return pick.genome
    if pick.role != "new" or len(pick.parents) != 1:
        return None
    genes, shown = _genes(pick.genome), (each.genome for each, _ in parents_shown(grid))
    return min(shown, key=lambda each: len(genes ^ _genes(each)), default=None)


def start(
    after: Generation | None, settings: Settings, seed: int | None, cancel: Event | None = None
) -> Step:
    options = settings.options.unfocused()
    genomes = first_generation(settings.grid_size, seed=seed, options=options, cancel=cancel)
    pictures = tuple(map(Picture, genomes))
    return Step(
        parent=after.id if after else None,
        number=1,
        action="start",
        pictures=pictures,
        options=options,
    )


def _brood(
    after: Generation | None,
    sources: Sequence[Source],
    settings: Settings,
    action: Action,
    make: Callable[[list[Genome], int], list[Child]],
) -> Step:
    """The parents stay in view at the front, but always leave half the tiles for children."""
    count = max(settings.grid_size - len(sources), (settings.grid_size + 1) // 2)
    pictures = [picture._replace(role="parent") for picture, _ in sources]
    for genome, parents in make([picture.genome for picture in pictures], count):
        refs = (sources[index][1] or Ref(THIS_GRID, index) for index in parents)
        pictures.append(Picture(genome, tuple(refs)))
    number = after.number + 1 if after and sources else 1
    parent = after.id if after else None
    return Step(
        parent=parent,
        number=number,
        action=action,
        pictures=tuple(pictures),
        options=settings.options,
    )


def breed(
    after: Generation | None,
    sources: Sequence[Source],
    settings: Settings,
    seed: int | None,
    cancel: Event | None = None,
    seen: Sequence[Genome] = (),
    earlier: Sequence[Genome | None] = (),
) -> Step:
    def make(parents: list[Genome], count: int) -> list[Child]:
        return offspring(
            parents,
            count,
            seed=seed,
            options=settings.options,
            cancel=cancel,
            seen=seen,
            earlier=earlier,
        )

    return _brood(after, sources, settings, "breed", make)


def reroll(after: Generation | None, request: Request) -> Step:
    """Other children of the same parents. A first grid has none, so it starts anew."""
    if after and after.action in ("styles", "colorways"):
        again = in_every_style if after.action == "styles" else in_other_inks
        return replace(again(replace(after, picks=(0,)), request), number=after.number)
    sources = parents_shown(after) if after else []
    if after and after.action == "combine" and len(sources) == 2:
        return replace(combine(after, request, *sources), number=after.number)
    if after and not sources and (after.number > 1 or after.action == "sketch"):
        sources = picked(after) or [(after.pictures[0], after.ref(0))]
    if after and sources:
        step = breed(after, sources, *request[:3], seen=after.genomes)
        return replace(step, number=max(after.number, 2))
    return start(after, *request[:3])


def from_picks(after: Generation | None, request: Request, sources: Sequence[Source] = ()) -> Step:
    """Children of these sources, or else of the picks, or else of the same parents again."""
    if sources:
        return breed(after, sources, *request[:3])
    if picks := picked(after):
        earlier = [bred_from(after, picture) for picture, _ in picks]
        return breed(after, picks, *request[:3], earlier=earlier)
    return reroll(after, request)


def explore(after: Generation | None, request: Request, sources: Sequence[Source] = ()) -> Step:
    """Far from these sources, or else from the picks."""
    settings, seed, cancel, progress = request

    def make(parents: list[Genome], count: int) -> list[Child]:
        return explored_children(
            parents, count, seed=seed, options=settings.options, progress=progress, cancel=cancel
        )

    return _brood(after, sources or picked(after), settings, "explore", make)


def in_every_style(after: Generation | None, request: Request) -> Step:
    """The options that this takes do not outlast its grid."""
    options, source = request.settings.options, picked(after)[0]
    restyling = replace(options.unfocused(), change="style", style="any", medium="any")
    settings = Settings(restyling, len(OFFERED) + source[0].genome.style.direct)
    step = breed(after, [source], settings, request.seed, request.cancel)
    return replace(step, action="styles", options=options)


def in_other_inks(after: Generation | None, request: Request) -> Step:
    def make(parents: list[Genome], count: int) -> list[Child]:
        return [Child(each, (0,)) for each in colorways(parents[0], count, seed=request.seed)]

    return _brood(after, picked(after)[:1], request.settings, "colorways", make)


def combine(after: Generation | None, request: Request, host: Source, motif: Source) -> Step:
    """Ways to make the motif a part of the host."""
    settings, seed, cancel, _ = request

    def make(parents: list[Genome], count: int) -> list[Child]:
        found = combining.combine(
            parents[0], parents[1], count, seed=seed, options=settings.options, cancel=cancel
        )
        return [Child(each, (0, 1)) for each in found]

    return _brood(after, [host, motif], settings, "combine", make)


def from_sketch(after: Generation | None, request: Request, sketch: "PathLike | Sketch") -> Step:
    from cppn import sketching  # SciPy is slow to import

    settings, seed, cancel, progress = request
    genomes = sketching.from_sketch(
        sketch,
        settings.grid_size,
        seed=seed,
        options=settings.options,
        progress=progress,
        cancel=cancel,
    )
    return Step(
        parent=after.id if after else None,
        number=1,
        action="sketch",
        pictures=tuple(map(Picture, genomes)),
    )


def are_one_edit_apart(first: Generation, second: Generation) -> bool:
    earlier, later = sorted((first, second), key=lambda grid: grid.id)
    return first.id == second.id or (later.action == "edit" and later.parent == earlier.id)


def bring_in(after: Generation, pictures: Sequence[Picture], place: int | None = None) -> Step:
    """Show these pictures, picked: at the front, or over the tiles from `place` on.

    Dropped on a tile they join the picks. Otherwise they are the only ones.
    """
    is_blend, old = all(each.role == "blended" for each in pictures), after.pictures
    opened = tuple(each if is_blend else each._replace(role="opened") for each in pictures)
    if place is None:
        shown = (opened + old)[: max(len(old), len(opened))]
        picks = tuple(range(len(opened)))
    else:
        shown = old[:place] + opened + old[place + len(opened) :]
        picks = tuple(dict.fromkeys((*after.picks, *range(place, place + len(opened)))))
    action: Action = "blend" if is_blend else "open"
    return Step(parent=after.id, number=after.number, action=action, pictures=shown, picks=picks)


def edit(after: Generation, changes: dict[int, Genome]) -> Step:
    """The same grid with children made by hand, picked, in the places of their originals."""
    pictures = tuple(
        Picture(changes[place], (after.ref(place),), "edited") if place in changes else picture
        for place, picture in enumerate(after.pictures)
    )
    picks = tuple(dict.fromkeys((*changes, *after.picks)))
    return Step(parent=after.id, number=after.number, action="edit", pictures=pictures, picks=picks)
