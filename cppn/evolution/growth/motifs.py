"""Makes what a new part's copies draw: a small, calm network in a clean outline."""

import random
from dataclasses import replace

from cppn.evolution import styling
from cppn.evolution.drafting import seeding
from cppn.evolution.drafting.draft import PLANE, Draft
from cppn.evolution.growth import dressing
from cppn.evolution.growth.briefing import Brief, Shape, Voice
from cppn.evolution.judging.probing import Probe
from cppn.evolution.moves import plane
from cppn.evolution.options import Options
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.view import View

_RADIUS = 0.7
_FREEDOMS: dict[Shape, tuple[float, float]] = {
    "disc": (0.0, 0.008),
    "petal": (0.16, 0.3),
    "lobed": (0.14, 0.28),
    "lopsided": (0.16, 0.28),
    "rosette": (0.12, 0.27),
}
# The deviations of its three fields, and how much the first follows the outline.
_VOICES: dict[Voice, tuple[tuple[float, float, float], tuple[float, float]]] = {
    "plain": ((0.16, 0.15, 0.1), (0.0, 0.06)),
    "tipped": ((0.6, 0.25, 0.1), (0.05, 0.25)),
    "ringed": ((0.4, 0.15, 0.1), (0.7, 0.85)),
    "patterned": ((1.1, 0.7, 0.4), (0.35, 0.6)),
}
_ROSETTE_FOLDS = (4, 5, 5, 5, 6, 6, 7, 8, 10, 12)
_LOBE_GAINS = (0.6, 1.15)
_ECHO_ODDS = 0.55
_MOST_ECHOED_NODES = 24
_ECHOED_DETAIL = 2.4  # see `Probe.detail`
_SMALLEST_SCALE = 0.33
_SMALL_COPY = 0.2  # of the picture's half-height
_CONTOURS, _SMALL_CONTOURS = 0.85, 0.65  # against a whole picture's


def _waves(draft: Draft, count: int, gains: tuple[float, float]) -> list[str]:
    return [
        draft.grow(
            draft.function(("sin", "cos")),
            scaled(PLANE, draft.direction()),
            draft.rng.uniform(*gains),
        )
        for _ in range(count)
    ]


def _outline(draft: Draft, shape: Shape) -> str:
    rng = draft.rng
    terms: list[Mix]
    if shape == "rosette":  # on the folded plane, x runs out along each petal
        terms = [{"x": 1}, {"y": -rng.choice((0, 0.7))}]
    elif shape == "petal":  # the mirror's crease makes a point at one end, or at both
        tilt = {"x": 1, "y": 1j * rng.choice((-1, 1, 1)), "bias": 1j * rng.uniform(0, 0.8)}
        terms = [draft.centred(draft.add(draft.function(("product",)), tilt), 1)]
        terms = [scaled(terms[0], rng.choice((-1, -1, 1))), {"x": -rng.uniform(0.3, 1.2)}]
        terms += [scaled(draft.unit(name), 0.08) for name in _waves(draft, 1, _LOBE_GAINS)]
    else:
        terms = [draft.unit(name) for name in _waves(draft, 2, _LOBE_GAINS)]
    return draft.gather(terms)


def calm_fields(draft: Draft, *, is_graded: bool) -> list[str]:
    """If `is_graded`, the first does little but rise from one end to the other."""
    rng = draft.rng
    waves = _waves(draft, 2, (0.4, 0.8))
    bent = summed(scaled(PLANE, draft.direction()), scaled(draft.unit(waves[0]), 0.3))
    waves.append(draft.grow(draft.function(), bent, rng.uniform(0.6, 1)))
    lengthways: Mix = {"y": 2.5 * draft.sign(), "x": rng.uniform(-2, 2)}
    first = [lengthways, scaled(draft.unit(waves[2]), 0.3 if is_graded else 1.2)]
    return [draft.gather(first), *(seeding.new_field(draft, waves) for _ in range(2))]


def _echoed_fields(draft: Draft, host: Genome) -> list[str]:
    """The host's own network, seen more broadly."""
    for node in host.live_nodes:
        draft.put(node)
    broader = _ECHOED_DETAIL / styling.usual_detail(host.style, figure=bool(host.figure))
    plane.zoom(draft, min(broader, 1) / host.frame.zoom)
    return list(host.outputs)


def _can_echo(host: Genome) -> bool:
    is_simple = 0 < host.live_count <= _MOST_ECHOED_NODES and not host.style.direct
    return is_simple and not any(node.held for node in host.nodes) and 0.2 < host.frame.zoom < 5


def _symmetry(brief: Brief, rng: random.Random) -> Symmetry:
    if brief.shape == "rosette":
        return Symmetry(brief.folds or rng.choice(_ROSETTE_FOLDS), mirror=True)
    if brief.shape == "lopsided":
        return NONE
    return Symmetry(mirror=True, softness=0.0 if brief.shape == "petal" else 0.25)


def _form(host: Genome, brief: Brief, options: Options, rng: random.Random) -> Genome:
    draft = seeding.blank_draft(_symmetry(brief, rng), 1.0, options, rng)
    outline = _outline(draft, brief.shape)
    own = draft.free
    if brief.is_target:
        draft.outputs = [draft.gather([{"d": -1}])] * 3
    elif brief.voice == "patterned" and _can_echo(host) and rng.random() < _ECHO_ODDS:
        draft.outputs = _echoed_fields(draft, host)
        draft.nodes |= {node.id: node for node in own}
    else:
        draft.outputs = calm_fields(draft, is_graded=brief.voice == "tipped")
    # A small copy is drawn small on its own plane too, so that its lines weigh as the host's do.
    scale = round(min(max(brief.length / _RADIUS, _SMALLEST_SCALE), 1), 2)
    plane.zoom(draft, 1 / scale)
    draft.symmetry = replace(draft.symmetry, softness=round(draft.symmetry.softness * scale, 4))
    draft.figure = Figure(
        outline,
        width=round(_RADIUS * scale, 4),
        height=round(_RADIUS * scale, 4),
        freedom=round(rng.uniform(*_FREEDOMS[brief.shape]), 3),
        follow=0 if brief.is_target else round(rng.uniform(*_VOICES[brief.voice][1]), 3),
    )
    draft.base = draft.base.but(view=View(zoom=round(1 / scale, 4)))
    return draft.finish()


def new_motif(
    host: Genome, picture: Genome, brief: Brief, options: Options, rng: random.Random
) -> Genome:
    """For a part of the host, which is the picture or lies within it."""
    style = dressing.style_for(host, options, brief.length)
    probe = Probe(_form(host, brief, options, rng))
    like = host if host.style is style and host.ink_stops[0] == picture.ink_stops[0] else picture
    if brief.is_target and not style.direct:
        return dressing.as_a_target(probe, like, style, rng)
    form = probe.levelled([Level(each) for each in _VOICES[brief.voice][0]])
    contours = _SMALL_CONTOURS if brief.length < _SMALL_COPY else _CONTOURS
    motif = dressing.styled_like(form, like, style, rng, contours=contours)
    return motif if style.direct else dressing.standing_out(motif, brief.backdrop, rng)
