"""Makes a scene into what the compositor runs."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Phasor, Value
from cppn.maths.graph import Graph
from cppn.model.genome import Genome
from cppn.model.twins import Maps
from cppn.model.view import View
from cppn.rendering.abi import COPY_REALS, COPY_WHOLES, Output
from cppn.rendering.caching import BYTES_TO_A_COPY, remembered
from cppn.rendering.compiler import lower_alone
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.scene import readings
from cppn.rendering.scene.bounds import bounds_of, boxes_of
from cppn.rendering.scene.flattening import Scene, on_paper, scene_of
from cppn.rendering.scene.samples import Inputs
from cppn.rendering.scene.shapes import Body, Shape
from cppn.rendering.tape import Tape, assemble

_LARGEST = 1e30


@lru_cache(maxsize=1024)
def _tape(shape: Shape, reading: readings.Reading) -> Tape:
    graph = Graph()
    with np.errstate(all="ignore"):
        inputs = Inputs(Phasor(graph.x, graph.y), graph.pixel, graph.time, graph.along)
        return assemble(graph, reading(shape, inputs, graph.tag), Output.SIGNALS, View())


def _as_floats(values: Maps) -> NDArray[np.float32]:
    return np.ascontiguousarray(np.nan_to_num(values).clip(-_LARGEST, _LARGEST), np.float32)


def inverses(maps: Maps) -> list[Value]:
    """The top two rows of each, item by item. They may be symbolic."""
    (a, b, c), (d, e, f) = np.moveaxis(maps[:, :2], 0, -1)
    share = 1 / (a * e - b * d)
    return [share * each for each in (e, -b, b * f - c * e, -d, a, c * d - a * f)]


def _view_of(scene: Scene) -> View:
    return replace(scene.view, x=scene.view.x - scene.slide)


def composite(
    scene: Scene,
    reading: readings.Reading,
    kind: Output,
    outputs: int,
    tags: NDArray[np.generic] | float = 0.0,
) -> Composite:
    """Its outputs are the first so many of the reading's channels."""
    rows, (variants, tapes) = scene.rows, scene.variants()
    with np.errstate(all="ignore"):
        bounds, inverse = bounds_of(scene), inverses(rows.maps)
        boxes = boxes_of(scene, bounds)
        x, y, width, height, roundness = bounds.T
        scale = np.sqrt(np.abs(inverse[0] * inverse[4] - inverse[1] * inverse[3]))
        columns = {
            **dict(zip(("xx", "xy", "x0", "yx", "yy", "y0"), inverse, strict=True)),
            **{"centre_x": x, "centre_y": y, "per_width": 1 / width, "per_height": 1 / height},
            **{"roundness": roundness, "scale": scale, "time": rows.time, "along": rows.along},
            **{"tag": tags, "opacity": rows.opacity},
        }
        reals = np.stack(np.broadcast_arrays(*(columns[name] for name in COPY_REALS)), axis=1)
    is_clip = np.array([each.is_clip for each in variants])[tapes]
    numbers = {"tape": tapes, "level": rows.level, "clip": rows.clip, "is_clip": is_clip}
    return Composite(
        tuple(_tape(v.shape, readings.outline if v.is_clip else reading) for v in variants),
        np.stack([numbers[name] for name in COPY_WHOLES], axis=1).astype(np.int32),
        _as_floats(reals),
        _as_floats(boxes),
        outputs=outputs,
        kind=kind,
        view=_view_of(scene),
        paper=scene.paper,
        half_repeat=scene.half_repeat,
        steepness=scene.steepness,
        is_even=scene.is_even and kind != Output.SIGNALS,
        time=scene.time,
    )


@lru_cache(maxsize=256)
def _alone_on(shape: Shape, paper: tuple[float, ...] | None) -> Tape:
    graph = Graph()
    with np.errstate(all="ignore"):
        light = readings.light(
            shape, Inputs(Phasor(graph.x, graph.y), graph.pixel, graph.time), 0.0
        )
    if paper is None:
        return assemble(graph, light[:4], Output.LINEAR, View())
    channels = [own + (1 - light.alpha) * ground for own, ground in zip(light, paper, strict=False)]
    return assemble(graph, channels, Output.LINEAR, View())


def lower_scene(scene: Scene, alpha: bool = False) -> Drawable:
    if len(scene) > 1 or not isinstance(scene.sources[0].shape, Body):
        return composite(scene, readings.light, Output.LINEAR, 4 if alpha else 3)
    tape = _alone_on(scene.sources[0].shape, None if alpha else scene.paper)
    return tape._replace(
        view=_view_of(scene), time=scene.time, steepness=scene.steepness, is_even=scene.is_even
    )


def _bytes_in(lowered: Drawable) -> int:
    return BYTES_TO_A_COPY * len(lowered.wholes) if isinstance(lowered, Composite) else 0


@remembered(_bytes_in)
def _lower_still(genome: Genome, alpha: bool) -> Drawable:
    return lower_scene(on_paper(scene_of(genome), genome, alpha=alpha), alpha)


def lower(genome: Genome, alpha: bool = False, time: float | None = None) -> Drawable:
    """What draws the still picture, or a time of its stored motion."""
    if genome.is_one_formula:
        return lower_alone(genome, alpha, time)
    if time is not None:
        return lower_scene(on_paper(scene_of(genome, time), genome, alpha=alpha), alpha)
    unframed = genome.but(view=genome.canvas.within_repeat)  # so that panning lays nothing out
    return _lower_still(unframed, alpha)._replace(view=genome.frame)
