"""Lists every copy of a layout, from the foremost to the hindmost."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Value
from cppn.model.genome import Genome
from cppn.model.joining import joined_sides, view_between
from cppn.model.tree import Path, holds_anything
from cppn.model.twins import Maps
from cppn.model.view import View, half_size
from cppn.rendering.fineness import steepness
from cppn.rendering.moving import slide_of, turns_of
from cppn.rendering.scene.layout import Layout, Placed, laid_out
from cppn.rendering.scene.material import SLIP, Paper
from cppn.rendering.scene.morphing import between
from cppn.rendering.scene.posing import posed
from cppn.rendering.scene.samples import Inkset
from cppn.rendering.scene.shapes import Between, Body, Shape, turned

UNCLIPPED = -1


class Rows(NamedTuple):
    """Each array has one item for each copy."""

    source: NDArray[np.int_]
    maps: Maps
    """From the shape's plane."""
    laid_in: Maps
    """From the plane on which its part was arranged."""
    along: NDArray[np.float64]
    time: NDArray[Any]
    ink_turns: NDArray[np.int_]
    opacity: NDArray[np.float64]
    clip: NDArray[np.int_]
    """The earlier row whose outline it is cut to."""
    level: NDArray[np.int_]
    """How many outlines it is cut to."""
    is_own: NDArray[np.bool_]
    """Whether it is of the layout in hand, and not of a part within that."""


class Source(NamedTuple):
    shape: Shape
    path: Path
    is_clip: bool
    """Whether it draws nothing, and only gives later rows its outline."""


@dataclass(frozen=True)
class Scene:
    sources: list[Source]
    rows: Rows
    view: View
    paper: tuple[float, ...]
    """The ground, as linear light."""
    half_repeat: complex = 0j
    """In a pattern, the rows only cover the repeat about the origin."""
    slide: Value = 0.0
    """How far a pattern has slid to the right."""
    steepness: float = 0.0
    is_even: bool = False
    share: float = 0.0
    """How far through a morph it is."""
    time: Value = 0.0

    def __len__(self) -> int:
        return len(self.rows.source)

    def variants(self) -> tuple[list[Source], NDArray[np.int_]]:
        """The distinct things that are drawn, with their inks turned, and which each row is."""
        columns = self.rows.source, *self.rows.ink_turns.T
        sizes = tuple(each.max() + 1 for each in columns)
        keys, inverse = np.unique(np.ravel_multi_index(columns, sizes), return_inverse=True)
        found: dict[Source, int] = {}
        numbers = []
        for index, first, last in np.transpose(np.unravel_index(keys, sizes)).tolist():
            shape, _, is_clip = self.sources[index]
            drawn = shape if is_clip else turned(shape, first, last, self.share)
            numbers.append(found.setdefault(Source(drawn, (), is_clip), len(found)))
        return list(found), np.array(numbers)[inverse]


def _joined(blocks: list[Rows]) -> Rows:
    starts = np.cumsum([0, *(len(each.source) for each in blocks)])
    moved = (
        each._replace(clip=np.where(each.clip == UNCLIPPED, UNCLIPPED, each.clip + start))
        for each, start in zip(blocks, starts, strict=False)
    )
    return Rows._make(map(np.concatenate, zip(*moved, strict=True)))


@dataclass
class _Flattener:
    time: Value
    sources: list[Source] = field(default_factory=list)

    def row(self, source: Source) -> Rows:
        self.sources.append(source)
        return Rows(
            source=np.array([len(self.sources) - 1]),
            maps=np.eye(3)[None],
            laid_in=np.eye(3)[None],
            along=np.array([0.5]),
            time=np.array([self.time]),
            ink_turns=np.zeros((1, 2), int),
            opacity=np.ones(1),
            clip=np.array([UNCLIPPED]),
            level=np.zeros(1, int),
            is_own=np.ones(1, bool),
        )

    def _copies(self, placed: Placed, path: Path) -> Rows:
        unit = self.layout(placed.layout, path if placed.number is None else (*path, placed.number))
        of, twins = (each[::-1] for each in placed.twins)
        poses, times = posed(placed.copies, placed.motion, self.time)
        maps = (twins @ (poses @ placed.frame)[of])[:, None]
        along, is_own = placed.copies.along[of, None], unit.is_own
        starts = len(unit.source) * np.arange(len(of))[:, None]
        laid_in = twins[:, None]
        if not is_own.all():
            laid_in = np.where(is_own[:, None, None], laid_in, maps @ unit.laid_in)
        rows = Rows(
            source=unit.source,
            maps=maps if is_own.all() else maps @ unit.maps,
            laid_in=laid_in,
            along=np.where(is_own, along, unit.along),
            time=np.where(is_own, times[of, None], unit.time),
            ink_turns=unit.ink_turns + placed.ink_turns[of, None],
            opacity=unit.opacity * np.where(unit.level == 0, placed.opacity, 1),
            clip=np.where(unit.clip == UNCLIPPED, UNCLIPPED, unit.clip + starts),
            level=unit.level,
            is_own=np.zeros_like(is_own),
        )
        shape = len(of), len(unit.source)
        return Rows._make(
            np.broadcast_to(each, shape + each.shape[2:]).reshape(-1, *each.shape[2:])
            for each in rows
        )

    def layout(self, layout: Layout, path: Path = ()) -> Rows:
        def copies(parts: tuple[Placed, ...]) -> list[Rows]:
            return [self._copies(each, path) for each in reversed(parts)]

        blocks = copies(layout.before)
        if layout.outline:
            cut = _joined([self.row(Source(layout.outline, path, True)), *copies(layout.inside)])
            cut.clip[1:] = np.maximum(cut.clip[1:], 0)
            cut.level[1:] += 1
            blocks.append(cut)
        if layout.body:
            blocks.append(self.row(Source(layout.body, path, False)))
        return _joined(blocks + copies(layout.behind))


