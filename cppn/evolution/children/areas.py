"""Sets an area of a picture apart, to be kept or to be changed."""

from collections.abc import Iterator
from dataclasses import replace

from cppn.errors import GenomeError, OptionError
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import Region
from cppn.evolution.regions import folded_ellipse, points_in
from cppn.maths import Phasor
from cppn.model.genome import Genome
from cppn.model.parts import Area
from cppn.rendering.areas import from_heart
from cppn.rendering.scene.layout import without_parts

MOST_AREAS = 6
"""In a bred picture. Each is one more network to draw."""
_MOST_NESTED = 2
_CLEAR_OF = 1.15  # times an area's feather, for what lies between the points that are tried


def released(genome: Genome) -> Genome:
    """What was kept now breeds and moves with the rest."""
    if not any(area.held for area in genome.areas):
        return genome
    areas = (replace(a, genome=without_parts(a.genome), held=False) for a in genome.areas)
    return genome.but(areas=tuple(areas))


def _with_one_fewer(genome: Genome) -> Iterator[Genome]:
    for index, area in enumerate(genome.areas):
        before, after = genome.areas[:index], genome.areas[index + 1 :]
        yield genome.but(areas=(*before, *after))
        for inner in _with_one_fewer(area.genome):
            yield genome.but(areas=(*before, replace(area, genome=inner), *after))


def _reaching(genome: Genome, region: Region) -> Genome:
    """Without the areas that have no say in the region."""
    points = points_in(genome, region).ravel()
    at = Phasor(points.real, points.imag)
    near = (
        replace(area, genome=_reaching(area.genome, region))
        for area in genome.areas
        if from_heart(area.ellipse, genome, at).min() < _CLEAR_OF * Area.FEATHER
    )
    return genome.but(areas=tuple(near))


def _count(genome: Genome) -> int:
    return len(without_parts(genome).family) - 1


def _with_room(genome: Genome, region: Region) -> Genome:
    """Marking ever new areas must not pile networks up, so those that show least make way."""
    shown = Candidate(genome)
    while True:
        copied = without_parts(_reaching(genome, region))
        if _count(genome) + 1 + _count(copied) <= MOST_AREAS and copied.depth <= _MOST_NESTED:
            return genome
        genome = min(_with_one_fewer(genome), key=lambda each: Candidate(each).distance(shown))


def with_area(genome: Genome, region: Region, *, kept: bool) -> Genome:
    """The same picture, whose last area is this one."""
    ellipse = folded_ellipse(genome, region, enclosing=kept)
    if genome.areas and (last := genome.areas[-1]).ellipse == ellipse:
        if (last.held, last.is_inset) == (kept, not kept):
            return genome
        if kept and not last.is_inset and not genome.parts:
            return genome.but(areas=(*genome.areas[:-1], replace(last, held=True)))

    host = _with_room(released(genome), region)
    copy = _reaching(host, region)
    area = Area(copy if kept else without_parts(copy), ellipse, held=kept, is_inset=not kept)
    try:
        return host.but(areas=(*host.areas, area))
    except GenomeError as error:
        raise OptionError(
            "this picture is too full to mark an area, which counts its parts twice "
            f"({error}). Breed one part, or hold those that must stay"
        ) from error
