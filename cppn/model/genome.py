"""Immutable genomes. One that exists is valid, and can be drawn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from functools import cached_property
from typing import Any, TypedDict, TypeVar, Unpack

from cppn.errors import GenomeError, quoted
from cppn.model.canvas import Canvas
from cppn.model.color import Palette
from cppn.model.form import NOWHERE, Figure, Form, Level, Patch, Pull
from cppn.model.look import Look
from cppn.model.motion import Motion
from cppn.model.network import Link, Node, check_size
from cppn.model.outline import Outline, check_curves
from cppn.model.parts import Area, Part, check_copies, check_tree
from cppn.model.records import Record
from cppn.model.symmetry import Symmetry
from cppn.model.twins import most_with_twins
from cppn.model.view import View
from cppn.styles.kit import Style

PLAIN_LEVELS = (Level(0, -9),) * 3
"""In the style `inks`, these leave only the first band."""

_PLAINEST_LOOKS = {1: Look("gray"), 3: Look("rgb")}  # by how many outputs a form has

Piece = TypeVar("Piece", Form, Look, Canvas)
_FIELDS = {kind: {each.name for each in fields(kind) if each.init} for kind in (Form, Look, Canvas)}


class _Rest(TypedDict, total=False):
    form: Form
    look: Look
    canvas: Canvas
    motion: Motion | None
    parts: tuple[Part, ...]
    areas: tuple[Area, ...]
    levels: tuple[Level, ...]
    pulls: tuple[Pull, ...]
    patches: tuple[Patch, ...]
    figure: Figure | None
    turbulence: float
    material: float
    ink: int | None
    parameters: tuple[tuple[str, float], ...]
    aspect: float
    symmetry: Symmetry


class Changes(_Rest, total=False):
    """Any field of a genome, or of its form, its look or its canvas."""

    nodes: tuple[Node, ...]
    outputs: tuple[str, ...]
    mode: str
    palette: Palette
    view: View


def _piece(kind: type[Piece], given: dict[str, Any]) -> Piece:
    """Takes what belongs to it out of `given`."""
    whole: Piece | None = given.pop(kind.__name__.lower(), None)
    if whole is not None and _FIELDS[kind].isdisjoint(given):
        return whole
    own = {name: given.pop(name) for name in _FIELDS[kind].intersection(given)}
    return kind(**own) if whole is None else replace(whole, **own)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Genome(Record):
    """A picture. The fields of its form, look and canvas can be read and given as its own."""

    form: Form
    look: Look
    canvas: Canvas
    motion: Motion | None
    """With none anywhere in the picture, its loop is one that suits it."""
    parts: tuple[Part, ...]
    """Later ones lie on earlier ones. All have this genome's palette."""
    areas: tuple[Area, ...]

    def __init__(
        self,
        nodes: tuple[Node, ...] | None = None,
        outputs: tuple[str, ...] | None = None,
        mode: str | None = None,
        palette: Palette | None = None,
        view: View | None = None,
        **rest: Unpack[_Rest],
    ) -> None:
        first = {"nodes": nodes, "outputs": outputs, "mode": mode, "palette": palette, "view": view}
        given: dict[str, Any] = {k: v for k, v in first.items() if v is not None} | dict(rest)
        form, look, canvas = _piece(Form, given), _piece(Look, given), _piece(Canvas, given)
        if len(form.outputs) != (needed := len(look.style.outputs)):
            raise GenomeError(
                f"the style {look.mode} needs {needed} outputs, not {len(form.outputs)}"
            )
        pattern = canvas.symmetry.pattern
        if pattern and not (form.figure and canvas.symmetry.group):  # only a motif has more
            canvas = replace(canvas, symmetry=Symmetry(pattern=pattern))
        self.settle(form=form, look=look, canvas=canvas, motion=given.pop("motion", None))
        self.settle(
            parts=tuple(map(self._adopted_part, given.pop("parts", ()))),
            areas=tuple(map(self._adopted_area, given.pop("areas", ()))),
        )
        if given:
            raise TypeError(f"a genome has no {min(given)!r}")
        if self.parts or self.areas:
            self._check_limits()

    def _adopted_part(self, part: Part) -> Part:
        if part.genome.palette == self.palette:
            return part
        return replace(part, genome=part.genome.but(palette=self.palette))

    def _adopted_area(self, area: Area) -> Area:
        own = area.genome
        look = self.look if own.mode == self.mode else replace(own.look, palette=self.palette)
        if (own.look, own.canvas) == (look, self.canvas):
            return area
        return replace(area, genome=own.but(look=look, canvas=self.canvas))

    def _check_limits(self) -> None:
        family = self.family
        check_tree(len(family) - 1, self.depth)
        forms = [each.form for each in family]
        check_size(sum(len(each.nodes) for each in forms), sum(each.link_count for each in forms))
        outlines = {each.figure.outline for each in forms if each.figure}
        check_curves(sum(each.curve_count for each in outlines if each))
        check_copies(self._copies_of_parts, self.most_copies)

    def but(self, **changes: Unpack[Changes]) -> "Genome":
        """As `dataclasses.replace`. If nothing would change, it is this very genome."""
        if all(getattr(self, name, MISSING) == value for name, value in changes.items()):
            return self
        return Genome(**self.__getstate__() | changes)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        parts = f", {len(self.parts)} parts" if self.parts else ""
        return f"<Genome: {len(self.nodes)} nodes, {self.link_count} links, {self.mode}{parts}>"

    # The tree.

    @property
    def _within(self) -> list["Genome"]:
        return [each.genome for each in self.parts] + [each.genome for each in self.areas]

    @property
    def family(self) -> list["Genome"]:
        """Itself, and then every genome within it."""
        return [self, *self._descendants] if self.parts or self.areas else [self]

    @cached_property
    def _descendants(self) -> list["Genome"]:
        return [each for inner in self._within for each in inner.family]

    @property
    def holds_marks(self) -> bool:
        """Whether it is in a style of marks, or any genome within it is."""
        return any(each.style.has_marks for each in self.family)

    @property
    def is_all_flat(self) -> bool:
        """Whether it is in flat inks, and so is every genome within it."""
        return all(each.style.flat for each in self.family)

    @cached_property
    def depth(self) -> int:
        return max((1 + each.depth for each in self._within), default=0)

    def _copies(self, parts: Iterable[Part]) -> int:
        """With itself."""
        total, canvas, scattered = 1, self.canvas, self.is_scattered
        for part in parts:
            copies = most_with_twins(
                canvas, part.rule, part.most_copies(canvas), scattered=scattered
            )
            total += copies * (part.genome.most_copies + (1 if part.halo else 0))
        return total

    @cached_property
    def _copies_of_parts(self) -> int:
        return self._copies(self.parts)

    @cached_property
    def most_copies(self) -> int:
        """How many copies its scene could draw, itself included, without laying any out."""
        total = self._copies_of_parts
        for area in self.areas:  # each window has a ground, and shows some of the picture again
            if area.held:
                total += 1 + area.genome.most_copies
            if area.is_inset:
                total += 1 + self._copies(each for each in self.parts if each.lies != "before")
        return total

    @property
    def is_one_formula(self) -> bool:
        """Whether its form and style give each point's colour, with nothing to lay out first."""
        return not (self.parts or self.areas or self.material or self.style.has_marks)

    @property
    def alone(self) -> "Genome":
        """Without its parts and areas."""
        return self._alone if self.parts or self.areas else self

    @cached_property
    def _alone(self) -> "Genome":
        return self.but(parts=(), areas=())

    @cached_property
    def unpainted(self) -> "Genome":
        """Its own form and canvas, as a key for what no style, colour or part can change."""
        look = _PLAINEST_LOOKS[len(self.outputs)]
        return Genome(form=self.form, look=look, canvas=self.canvas)

    # Form.

    @property
    def nodes(self) -> tuple[Node, ...]:
        return self.form.nodes

    @property
    def outputs(self) -> tuple[str, ...]:
        return self.form.outputs

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.form.levels

    @property
    def pulls(self) -> tuple[Pull, ...]:
        return self.form.pulls

    @property
    def patches(self) -> tuple[Patch, ...]:
        return self.form.patches

    @property
    def figure(self) -> Figure | None:
        return self.form.figure

    @property
    def outline(self) -> Outline | None:
        """Its figure's, if that was drawn or typed."""
        return self.form.figure.outline if self.form.figure else None

    @property
    def turbulence(self) -> float:
        return self.form.turbulence

    @property
    def by_id(self) -> Mapping[str, Node]:
        return self.form.by_id

    @property
    def roots(self) -> tuple[str, ...]:
        return self.form.roots

    @property
    def live_count(self) -> int:
        return self.form.live_count

    @property
    def link_count(self) -> int:
        return self.form.link_count

    @property
    def live_nodes(self) -> tuple[Node, ...]:
        """The nodes that the picture depends on."""
        return self.nodes[: self.live_count]

    @property
    def links(self) -> Iterator[Link]:
        for node in self.nodes:
            for source, weight in node.inputs:
                yield Link(source, node.id, weight)

    @property
    def is_drawn(self) -> bool:
        """Whether its own outline was drawn or typed, or its own network fitted to a sketch."""
        return bool(self.outline) or any(n.held and n.fn == "bump" for n in self.live_nodes)

    @property
    def has_drawing(self) -> bool:
        """Whether it is drawn, or any part of it is."""
        return any(each.is_drawn for each in self.family)

    @property
    def is_plain(self) -> bool:
        """Whether it is a figure in one flat ink. Its network is there, but does not show."""
        return self.ink is not None and self.mode == "inks" and self.levels == PLAIN_LEVELS

    def is_phasor(self, name: str) -> bool:
        return name in self.by_id and self.by_id[name].function.phasor

    # Look.

    @property
    def mode(self) -> str:
        return self.look.mode

    @property
    def style(self) -> Style:
        return self.look.style

    @property
    def parameters(self) -> tuple[tuple[str, float], ...]:
        return self.look.parameters

    @property
    def palette(self) -> Palette:
        return self.look.palette

    @property
    def material(self) -> float:
        return self.look.material

    @property
    def ink(self) -> int | None:
        return self.look.ink

    @property
    def ink_stops(self) -> tuple[int, ...]:
        return self.look.ink_stops

    def with_parameters(self, **positions: float) -> "Genome":
        if unknown := positions.keys() - dict(self.parameters).keys():
            raise GenomeError(f"the style {self.mode} has no parameter {quoted(min(unknown))}")
        return self.but(parameters=(*self.parameters, *positions.items()))

    # Canvas.

    @property
    def aspect(self) -> float:
        return self.canvas.aspect

    @property
    def view(self) -> View:
        return self.canvas.view

    @property
    def symmetry(self) -> Symmetry:
        return self.canvas.symmetry

    @property
    def frame(self) -> View:
        return self.canvas.frame

    @property
    def is_figure(self) -> bool:
        """Whether it is one motif on a ground, and not a pattern of them."""
        return bool(self.figure and not self.symmetry.pattern)

    @property
    def is_bare(self) -> bool:
        """Whether it is nothing but a ground for its parts."""
        return self.figure == NOWHERE

    @property
    def has_outline(self) -> bool:
        """Whether it is one motif, and not only a ground for its parts."""
        return self.is_figure and not self.is_bare

    @property
    def is_scattered(self) -> bool:
        """Whether it is a pattern of separate motifs."""
        return bool(self.figure and self.symmetry.group)