def _scene(layout: Layout, genome: Genome, time: Value) -> Scene:
    flattener = _Flattener(time)
    rows = flattener.layout(layout)
    is_alone = len(rows.source) == 1
    return Scene(
        flattener.sources,
        rows,
        genome.frame,
        tuple(genome.palette.light[genome.ink_stops[0]].tolist()),
        half_size(genome.aspect) if genome.symmetry.pattern and not is_alone else 0j,
        steepness=steepness(genome),
        is_even=is_alone and genome.symmetry.is_even,
        time=time,
    )


def scene_of(genome: Genome, time: Value | None = None) -> Scene:
    """The still picture, or a time of its stored motion, which may be symbolic."""
    if time is None:
        return _scene(laid_out(genome), genome, 0.0)
    slide = slide_of(genome, genome.motion)
    if slide and genome.motion:  # the whole scene slides, and not only the host
        genome = genome.but(motion=genome.motion.including([replace(slide, amount=0)]))
    scene = _scene(laid_out(genome, moves=True), genome, time)
    if not slide or holds_anything(genome):
        return scene
    width = 2 * half_size(genome.aspect).real
    return replace(scene, slide=width * turns_of(slide, time))


def scene_between(first: Genome, second: Genome, share: float) -> Scene:
    layout = between(laid_out(first), laid_out(second), share)
    # As one network, their weights slide too. But marks would be placed afresh, and boil.
    has_marks = first.style.has_marks or second.style.has_marks
    if isinstance(body := layout.body, Between) and not has_marks:
        ours, theirs = joined_sides(body.first.genome, body.second.genome, share)
        sides: list[Body] = [replace(body.first, genome=ours), replace(body.second, genome=theirs)]
        body = Between(sides[0], sides[1], share)
        layout = layout._replace(body=body, outline=layout.outline and body)
    scene, other = _scene(layout, first, 0.0), second.palette.light[second.ink_stops[0]]
    repeats_alike = second.symmetry.pattern and second.aspect == first.aspect
    return replace(
        scene,
        view=view_between(first.frame, second.frame, share),
        paper=tuple((np.multiply(scene.paper, 1 - share) + other * share).tolist()),
        half_repeat=scene.half_repeat if repeats_alike else 0j,
        is_even=scene.is_even and second.symmetry.is_even,
        share=share,
    )


def _slipping(shape: Shape, material: float) -> Shape:
    def of_body(body: Body) -> Body:
        slip = SLIP * material / (body.finish.scale if body.finish else 1)
        return replace(body, slip=slip) if body.genome.style.flat else body

    if isinstance(shape, Between):
        return Between(of_body(shape.first), of_body(shape.second), shape.share)
    return of_body(shape) if isinstance(shape, Body) else shape


def on_paper(scene: Scene, genome: Genome, *, alpha: bool = False) -> Scene:
    """With the genome's material. Only light shows that: plates and curves are made without it."""
    if not genome.material:
        return scene
    sources = [
        each._replace(shape=_slipping(each.shape, genome.material)) for each in scene.sources
    ]
    flattener = _Flattener(scene.time, sources)
    inks = Inkset(genome.palette, genome.ink_stops, genome.ink_stops)
    paper = Paper(inks, genome.material, genome.canvas.symmetry, genome.aspect, not alpha)
    rows = _joined([flattener.row(Source(paper, (), False)), scene.rows])
    return replace(scene, sources=flattener.sources, rows=rows)
