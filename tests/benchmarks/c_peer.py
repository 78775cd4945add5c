"""A yardstick: each genome written out as C, and built by gcc with OpenMP and libmvec."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from cppn.model import color

FLAGS = ["-O3", "-ffast-math", "-march=native", "-fopenmp", "-shared", "-fPIC"]

# gcc would merge sinf and cosf of one angle into sincosf, which does not vectorise.
PRELUDE = """
#include <math.h>
#define TAU 6.28318530718f
#define CLAMP(v, low, high) fminf(fmaxf(v, low), high)
#define FRAC(v) ((v) - floorf(v))
#define COS(v) sinf((v) + TAU / 4)
"""

REAL = {
    "sin": "sinf(t)",
    "cos": "COS(t)",
    "tan": "CLAMP(tanf(t), -1e4f, 1e4f)",
    "tanh": "tanhf(t)",
    "bipolar_sigmoid": "2 / (1 + expf(-CLAMP(t, -30, 30))) - 1",
    "gaussian": "expf(-fminf(t * t, 80))",
    "bipolar_gaussian": "2 * expf(-fminf(t * t, 80)) - 1",
    "ramp": "1 - 2 * FRAC(t)",
    "step": "1 - 2 * floorf(2 * FRAC(0.5f * t))",
    "spike": "fabsf(4 * FRAC(0.5f * t) - 2) - 1",
    "inverse": "-t",
    "identity": "t",
    "abs": "fabsf(t)",
}


def literal(number):
    return f"({float(number):.9e}f)"


def phasor(fn, k=0, centered=False, r=1, c=0, n=1, rate=0):
    """Statements that replace (t, w) by the function's value."""
    size = "m = sqrtf(t * t + w * w + 1e-30f);"
    if fn == "mvn" and k:
        sector = f"floorf({k} * FRAC(atan2f(w, t) / TAU)) + {literal(centered / 2)}"
        return f"m = ({sector}) * (TAU / {k}); t = COS(m); w = sinf(m);"
    if fn == "mvn":
        return f"{size} t /= m; w /= m;"
    if fn == "cdbp":
        return f"{size} m = {literal(c)} + m / {literal(r)}; t /= m; w /= m;"
    turn = "m = t * p - w * q; w = t * q + w * p; t = m;"
    if fn == "harmonic":
        return f"{size} p = t / m; q = w / m;" + turn * (n - 1)
    return f"{size} m *= {literal(rate)}; p = COS(m); q = sinf(m); {turn}"


def dot(row, *names):
    return " + ".join(f"{literal(value)} * {name}" for value, name in zip(row, names, strict=True))


def palette_color(palette):
    """As a sum of clamped segments, which needs no branch and no table."""
    first = zip("LAB", palette.lab[0], strict=True)
    lines = [f"float {name} = {literal(value)};" for name, value in first]
    for start, scale, *cubics in palette.segments:
        lines.append(f"t = CLAMP((0.5f * o0 + 0.5f - {literal(start)}) * {literal(scale)}, 0, 1);")
        for index, name in enumerate("LAB"):
            c1, c2, c3 = map(literal, cubics[4 * index + 1 : 4 * index + 4])
            lines.append(f"{name} += t * ({c1} + t * ({c2} + t * {c3}));")
    lines.append(f"""t = CLAMP(o1, -1, 1); w = fminf(t, 0);
        m = 1 + {color.SHADE_LIFT}f * t * (1 - L) - {color.SHADOW_DEPTH}f * w * w;
        A += {color.SHADOW_WARMTH}f * fmaxf(1 - m, 0) * fmaxf(B, 0);
        q = {color.HUE_TURN}f * CLAMP(o2, -1, 1); p = 1 - 0.5f * q * q;
        t = m * (p * A - q * B); B = m * (p * B + q * A); A = t; L *= m;
        t = CLAMP(L, 0, 1); float grey = t * t * t;""")
    for name, row in zip("pqm", color.LAB_TO_CONES, strict=True):
        lines.append(f"t = {dot(row, *'LAB')}; {name} = t * t * t;")
    for name, row in zip("rgb", color.CONES_TO_RGB, strict=True):
        lines.append(f"{name} = {dot(row, *'pqm')} - grey;")
    lines.append("""t = fminf(fminf((1 - grey) / fmaxf(fmaxf(fmaxf(r, g), b), 1e-9f),
        grey / fmaxf(-fminf(fminf(r, g), b), 1e-9f)), 1);""")
    for name in "rgb":
        lines.append(f"""{name} = CLAMP(grey + t * {name}, 1e-6f, 1);
            {name} = fminf(12.92f * {name}, 1.055f * powf(fmaxf({name}, 0.0031308f), 1 / 2.4f)
                - 0.055f);""")
    return "\n".join(lines)


