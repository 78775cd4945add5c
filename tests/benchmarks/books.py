"""A sketchbook whose grids hold parts, marks and drawings, for the runs that abuse one."""

import cppn
import drawings
from cppn.sketchbook import Picture, Settings, Sketchbook, Step, steps

GRID_SIZE = 6


def mixed_pictures():
    smooth, marks, scene = cppn.first_generation(8, seed=5)[:3]
    sea, bird = (
        cppn.from_sketch(drawings.png(each), 2, seed=1)[1]
        for each in (drawings.seascape(), drawings.bird())
    )
    assert marks.style.has_marks and scene.parts and sea.parts and bird.has_drawing
    return [marks, scene, sea, bird, cppn.with_part(smooth, marks, "ring", seed=1)]


def fill(path, pictures, generations):
    settings = Settings(grid_size=GRID_SIZE)
    with Sketchbook(path) as book:
        book.set_settings(settings)
        opened = tuple(map(Picture, pictures))
        grid = book.add(Step(parent=None, number=1, action="open", pictures=opened))
        for seed in range(generations):
            parents = [(each, None) for each in (opened * 2)[seed % len(opened) :][:2]]
            grid = book.add(steps.breed(grid, parents, settings, seed))
            book.star(grid.genomes[-1], source=grid.ref(GRID_SIZE - 1))
