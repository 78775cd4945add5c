"""Skia and Blend2D, each made ready to draw the same marks with as little left to do as can be.

Neither binding lets go of the GIL, or offers threads of its own. So on many cores each draws bands
in processes that are already waiting, into shared memory, and each band has only its own marks.
"""

import mmap
import multiprocessing
import operator
from collections import deque
from contextlib import contextmanager, suppress
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from cppn.formats.paths import Verb

PEERS, MISSING = {}, ["skia-python", "blend2d-py"]
_FLATNESS = 0.2  # in pixels, as Blend2D's own


class Mark(NamedTuple):
    color: tuple
    segments: list
    """Each is a verb and three points, in pixels."""
    top: float
    bottom: float

    @property
    def disc(self):
        (verb, (radius, _, centre)), *others = self.segments
        return verb == Verb.CIRCLE and not others and (centre.real, centre.imag, radius.real)


def _parts(*points):
    return [part for point in points for part in (point.real, point.imag)]


def _skia_path(segments):
    path = skia.Path()
    for verb, (first, second, end) in segments:
        if verb == Verb.CIRCLE:
            way = skia.PathDirection.kCW if first.real > 0 else skia.PathDirection.kCCW
            path.addCircle(end.real, end.imag, abs(first), way)
        else:
            add = (path.moveTo, path.lineTo, path.quadTo, path.cubicTo)[verb]
            add(*_parts(*[first, second][: max(verb - 1, 0)], end))
    path.close()
    return path


def with_skia(marks, ground, pixels, top):
    """One call plays a recorded picture, straight into the pixels."""
    height, width = pixels.shape[:2]
    recorder = skia.PictureRecorder()
    canvas = recorder.beginRecording(skia.Rect(0, 0, width, height))
    canvas.clear(skia.Color(*ground))
    canvas.translate(0, -top)
    for mark in marks:
        paint = skia.Paint(AntiAlias=True, Color=skia.Color(*mark.color))
        if mark.disc:
            canvas.drawCircle(*mark.disc, paint)
        else:
            canvas.drawPath(_skia_path(mark.segments), paint)
    picture = recorder.finishRecordingAsPicture()
    # Its quickest blitters are for its own order of channels.
    surface = skia.Surface(pixels, skia.kN32_ColorType, skia.kPremul_AlphaType)

    def draw():
        picture.playback(surface.getCanvas())

    return draw, lambda: np.copyto(pixels, surface.toarray(colorType=skia.kRGBA_8888_ColorType))


def _flattened(start, verb, first, second, end):
    if verb == Verb.QUADRATIC:
        first, second = start + (first - start) / 1.5, end + (first - end) / 1.5
    bend = max(abs(start - 2 * first + second), abs(first - 2 * second + end))
    count = 1 + int((0.75 * bend / _FLATNESS) ** 0.5)
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
        for t in (step / count for step in range(1, count + 1))
    ]


def _polygons(segments):
    rings = []
    for verb, (first, second, end) in segments:
        if verb == Verb.CIRCLE:
            turns = np.linspace(0, 2 * np.pi, 8 + int(np.pi * (abs(first) / 2 / _FLATNESS) ** 0.5))
            rings.append((end + abs(first) * np.exp(1j * np.sign(first.real) * turns)).tolist())
        elif verb == Verb.MOVE:
            rings.append([end])
        elif verb == Verb.LINE:
            rings[-1].append(end)
        else:
            rings[-1] += _flattened(rings[-1][-1], verb, first, second, end)
    return rings


def with_blend2d(marks, ground, pixels, top):
    """Its binding has no curves, so they are flattened beforehand, which is to its advantage.

    Nor can it record. So each mark is a call or two, made from a loop in C.
    """
    image = blend2d.Image(*pixels.shape[1::-1])
    context = blend2d.Context(image)
    context.translate(0, -top)
    calls, color = [(context.set_fill_style_rgba, *ground), (context.fill_all,)], ground
    for mark in marks:
        if mark.color != color:
            calls.append((context.set_fill_style_rgba, *(color := mark.color)))
        if mark.disc:
            calls.append((context.fill_circle, *mark.disc))
            continue
        path = blend2d.Path()
        for start, *others in _polygons(mark.segments):
            path.move_to(start.real, start.imag)
            for point in others:
                path.line_to(point.real, point.imag)
            path.close()
        calls.append((context.fill_path, path))

    def draw():
        deque(starmap(operator.call, calls), 0)

    return draw, lambda: np.copyto(pixels, image.asarray()[..., [2, 1, 0, 3]])


with suppress(ImportError):
    import skia

    PEERS["Skia"] = with_skia
    MISSING.remove("skia-python")
with suppress(ImportError):
    import blend2d

    PEERS["Blend2D"] = with_blend2d
    MISSING.remove("blend2d-py")


def _serve(pipe, peer, *band):
    steps = peer(*band)
    pipe.send_bytes(b"ready")
    while step := pipe.recv_bytes():
        steps[int(step)]()
        pipe.send_bytes(b"done")


@contextmanager
def prepared(peer, marks, ground, side, cores):
    """What draws the picture, and what then fetches it. The caller draws one of the bands."""
    pixels = np.frombuffer(mmap.mmap(-1, side * side * 4), np.uint8).reshape(side, side, 4)
    middles = [(mark.top + mark.bottom) / 2 for mark in marks] or [side / 2]
    cuts = np.quantile(middles, np.arange(1, cores) / cores).astype(int).tolist()
    bands = [
        ([m for m in marks if m.bottom > top and m.top < stop], ground, pixels[top:stop], top)
        for top, stop in pairwise(sorted({0, side, *(cut for cut in cuts if 0 < cut < side)}))
    ]
    forking, pipes, children = multiprocessing.get_context("fork"), [], []
    for band in bands[1:]:
        ours, theirs = forking.Pipe()
        children.append(forking.Process(target=_serve, args=(theirs, peer, *band), daemon=True))
        children[-1].start()
        theirs.close()
        pipes.append(ours)
    own = peer(*bands[0])

    def everywhere(step):
        for pipe in pipes:
            pipe.send_bytes(b"%d" % step)
        own[step]()
        for pipe in pipes:
            pipe.recv_bytes()
        return pixels[..., :3]

    for pipe in pipes:
        pipe.recv_bytes()
    try:
        yield lambda: everywhere(0), lambda: everywhere(1)
    finally:
        for pipe, child in zip(pipes, children, strict=True):
            pipe.send_bytes(b"")
            child.join()
