"""A layout between two others. Parts that both have change in place, and others grow or shrink."""

import math
from collections.abc import Sequence

import numpy as np

from cppn.arrangements.kit import Copies
from cppn.rendering.scene.layout import Layout, Placed
from cppn.rendering.scene.shapes import Between, Body, Shape


def _are_alike(first: Placed, second: Placed) -> bool:
    ours, theirs = first.layout.body, second.layout.body
    return (
        first.kin == second.kin
        and np.array_equal(first.twins.of, second.twins.of)
        and len(first.copies.up) == len(second.copies.up)
        and np.allclose(first.twins.maps[:, :2, :2], second.twins.maps[:, :2, :2])
        and (ours == theirs or (isinstance(ours, Body) and isinstance(theirs, Body)))
    )


def _faded(placed: Placed, presence: float) -> Placed:
    if math.isinf(placed.reach) or not isinstance(placed.layout.body, Body):  # no size to lose
        return placed._replace(opacity=presence)
    return placed._replace(copies=placed.copies._replace(up=placed.copies.up * presence**0.75))


def _mixed(first: Placed, second: Placed, share: float) -> Placed:
    def mix(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        return np.asarray(ours + share * (theirs - ours))

    ours, theirs = first.copies, second.copies
    up = ours.up * np.exp(share * np.log(theirs.up / ours.up))  # it turns, and never passes 0
    return first._replace(
        layout=between(first.layout, second.layout, share),
        copies=Copies(mix(ours.centre, theirs.centre), up, mix(ours.along, theirs.along)),
        twins=first.twins._replace(maps=mix(first.twins.maps, second.twins.maps)),
        frame=mix(first.frame, second.frame),
        ink_turns=np.column_stack([first.ink_turns[:, 0], second.ink_turns[:, 1]]),
    )


def _merged(ours: Sequence[Placed], theirs: Sequence[Placed], share: float) -> tuple[Placed, ...]:
    """Each picture's own order is kept."""
    merged, waiting = [], list(theirs)
    for own in ours:
        match = next((at for at, other in enumerate(waiting) if _are_alike(own, other)), None)
        if match is None:
            merged.append(_faded(own, 1 - share))
            continue
        merged += [_faded(each, share) for each in waiting[:match]]
        merged.append(_mixed(own, waiting[match], share))
        del waiting[: match + 1]
    return (*merged, *(_faded(each, share) for each in waiting))


def between(first: Layout, second: Layout, share: float) -> Layout:
    body: Shape | None = first.body
    if isinstance(body, Body) and isinstance(second.body, Body) and body != second.body:
        body = Between(body, second.body, share)
    behind = _merged(first.behind, second.behind, share)
    inside = _merged(first.inside, second.inside, share)
    before = _merged(first.before, second.before, share)
    return Layout(body, behind, inside, before, (body or first.outline) if inside else None)
