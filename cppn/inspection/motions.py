"""What moves each genome of a picture, and what else could."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.motion import Motion, Movement
from cppn.motion import choosing

Motions = Mapping[tree.Path, Motion]
"""The picture's own holds the length of the loop."""


def motions_of(picture: Genome) -> Motions:
    """As its loop plays them. Storing them all keeps it so, whichever is then changed."""
    moving = choosing.animated(picture)
    paths = (), *(path for path, _ in tree.free_parts(moving))
    return {path: tree.genome_at(moving, path).motion or Motion() for path in paths}


def with_motions(picture: Genome, motions: Motions) -> Genome:
    for path, motion in motions.items():
        if tree.has_path(picture, path) and tree.genome_at(picture, path).motion != motion:
            picture = tree.changed_at(picture, path, partial(Genome.but, motion=motion))
    return picture


class Choices(NamedTuple):
    spare: dict[str, Movement]
    """Of each kind that can show, one that suits."""
    usual: Motion


def choices_for(picture: Genome, path: tree.Path) -> Choices:
    own = tree.genome_at(picture, path).alone
    kinds = choosing.kinds_for(own, is_part=bool(path))
    if not path:
        spare = {kind: choosing.movement_for(own, kind) for kind in kinds}
        return Choices(spare, choosing.motion_of(own.but(motion=None)))
    part = tree.part_at(picture, path)
    spare = {kind: choosing.movement_of_part(part, kind) for kind in kinds}
    return Choices(spare, choosing.usual_motion_of_part(part))
