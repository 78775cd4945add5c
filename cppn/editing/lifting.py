"""Makes what a picture draws itself into one of its parts, over bare ground."""

from dataclasses import replace

from cppn.errors import GenomeError
from cppn.model.form import NOWHERE, Form
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.symmetry import NONE
from cppn.model.tree import Path
from cppn.rendering.scene.layout import is_cut, site_of
from cppn.rendering.scene.shapes import own_frame

_SEED = 0x11F7  # so that the lifted parts of related pictures are kin


def can_lift(genome: Genome) -> bool:
    return not (genome.is_bare or genome.symmetry.pattern)


def _stands_alone(host: Genome, part: Part) -> bool:
    """A sea does, or a moon on a sky. A head stays with its body."""
    is_free = is_cut(part) or not host.figure
    return (
        is_free
        and not host.symmetry.pattern
        and part.rule.twins == "none"
        and part.lies != "inside"
    )


def lifted(genome: Genome) -> Genome:
    """The same picture, in which its own drawing can now be moved, held or deleted."""
    if not can_lift(genome):
        raise GenomeError("only a picture that is no pattern, and is not bare, can become a part")
    return on_bare_ground(genome)


def on_bare_ground(genome: Genome) -> Genome:
    """A pattern looks the same, but is no longer one repeat."""
    ground = Genome(
        form=Form((), ("bias",) * len(genome.outputs), figure=NOWHERE),
        look=genome.look,
        canvas=replace(genome.canvas, symmetry=NONE, view=genome.frame),
        motion=genome.motion and replace(genome.motion, movements=()),
    )

    def on_ground(part: Part, place: complex, size: float) -> Part:
        return replace(part, size=size, lies="before").at(place)

    def freed(lies: str) -> list[Part]:
        free = (each for each in genome.parts if each.lies == lies and _stands_alone(genome, each))
        sites = ((each, site_of(genome, each)) for each in free)
        return [on_ground(each, site.anchor, site.size) for each, site in sites]

    own = genome.but(parts=tuple(each for each in genome.parts if not _stands_alone(genome, each)))
    whole = on_ground(Part(own, seed=_SEED).with_parameters(veil=1), *own_frame(own))
    return ground.but(parts=(*freed("behind"), whole, *freed("before")))


def path_of_lifted(genome: Genome) -> Path:
    """Empty if it has no such part."""
    return next(((at,) for at, part in enumerate(genome.parts) if part.seed == _SEED), ())
