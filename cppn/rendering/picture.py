"""From a point to its colour: the canvas folds it, the form gives fields, and the style paints.

All of it is written with `cppn.maths`, so it is both the reference and the source of every graph.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from cppn.maths import Phasor, Value, minimum, only_where, weighted_sum
from cppn.maths.colors import Color
from cppn.maths.graph import shared
from cppn.model.form import Form
from cppn.model.genome import Genome
from cppn.model.inks import inks_of
from cppn.model.network import INPUTS, Node
from cppn.model.screens import screens_for
from cppn.model.symmetry import Plane
from cppn.rendering.patching import patched
from cppn.rendering.turbulence import churned
from cppn.styles.kit import ACCENTS, GROUND, Flat, Inks, Subject, Surface, inside

_MOTIF_RIM, _MOTIF_RIM_SLOPE = 0.98, 8.0

Signals = dict[str, Phasor]
Fields = tuple[Sequence[Value], Value]
"""The style's fields, and the figure."""
PlaneMover = Callable[[Plane], Plane]
Firing = Callable[[Node, Phasor, Signals], Phasor]
"""From a node, its sum and the signals so far, to its own signal."""


def fold_at(genome: Genome, point: Phasor) -> Plane:
    return genome.symmetry.fold(point, genome.aspect, scattered=genome.is_scattered)


def _bent(genome: Genome, plane: Plane) -> Plane:
    unpulled = plane
    for pull in genome.pulls:
        plane = pull.applied(plane)
    if genome.pulls and (genome.is_scattered or not genome.symmetry.pattern):
        plane = unpulled.moved_to(Phasor(plane.x, plane.y))
    if not genome.symmetry.pattern:
        return plane
    inner = genome.canvas.within_repeat
    turned = Phasor(plane.x, plane.y) * inner.axis
    return Plane(turned.real, turned.imag, plane.d * (1 / inner.zoom))


def plane_at(genome: Genome, point: Phasor) -> Plane:
    """What the network sees."""
    return _bent(genome, fold_at(genome, point))


def _sum(node: Node, signals: Signals) -> Phasor:
    """A real node has no use for the imaginary part, which is then left at 0."""
    real: list[tuple[float, Value]] = []
    imaginary: list[tuple[float, Value]] = []
    is_phasor = node.function.phasor
    for source, weight in node.inputs:
        signal = signals[source]
        real.append((weight.real, signal.real))
        if weight.imag:
            real.append((-weight.imag, signal.imag))
        if is_phasor:
            imaginary += (weight.imag, signal.real), (weight.real, signal.imag)
    return Phasor(weighted_sum(real), weighted_sum(imaginary) if is_phasor else 0.0)


def fire(node: Node, total: Phasor, _: Signals) -> Phasor:
    function = node.function
    if function.phasor:
        signal: Phasor = function.definition(total, **node.options)
        return signal
    return Phasor(function.definition(total.real), 0.0)


def evaluate(nodes: Iterable[Node], plane: Plane, firing: Firing = fire) -> Signals:
    """Every input's and node's signal. Nodes come sources first."""
    inputs = (*map(shared, plane), 1.0)
    signals = {name: Phasor(value, 0.0) for name, value in zip(INPUTS, inputs, strict=True)}
    for node in nodes:
        signals[node.id] = firing(node, _sum(node, signals), signals)
    return signals


def _unpatched(genome: Genome, plane: Plane, firing: Firing = fire) -> Sequence[Value]:
    """The fields, and then the figure if there is one."""
    signals = evaluate(genome.live_nodes, plane, firing)
    fields = [
        signals[name].real * gain + offset
        for name, (gain, offset) in zip(genome.outputs, genome.levels, strict=True)
    ]
    if genome.figure:
        fields.append(genome.figure.field(signals[genome.figure.node].real, plane))
    return fields


def _churned(genome: Genome, plane: Plane, field: Value, pixel: Value) -> Plane:
    point = churned(Phasor(plane.x, plane.y), genome.turbulence, field, pixel)
    if genome.symmetry.pattern and not genome.is_scattered:  # there, d is a wave like the others
        return Plane(point.real, point.imag, plane.d)
    return plane.moved_to(point)


def patched_plane_at(genome: Genome, point: Phasor) -> Plane:
    """Where patches lie: what the network sees, after any turbulence."""
    plane = plane_at(genome, point)
    if not genome.turbulence:
        return plane
    return _churned(genome, plane, _unpatched(genome, plane)[len(genome.outputs) - 1], 0.0)


