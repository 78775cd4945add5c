"""A quick look at many drafts of one parent, on one tape, before any is made into a genome."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cppn.evolution.drafting.draft import Draft
from cppn.evolution.judging.probing import Floats
from cppn.maths import Phasor, Value
from cppn.model.network import ancestors
from cppn.model.symmetry import Plane
from cppn.rendering import Raster
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.renderer import draw_values

_SIDE, _BLOCK = 30, 5  # cells; so many merge when a picture is seen from across the room
_VISIBLE, _FLAT_FIELD = 2.2, 1e-3  # as for a `Probe`
_AROUND_FIGURE = 1.4
_KINK = 1.1  # in deviations: the cells are coarser than a probe's
_FEWEST_CELLS = 12


def _planes(drafts: Sequence[Draft]) -> Floats:
    """For each draft: its fields, and then its figure's signal and the reach of its ellipse.

    A drawn outline gives its whole field in the place of that reach.
    """
    base = drafts[0].base

    def values(point: Phasor, *_: Value) -> list[Value]:
        folded: dict[object, Plane] = {}
        found = []
        for draft in drafts:
            if (key := (draft.symmetry, draft.pulls)) not in folded:
                folded[key] = plane_at(base.but(symmetry=key[0], pulls=key[1]), point)
            signals = evaluate(ancestors(draft.nodes, draft.roots), folded[key])
            found += [signals[name].real for name in draft.roots]
            if draft.figure and draft.figure.outline:
                found.append(draft.figure.field(found[-1], folded[key]))
            elif draft.figure:
                found.append(draft.figure.reach(folded[key]))
        return found

    planes = draw_values(base, values, Raster(_SIDE, _SIDE, aspect=base.aspect))
    return planes.reshape(len(drafts), -1, _SIDE, _SIDE)


def _mean(values: Floats, weights: Floats) -> Floats:
    total = np.einsum("nfij,nij->nf", values, weights)
    return np.asarray(total / np.maximum(weights.sum(axis=(1, 2)), 1)[:, None])


def _standard(planes: Floats, weights: Floats) -> Floats:
    centred = planes - _mean(planes, weights)[..., None, None]
    deviations = np.sqrt(_mean(centred * centred, weights))[..., None, None]
    return np.asarray(centred / np.maximum(deviations, _FLAT_FIELD))


def _masks(drafts: Sequence[Draft], signals: Floats, reaches: Floats) -> NDArray[np.bool_]:
    figure = drafts[0].figure
    assert figure is not None
    if figure.outline:
        return reaches > 0
    if figure.is_drawn:
        signals = figure.level.gain * signals + figure.level.offset
    else:
        signals = _standard(signals[:, None], (reaches < _AROUND_FIGURE).astype("f"))[:, 0]
    return np.asarray((1 - figure.freedom) * (1 - reaches) + figure.freedom * np.tanh(signals) > 0)


class Glances:
    """Each array has one item for each draft, and measures it against the parent's."""

    def __init__(self, parent: Draft, drafts: Sequence[Draft]) -> None:
        drafts, count = [parent, *drafts], len(parent.outputs)
        planes = _planes(drafts)
        masks = np.ones((len(drafts), _SIDE, _SIDE), bool)
        if parent.figure:
            found = _masks(drafts, planes[:, count], planes[:, count + 1])
            masks = found if found[0].sum() >= _FEWEST_CELLS else masks
        shown = masks.astype("f")
        fields = _standard(planes[:, :count], shown).clip(-_VISIBLE, _VISIBLE)
        weights = np.array(parent.base.style.weights, "f") / sum(parent.base.style.weights)

        # Ground that becomes figure counts for as much as two unrelated fields do.
        changes = (fields[1:] - fields[0]) * np.sqrt(weights)[:, None, None]
        changes *= (shown[1:] * shown[0])[:, None]
        changes[:, 0] += np.float32(math.sqrt(2)) * (shown[1:] - shown[0])
        cells = (masks[1:] | masks[0]).sum(axis=(1, 2))
        self.changes: Floats = (
            changes.reshape(len(changes), -1) / np.sqrt(cells, dtype="f")[:, None]
        )
        """Vectors whose lengths are about those of `Probe.distance`."""
        self.distances = np.linalg.norm(self.changes, axis=1) + 1e-6

        across, down = np.diff(fields, axis=3)[:, :, 1:-1], np.diff(fields, axis=2)[..., 1:-1]
        inner = shown[:, 1:-1, 1:-1]
        slopes = _mean(np.abs(across[..., 1:]) + np.abs(down[:, :, 1:]), inner) @ weights + 1e-6
        bends = np.abs(np.diff(across, axis=3)) + np.abs(np.diff(down, axis=2))
        kinks = _mean((bends > _KINK).astype("f"), inner) @ weights
        self.detail_gained = np.log(slopes[1:] / slopes[0])
        self.roughness_gained = kinks[1:] - kinks[0]
        self.area_gained = np.log((shown[1:].sum(axis=(1, 2)) + 1) / (shown[0].sum() + 1))

        blocks = _SIDE // _BLOCK
        leading = (fields[:, weights.argmax()] * shown).reshape(-1, blocks, _BLOCK, blocks, _BLOCK)
        coarse = leading.sum(axis=(2, 4)).reshape(len(drafts), -1)
        coarse /= np.linalg.norm(coarse, axis=1, keepdims=True) + 1e-9
        self.likeness = np.einsum("ij,j->i", coarse[1:], coarse[0])
        """Of its composition to the parent's, as a correlation."""
