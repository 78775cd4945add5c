"""Immutable genomes. One that exists is valid, and can be drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Self

from cppn.errors import GenomeError, quoted
from cppn.model.canvas import ASPECT_RANGE, View
from cppn.model.color import DEFAULT_PALETTE, Palette
from cppn.model.form import MOST_PATCHES, MOST_PULLS, Figure, Level, Patch, Pull
from cppn.model.inks import roles
from cppn.model.motion import Motion
from cppn.model.network import Link, Node, ancestors, check_size, index_of
from cppn.model.symmetry import NONE, Symmetry
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style


@dataclass(frozen=True)
class Genome:
    """A picture: its form, its style, its canvas and its motion. Make changed ones with `replace`.

    - Form: `nodes`, `outputs`, `levels`, `pulls`, `patches` and `figure`.
    - Style: `mode`, which is its name, `parameters` and `palette`.
    - Canvas: `aspect`, `view` and `symmetry`.

    Nodes are kept in one canonical order, sources first and dead nodes last, so that equal
    networks compare equal and draw the same bytes.
    """

    nodes: tuple[Node, ...]
    outputs: tuple[str, ...]
    mode: str = "palette"
    palette: Palette = DEFAULT_PALETTE
    view: View = View()
    _: KW_ONLY
    levels: tuple[Level, ...] = ()
    pulls: tuple[Pull, ...] = ()
    patches: tuple[Patch, ...] = ()
    figure: Figure | None = None
    parameters: tuple[tuple[str, float], ...] = ()
    """Positions from 0 to 1, by name. Any that the style lacks are dropped, and the rest added."""
    aspect: float = 1.0
    symmetry: Symmetry = NONE
    motion: Motion | None = None
    """With none, its loop is one that suits it."""
    live_count: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(len(self.nodes), self.link_count)
        if self.mode not in STYLES:
            raise GenomeError(f"unknown style {quoted(self.mode)}")
        if len(self.outputs) != (needed := len(self.style.outputs)):
            raise GenomeError(
                f"the style {self.mode} needs {needed} outputs, not {len(self.outputs)}"
            )
        if not ASPECT_RANGE[0] <= self.aspect <= ASPECT_RANGE[1]:
            raise GenomeError(f"aspect = {self.aspect} is out of range: use 1:8 to 8:1")
        if len(self.pulls) > MOST_PULLS:
            raise GenomeError(f"too many pulls: the limit is {MOST_PULLS}")
        if len(self.patches) > MOST_PATCHES:
            raise GenomeError(f"too many erased parts: the limit is {MOST_PATCHES}")
        by_id = index_of(self.nodes)
        order = ancestors(by_id, self.roots)
        settled = {
            "live_count": len(order),
            "nodes": tuple(
                order
                if len(order) == len(by_id)
                else ancestors(by_id, (*self.roots, *sorted(by_id)))
            ),
            "outputs": tuple(self.outputs),
            "levels": self._checked_levels(),
            "pulls": tuple(self.pulls),
            "patches": tuple(self.patches),
            "parameters": self._checked_parameters(),
            "aspect": float(self.symmetry.aspect_for(self.aspect)),
            "symmetry": Symmetry(pattern=self.symmetry.pattern)
            if self.symmetry.pattern and not self.is_scattered
            else self.symmetry,
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)

    def _checked_levels(self) -> tuple[Level, ...]:
        count = len(self.outputs)
        levels = tuple(Level(*each).settled() for each in self.levels[:count])
        return levels + (Level(),) * (count - len(levels))

    def _checked_parameters(self) -> tuple[tuple[str, float], ...]:
        given, positions = dict(self.parameters), []
        for each in self.style.parameters:
            position = given[each.name] if each.name in given else each.position(each.usual)
            if not 0 <= position <= 1:
                raise GenomeError(f"{each.name} = {position} is out of range: use 0 to 1")
            positions.append((each.name, float(position) + 0.0))
        return tuple(positions)

    def __repr__(self) -> str:
        return f"<Genome: {len(self.nodes)} nodes, {self.link_count} links, {self.mode}>"

    # Form.

    @cached_property
    def by_id(self) -> Mapping[str, Node]:
        return {node.id: node for node in self.nodes}

    @property
    def roots(self) -> tuple[str, ...]:
        """The outputs, and then the figure's node if there is one."""
        return (*self.outputs, self.figure.node) if self.figure else tuple(self.outputs)

    @property
    def live_nodes(self) -> tuple[Node, ...]:
        """The nodes that the picture depends on."""
        return self.nodes[: self.live_count]

    @property
    def link_count(self) -> int:
        return sum([len(node.inputs) for node in self.nodes])

    @property
    def links(self) -> Iterator[Link]:
        for node in self.nodes:
            for source, weight in node.inputs:
                yield Link(source, node.id, weight)

    @property
    def has_drawing(self) -> bool:
        """Whether part of it was fitted to a sketch."""
        return any(node.held and node.fn == "bump" for node in self.live_nodes)

    def is_phasor(self, name: str) -> bool:
        return name in self.by_id and self.by_id[name].function.phasor

    # Style.

    @property
    def style(self) -> Style:
        return STYLES[self.mode]

    def with_parameters(self, **positions: float) -> Self:
        if unknown := positions.keys() - dict(self.parameters).keys():
            raise GenomeError(f"the style {self.mode} has no parameter {quoted(min(unknown))}")
        return replace(self, parameters=(*self.parameters, *positions.items()))

    @property
    def ink_stops(self) -> tuple[int, ...]:
        """Which of the palette's stops are the ground, the main ink and the accents."""
        given = dict(self.parameters)
        choices = (each.value(given.get(each.name, 0)) for each in (GROUND, ACCENTS))
        return roles(self.palette, self.style.ground, *choices)

    # Canvas.

    @property
    def is_scattered(self) -> bool:
        """Whether it is a pattern of separate motifs."""
        return bool(self.figure and self.symmetry.group)

    @property
    def frame(self) -> View:
        """The view of the plane. A pattern is zoomed and turned inside its repeat instead."""
        return View(self.view.x, self.view.y) if self.symmetry.pattern else self.view
