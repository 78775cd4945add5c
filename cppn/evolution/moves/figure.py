"""Gives a form a figure, and moves that change one."""

import math
from dataclasses import replace

from cppn.evolution.drafting.draft import PLANE, Draft
from cppn.evolution.drafting.seeding import WAVES, new_field
from cppn.model.form import Figure
from cppn.model.mixes import scaled, summed
from cppn.model.symmetry import TILE
from cppn.model.view import half_size

_FREEDOMS = (0.27, 0.43)  # less gives discs, and more gives scraps
_EXTENTS = (0.86, 0.97)  # how far the outline can reach, of the way to the frame
_OFF_CENTRE_EXTENTS = (0.6, 0.85)
_PATTERN_EXTENTS = (0.5, 0.8)
_MOTIF_GROWTH = 1.2  # few outlines go as far as they can, and a pattern of them would be sparse
_EXTENT_LIMITS = (0.36, 0.97)
_OFF_CENTRE_ODDS = 0.45
_STRETCH = 0.14  # the deviation of log(width/height)
_FOLLOWS = (0.0, 0.3, 0.45, 0.6)
_OWN_PATTERN_ODDS = 0.3  # of the outline being a contour of the first field
_LOBES = 2
_LOBE_GAINS = (1.2, 2.2)
_SIZE_STEP = 0.14
_PLACE_STEP = 0.14
_STRETCH_STEP, _MOST_STRETCH = 0.3, 1.1  # logarithms of width/height
_MOST_GROWTH = 10
_LEAST_SIZE = 1e-4


def _growth(freedom: float) -> float:
    """How many times larger than its ellipse a figure can be."""
    return 1 / max(1 - freedom, 1 / _MOST_GROWTH)


def _zoom(draft: Draft) -> float:
    return draft.base.view.zoom / _MOTIF_GROWTH if draft.symmetry.group else draft.base.frame.zoom


def _placed(draft: Draft, figure: Figure, extent: float, stretch: float, centre: complex) -> Figure:
    """As near to `centre` as it can be with clear ground all round, within its symmetry."""
    symmetry, view = draft.symmetry, draft.base.frame
    if symmetry.folds > 1:
        centre, stretch = 0, 1.0
    elif symmetry.group:
        centre = 0
    size = extent / _zoom(draft) / _growth(figure.freedom)
    width, height = size * min(stretch, 1), size / max(stretch, 1)
    if not symmetry.pattern and symmetry.folds == 1:
        room = half_size(draft.base.aspect) * _EXTENT_LIMITS[1] / view.zoom
        room -= complex(width, height) * _growth(figure.freedom)
        offset = centre - view.centre
        centre = view.centre + complex(
            min(max(offset.real, -room.real), room.real),
            min(max(offset.imag, -room.imag), room.imag),
        )
    return replace(
        figure,
        x=0.0 if symmetry.mirror else round(centre.real, 4),
        y=round(centre.imag, 4),
        width=max(round(width, 4), _LEAST_SIZE),
        height=max(round(height, 4), _LEAST_SIZE),
    )


def new_outline_node(draft: Draft) -> str:
    if draft.rng.random() < _OWN_PATTERN_ODDS and not draft.base.style.direct:
        return draft.outputs[0]
    lobes = []
    for _ in range(_LOBES):
        bend = draft.unit(draft.rng.choice(draft.sources_for()))
        mix = summed(scaled(PLANE, draft.direction()), scaled(bend, 0.25))
        lobes.append(draft.grow(draft.function(WAVES), mix, draft.rng.uniform(*_LOBE_GAINS)))
    return new_field(draft, [*lobes, draft.outputs[0]], plane={})


def give_figure(draft: Draft) -> None:
    rng = draft.rng
    follow = 0.0 if draft.base.style.direct else rng.choice(_FOLLOWS)
    figure = Figure(
        new_outline_node(draft), freedom=round(rng.uniform(*_FREEDOMS), 3), follow=follow
    )
    extents, centre = _EXTENTS, draft.base.frame.centre
    if draft.symmetry.pattern == TILE:
        spot = rng.randrange(len(draft.signals["x"]))
        extents, centre = (
            _PATTERN_EXTENTS,
            complex(draft.signals["x"][spot], draft.signals["y"][spot]),
        )
    elif draft.symmetry.name in ("none", "mirror") and rng.random() < _OFF_CENTRE_ODDS:
        extents, centre = _OFF_CENTRE_EXTENTS, centre + draft.direction() * rng.uniform(0.2, 0.6)
    draft.figure = _placed(
        draft, figure, rng.uniform(*extents), math.exp(rng.gauss(0, _STRETCH)), centre
    )


def resize(draft: Draft, factor: float, step: complex = 0) -> None:
    if (figure := draft.figure) and not figure.is_drawn:
        extent = max(figure.width, figure.height) * _growth(figure.freedom) * _zoom(draft)
        # A figure that the user has framed beyond the limits is not pushed back inside them.
        if _EXTENT_LIMITS[0] - 1e-3 <= extent <= _EXTENT_LIMITS[1] + 1e-3:
            extent = min(max(extent * factor, _EXTENT_LIMITS[0]), _EXTENT_LIMITS[1])
            centre = complex(figure.x, figure.y) + step
            draft.figure = _placed(draft, figure, extent, figure.width / figure.height, centre)


def move_figure(draft: Draft, amount: float) -> None:
    amount = min(amount, 2)
    resize(
        draft,
        math.exp(_SIZE_STEP * amount * draft.sign()),
        _PLACE_STEP * amount * draft.direction(),
    )


def stretch(draft: Draft, amount: float) -> None:
    """It grows slimmer or stouter, and its longer side stays as it is."""
    if (figure := draft.figure) and draft.symmetry.folds == 1:
        old = math.log(figure.width / figure.height)
        step = _STRETCH_STEP * min(amount, 2) * draft.rng.gauss(-old, 1)
        ratio = math.exp(min(max(old + step, min(-_MOST_STRETCH, old)), max(_MOST_STRETCH, old)))
        longer = max(figure.width, figure.height)
        width, height = longer * min(ratio, 1), longer / max(ratio, 1)
        draft.figure = replace(
            figure,
            width=max(round(width, 4), _LEAST_SIZE),
            height=max(round(height, 4), _LEAST_SIZE),
        )


def redraw_outline(draft: Draft, amount: float) -> None:
    """The outline leans towards a new one, and the pattern within stays."""
    if draft.figure is None:
        return
    share, old = min(0.7 * amount, 1), draft.figure.node
    lobe = draft.grow(
        draft.function(WAVES), scaled(PLANE, draft.direction()), draft.rng.uniform(*_LOBE_GAINS)
    )
    node = draft.nodes.get(old)
    if node and not node.held and old not in draft.outputs:
        newcomer = scaled(draft.unit(lobe), share * draft.sum_spread(node).deviation)
        draft.reshape(old, summed(scaled(node.weights, math.sqrt(1 - 0.9 * share**2)), newcomer))
    else:
        kept = draft.centred(old, math.sqrt(1 - share**2) / draft.spreads[old].deviation)
        draft.figure = replace(
            draft.figure, node=draft.gather([kept, scaled(draft.unit(lobe), share)])
        )
