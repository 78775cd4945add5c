"""A picture of a solid, drawn from the very triangles that are written."""

import math

import numpy as np
from PIL import Image, ImageDraw

from cppn.formats.stl import Triangles
from cppn.rendering import Pixels

_TURN, _TILT = math.radians(-14), math.radians(38)
_LIGHT = np.array([-0.55, -0.15, 0.82])
_AMBIENT = 0.4
_DEPTHS = 0.45  # how much darker its lowest level is than its highest
_CLAY, _BENCH = (255, 226, 190), (236, 238, 242)
_FINER = 2  # it is drawn this many times larger, to smooth its edges
_FILLS = 0.94


def _camera() -> Pixels:
    """Rows for right, down and nearer."""
    right = np.array([math.cos(_TURN), -math.sin(_TURN), 0])
    away = np.array([math.sin(_TURN), math.cos(_TURN), 0])
    up = np.array([0, 0, 1])
    nearer = up * math.cos(_TILT) - away * math.sin(_TILT)
    return np.array([right, np.cross(right, nearer), nearer])


def oblique_view(triangles: Triangles, longer_side: int) -> Pixels:
    """Nothing overhangs, so it is enough to draw from the lowest to the highest."""
    camera = _camera()
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    shows = normals @ camera[2] > 0
    triangles, normals = triangles[shows], normals[shows]
    z = triangles[..., 2]
    lit = (normals @ _LIGHT / np.linalg.norm(normals, axis=1)).clip(0)
    shade = (_AMBIENT + (1 - _AMBIENT) * lit) * (1 - _DEPTHS * (1 - z.mean(axis=1) / z.max()))
    points = triangles @ camera[:2].T
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    scale = longer_side / (high - low).max()
    size = np.rint((high - low) * scale).clip(1).astype(int)
    points = _FINER * (size / 2 + (points - (low + high) / 2) * scale * _FILLS)
    image = Image.new("RGB", (_FINER * int(size[0]), _FINER * int(size[1])), _BENCH)
    pen, order = ImageDraw.Draw(image), np.argsort(z.min(axis=1) + z.max(axis=1))
    colors = np.rint(shade[order, None] * _CLAY).astype(int)
    for corners, color in zip(points[order].reshape(-1, 6).tolist(), colors.tolist(), strict=True):
        pen.polygon(corners, tuple(color))
    return np.array(image.reduce(_FINER))