def fields_at(
    genome: Genome,
    point: Phasor,
    move: PlaneMover | None = None,
    firing: Firing = fire,
    pixel: Value = 0.0,
) -> Fields:
    """Turbulence that is finer than the `pixel` is left out."""
    folded = fold_at(genome, point)
    plane = _bent(genome, move(folded) if move else folded)
    fields = _unpatched(genome, plane, firing)
    if genome.turbulence:
        calm, plane = fields, _churned(genome, plane, fields[len(genome.outputs) - 1], pixel)
        fields = _unpatched(genome, plane, firing)
        if genome.outline:  # it stays as it was drawn
            fields = [*fields[:-1], calm[-1]]
    if genome.patches:
        fields = patched(fields, plane, genome.patches, partial(_unpatched, genome))
    if genome.figure is None:
        return fields, 1.0
    first, *others, figure = fields
    if genome.is_scattered:  # however it is pulled or zoomed, a motif ends before the next begins
        figure = minimum(figure, _MOTIF_RIM_SLOPE * (_MOTIF_RIM - folded.d))
    return [genome.figure.followed(first, figure), *others], figure


def outline_alone(genome: Genome) -> Genome:
    """Its drawn outline as it is posed, which stays the same as its pattern is bred."""
    assert genome.figure is not None
    form = Form((), ("bias",), pulls=genome.pulls, figure=genome.figure.exact())
    return Genome(form=form, mode="gray", symmetry=genome.symmetry)


def distance_to_outline(genome: Genome, point: Phasor) -> Value:
    """Above 0 inside."""
    assert genome.outline is not None
    plane = plane_at(genome, point)
    return genome.outline.distance_at(plane.x, plane.y)


def subject_of(
    genome: Genome,
    point: Phasor,
    pixel: Value,
    *,
    inks: Inks | None = None,
    form: Callable[[Phasor], Fields] | None = None,
    wells: Callable[[], Sequence[Value]] = tuple,
) -> Subject:
    return Subject(
        point,
        pixel,
        inks or inks_of(genome.palette, genome.ink_stops),
        screens_for(genome.symmetry, point, genome.aspect, scattered=genome.is_scattered),
        form or partial(fields_at, genome, pixel=pixel),
        genome.figure is not None,
        wells,
    )


def painted(
    genome: Genome, subject: Subject, positions: Mapping[str, Value]
) -> Color | Flat | Surface:
    """What the style makes of the subject. `positions` stand in for some of its parameters."""
    style, given = genome.style, {**dict(genome.parameters), **positions}
    own = (each for each in style.parameters if each is not GROUND and each is not ACCENTS)
    return style.paint(subject, **{each.name: each.value(given[each.name]) for each in own})


def painting_of(
    genome: Genome, subject: Subject, positions: Mapping[str, Value] | None = None
) -> Color | Flat | Surface:
    """The same, cut out along any figure."""
    painting = painted(genome, subject, positions or {})
    if genome.style.draws_figure or not subject.has_figure:
        return painting
    within = inside(subject.figure)
    if isinstance(painting, Flat):
        return painting._replace(
            layers=[each._replace(cover=each.cover * within) for each in painting.layers]
        )
    if isinstance(painting, Surface):
        color = subject.inks.ground.towards(painting.color, within)
        return Surface(color, painting.height * within, painting.tilt * within)
    return subject.inks.ground.towards(painting, within)


def _overprinted(flat: Flat, inks: Inks) -> Color:
    channels, bare = [1.0, 1.0, 1.0], 1.0
    for layer in flat.layers:
        ink = inks.srgb[layer.inks[0]]
        channels = [
            old * (1 - layer.cover * (1 - new)) for old, new in zip(channels, ink, strict=True)
        ]
        bare = bare * (1 - layer.cover)
    red, green, blue = channels
    return Color(red, green, blue, encoded=True).towards(inks.ground, bare)


def color_of(painting: Color | Flat | Surface, inks: Inks) -> Color:
    if not isinstance(painting, Flat):
        return painting.color if isinstance(painting, Surface) else painting
    if painting.translucent:
        return _overprinted(painting, inks)
    if painting.apart:
        bare = 1 - sum(each.cover for each in painting.layers)
        laid = [(bare, inks.ground), *((e.cover, inks.colors[e.inks[0]]) for e in painting.layers)]
        red, green, blue, alpha = (
            sum(cover * ink[part] for cover, ink in laid) for part in range(4)
        )
        return Color(red, green, blue, alpha)
    color = inks.ground
    for layer in painting.layers:
        color = color.towards(inks.pick(layer.inks, layer.level), layer.cover)
    return color


def colored(genome: Genome, subject: Subject, positions: Mapping[str, Value]) -> Color:
    """What `painting_of` looks like on its ground. Well outside a figure, nothing is painted."""
    style, color = genome.style, color_of(painted(genome, subject, positions), subject.inks)
    if not subject.has_figure or (style.draws_figure and style.overhang is None):
        return color
    reach = subject.figure
    if style.overhang is not None:
        reach = reach + style.overhang + subject.pixel
    red, green, blue, alpha = only_where(reach, color.linear()[:4], subject.inks.ground[:4])
    return Color(red, green, blue, alpha)


def paint(genome: Genome, point: Phasor, pixel: Value, *, alpha: bool = False) -> Color:
    inks = inks_of(genome.palette, genome.ink_stops, clear_ground=alpha)
    return colored(genome, subject_of(genome, point, pixel, inks=inks), {})