DIRECT_COLOR = {
    "gray": "r = g = b = fminf(fabsf(o0), 1);",
    "rgb": "".join(f"{c} = CLAMP(0.5f * o{i} + 0.5f, 0, 1);" for i, c in enumerate("rgb")),
    "hsb": """t = 6 * FRAC(o0); m = fminf(fabsf(o2), 1); w = m * CLAMP(o1, 0, 1);
        r = m - w * CLAMP(2 - fabsf(t - 3), 0, 1); g = m - w * CLAMP(fabsf(t - 2) - 1, 0, 1);
        b = m - w * CLAMP(fabsf(t - 4) - 1, 0, 1);""",
}


def source(genome):
    parts = {"x": ["x"], "y": ["y"], "d": ["d"], "bias": ["1"]}
    lines = []
    for index, node in enumerate(genome.live_nodes):
        terms = [
            (weight * unit, part)
            for name, weight in node.inputs
            for unit, part in zip((1, 1j), parts[name], strict=False)
        ]
        real = "".join(f" + {literal(w.real)} * {part}" for w, part in terms if w.real)
        imaginary = "".join(f" + {literal(w.imag)} * {part}" for w, part in terms if w.imag)
        if node.function.phasor:
            lines.append(f"t = 0{real}; w = 0{imaginary}; {phasor(node.fn, **node.options)}")
            lines.append(f"float re{index} = t, im{index} = w;")
            parts[node.id] = [f"re{index}", f"im{index}"]
        else:
            lines.append(f"t = 0{real}; float re{index} = {REAL[node.fn]};")
            parts[node.id] = [f"re{index}"]
    lines += [f"float o{i} = {parts[name][0]};" for i, name in enumerate(genome.outputs)]
    lines.append(DIRECT_COLOR.get(genome.mode) or palette_color(genome.palette))
    body, view = "\n".join(lines), genome.view
    along, across = literal(view.axis.real), literal(view.axis.imag)
    # Packing bytes in the same loop makes gcc unroll it fourfold and spill, so it has its own.
    return f"""{PRELUDE}
void draw(unsigned char *restrict out, int side) {{
    #pragma omp parallel for schedule(dynamic, 4)
    for (int j = 0; j < side; j++) {{
        float red[side], green[side], blue[side];
        #pragma omp simd
        for (int i = 0; i < side; i++) {{
            float u = (2 * i + 1 - side) / (float)side, v = (2 * j + 1 - side) / (float)side;
            float x = {literal(view.x)} + {along} * u - {across} * v;
            float y = {literal(view.y)} + {along} * v + {across} * u;
            float d = sqrtf(x * x + y * y), t, w, m, p, q, r, g, b;
            {body}
            red[i] = r; green[i] = g; blue[i] = b;
        }}
        unsigned char *row = out + 3L * side * j;
        #pragma omp simd
        for (int i = 0; i < side; i++) {{
            row[3 * i] = (int)(255 * red[i] + 0.5f);
            row[3 * i + 1] = (int)(255 * green[i] + 0.5f);
            row[3 * i + 2] = (int)(255 * blue[i] + 0.5f);
        }}
    }}
}}"""


def compiled(text):
    """The loaded library, and what gcc says of its loops."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "peer.so")
        command = ["gcc", *FLAGS, "-fopt-info-vec", "-x", "c", "-", "-o", library, "-lmvec", "-lm"]
        report = subprocess.run(command, input=text, text=True, capture_output=True)
        assert report.returncode == 0, report.stderr
        return ctypes.CDLL(str(library)), report.stderr.splitlines()


def build(genome):
    """A function from a side to a square picture. Fails unless every maths call is vectorised."""
    library, report = compiled(source(genome))
    vectorised = {line.split(":")[1] for line in report if "loop vec" in line}
    assert len(vectorised) == 2, f"gcc left a loop scalar: {report}"

    def picture(side):
        out = np.empty((side, side, 3), np.uint8)
        library.draw(ctypes.c_void_p(out.ctypes.data), side)
        return out

    return picture
