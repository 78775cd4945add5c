"""A yardstick: each genome written out as C, and built by gcc with OpenMP and libmvec."""

import ctypes
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from cppn.maths.graph import Graph
from cppn.rendering.compiler import lower_alone, trace
from cppn.rendering.picture import paint
from cppn.rendering.source import literal, statements

FLAGS = ["-O3", "-ffast-math", "-march=native", "-fopenmp", "-shared", "-fPIC"]
QUICK_FLAGS = ["-O0", "-pipe", "-fPIC"]

# The graph's statements are GLSL, which these make C.
PRELUDE = """
#include <math.h>
#define TAU 6.28318530718f
#define min fminf
#define max fmaxf
#define abs fabsf
#define floor floorf
#define sqrt sqrtf
#define exp2 exp2f
#define sin sinf
#define tan tanf
#define pow powf
#define clamp(v, low, high) fminf(fmaxf(v, low), high)
#define fract(v) ((v) - floorf(v))
#define turns(x, y) fract(atan2f(y, x) / TAU)
#define smoothstep(low, high, v) (t = clamp(v, low, high), t * t * (3 - 2 * t))
#define ENCODE(v) fminf(12.92f * v, 1.055f * powf(fmaxf(v, 0.0031308f), 1 / 2.4f) - 0.055f)
"""
REFLECTION = """
#pragma omp simd
for (int i = columns; i < side; i++) {
    red[i] = red[side - 1 - i];
    green[i] = green[side - 1 - i];
    blue[i] = blue[side - 1 - i];
}
"""


def source(genome):
    graph, view = Graph(fuse=False), genome.frame
    color = trace(lambda point, pixel, _: paint(genome, point, pixel), graph)
    lines, channels = statements(graph, color[:3])
    for name, channel in zip(("red", "green", "blue"), channels, strict=True):
        lines.append(
            f"t = clamp({channel}, 0, 1); {name}[i] = {'t' if color.encoded else 'ENCODE(t)'};"
        )
    along, across = literal(view.axis.real), literal(view.axis.imag)
    body = "\n".join(lines)
    # It is given our saving: of a mirrored picture it draws half, and reflects that.
    is_mirrored = lower_alone(genome).is_mirrored
    # Packing bytes in the same loop makes gcc unroll it fourfold and spill, so it has its own.
    text = f"""
void draw(unsigned char *restrict out, int side) {{
    float pixel = {literal(2 / view.zoom)} / side;
    int columns = {"(side + 1) / 2" if is_mirrored else "side"};
    #pragma omp parallel for schedule(dynamic, 4)
    for (int j = 0; j < side; j++) {{
        float red[side], green[side], blue[side];
        #pragma omp simd
        for (int i = 0; i < columns; i++) {{
            float u = (2 * i + 1 - side) / (float)side, v = (2 * j + 1 - side) / (float)side;
            float x = {literal(view.x)} + {along} * u - {across} * v;
            float y = {literal(view.y)} + {along} * v + {across} * u;
            {body}
        }}
        {REFLECTION if is_mirrored else ""}
        unsigned char *row = out + 3L * side * j;
        #pragma omp simd
        for (int i = 0; i < side; i++) {{
            row[3 * i] = (int)(255 * red[i] + 0.5);
            row[3 * i + 1] = (int)(255 * green[i] + 0.5);
            row[3 * i + 2] = (int)(255 * blue[i] + 0.5);
        }}
    }}
}}"""
    return PRELUDE + re.sub(r"\b(\d+\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+)", r"\1f", text)


def compiled(text, flags=FLAGS):
    """The loaded library, and what gcc says of its loops."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "peer.so")
        command = ["gcc", *flags, "-fopt-info-vec", "-x", "c", "-c", "-", "-o", f"{library}.o"]
        report = subprocess.run(command, input=text, text=True, capture_output=True)
        assert report.returncode == 0, report.stderr
        # Linked without -ffast-math, which would change how this whole process rounds.
        link = ["gcc", "-shared", "-fopenmp", f"{library}.o", "-o", library, "-lmvec", "-lm"]
        subprocess.run(link, check=True)
        return ctypes.CDLL(str(library)), report.stderr.splitlines()


def build(genome, vectorised=True):
    """A function from a side to a square picture. Fails unless every maths call is vectorised."""
    library, report = compiled(source(genome), FLAGS if vectorised else QUICK_FLAGS)
    loops = {line.split(":")[1] for line in report if "loop vec" in line}
    wanted = 3 if lower_alone(genome).is_mirrored else 2
    assert len(loops) == wanted or not vectorised, f"gcc left a loop scalar: {report}"

    def picture(side):
        out = np.empty((side, side, 3), np.uint8)
        library.draw(ctypes.c_void_p(out.ctypes.data), side)
        return out

    return picture
