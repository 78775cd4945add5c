"""Logos, against plain SVGs; and then plots, 20 cm square. Each row is of six new pictures."""

import time

import numpy as np

import cppn
from cppn.export import Job, Print, curves
from cppn.export.logo import Logo
from cppn.export.logos import Traced, traced
from cppn.export.plotting import plotted
from cppn.media import MEDIA
from plotting import LEAF, drawn_twice, shaped, widest_difference

COUNT = 6
PLOT = Print(millimetres=(200, 200), content="strokes")
PICTURE = Print(millimetres=(100, 100), transparent=True)
LOGO = Print(millimetres=(100, 100), content="logo", logo=Logo(fit=False))


def grid(**options):
    return cppn.first_generation(COUNT, seed=101, options=cppn.Options(**options))


def timed(make, genome, size):
    start = time.process_time()
    return make(genome, size), time.process_time() - start


def report(name, rows, forms):
    columns = zip(forms, np.median(rows, axis=0), np.max(rows, axis=0), strict=True)
    print(f"{name}: {'; '.join(form.format(*pair) for form, *pair in columns)}", flush=True)


def measure_plots(name, genomes):
    rows = []
    for genome in genomes:
        plot, took = timed(plotted, genome, PLOT)
        rows.append((took, plot.length / 1000, plot.seconds / 60, drawn_twice(plot)))
    forms = "{:.1f} ({:.1f}) s", "{:.0f} ({:.0f}) m", "{:.0f} ({:.0f}) min", "{:.1%} ({:.1%}) twice"
    report(name, rows, forms)


def measure_logos(name, genomes):
    rows = []
    for genome in genomes:
        logo, took = timed(traced, genome, LOGO)
        before = Traced(curves.artwork_of(genome, PICTURE, Job()), 0).nodes
        rows.append((took, before, logo.nodes, widest_difference(logo, genome) / logo.least))
    nodes = "{:.0f} ({:.0f}) nodes"
    forms = "{:.1f} ({:.1f}) s", f"{nodes} before", f"{nodes} now", "{:.1f} ({:.1f}) leasts astray"
    report(name, rows, forms)


print("Medians, and the worst in brackets. Times are of the processor.")
measure_logos("logo, leaf", [shaped(LEAF, seed) for seed in range(COUNT)])
for style in ("inks", "blocks", "glass", "overprint"):
    measure_logos(f"logo, {style}", grid(style=style, layout="figure"))
for style in MEDIA["pen"].styles:
    measure_plots(style.name, grid(style=style.name))
measure_plots("scenes", grid(layout="scene", medium="pen"))
