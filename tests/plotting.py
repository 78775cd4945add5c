"""Measures plots and logos."""

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

import cppn
from cppn.model.form import Figure
from cppn.model.outline import Outline, straight_loop
from cppn.rendering import Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.vectors.areas import coats_in
from cppn.vectors.plots.lines import Lines
from support import plain

LEAF = Outline.around([[-0.8j, 0.55 - 0.35j, 0.6 + 0.4j, 0.8j, -0.6 + 0.4j, -0.55 - 0.35j]])
STAR = Outline.around(
    [straight_loop(np.exp(2j * np.pi * (np.arange(10) / 10 - 0.25)) * np.tile([0.8, 0.32], 5))]
)


def shaped(outline, seed, style="inks"):
    return plain(style, "figure", seed=seed).but(figure=Figure.of(outline, 0.5))


def drawn_twice(plotted):
    """The share of its length that runs along another stroke, within a third of the pen."""
    pen = plotted.plot.pen
    lines = Lines.of([each for own in plotted.pens for each in own.strokes]).sampled(pen / 3)
    steps = lines.steps
    along = np.abs(steps).cumsum() + 100 * lines.owners
    tree = KDTree(lines.points.view(float).reshape(-1, 2))
    first, second = tree.query_pairs(pen / 3, output_type="ndarray").T
    is_parallel = np.abs(np.sin(np.angle(steps[first] * steps[second].conj()))) < 0.3
    is_again = is_parallel & (along[second] - along[first] > 3 * pen)
    return np.abs(steps[np.unique(second[is_again])]).sum() / np.abs(steps).sum()


def on_own_ink(plotted, genome, side=800):
    """The share of its length that lies on an ink of the pen's own colour, or right by one."""
    inking, hits = Inking(genome), []
    labels = draw_rows(inking.labels(), Raster(side, side, 1), 0, side).reshape(side, side).round()
    for pen in plotted.pens:
        inks = coats_in(inking)
        own = [label for ink, each in inks if inking.colors[ink] == pen.color for label in each]
        points = Lines.of(pen.strokes).sampled(0.5).points * side / plotted.page.width
        rows, columns = (each.astype(int).clip(0, side - 1) for each in (points.imag, points.real))
        hits.append(ndimage.maximum_filter(np.isin(labels, own), 3)[rows, columns])
    return np.concatenate(hits).mean()


def widest_difference(traced, genome, side=400):
    """In millimetres: the widest patch in which a logo in the picture's frame differs from it."""
    ours, theirs = traced.preview(side), cppn.render(genome, side, side, 2, alpha=True)
    ours, theirs = (each * (each[..., 3:] / 255) for each in (ours, theirs))
    differs = np.abs(ours - theirs).max(axis=2) > 30
    return (2 * ndimage.distance_transform_edt(differs).max() - 1) * traced.millimetres[0] / side
