"""For a 3D printer, a router or a renderer: the solid, or a map of it."""

from dataclasses import replace

from cppn.export import Cut, Job
from cppn.export.cutting import LARGEST_SIDE, THINNEST
from cppn.export.loupe import pixels_around
from cppn_app.dialogs.purposes.kit import Field, Offer, Proof, Subject, View, as_made, length
from cppn_app.dialogs.purposes.laser import sheets_field

_DEEP = ("PNG, 16 bits", "TIFF, 16 bits")


def _fields() -> dict[str, Field]:
    return {
        "rise": length(
            "Rise", "From its lowest to its highest", None, LARGEST_SIDE, unset="To suit"
        ),
        "base": length(
            "Base", "Its thickness where it is lowest", Cut().base, LARGEST_SIDE, least=THINNEST
        ).habit(),
        "sheets": sheets_field(),
    }


def _prove_map(subject: Subject, side: int, job: Job) -> Proof:
    genome, size, _ = subject
    width, height = size.raster_for(genome)[:2]
    scale = min(side / max(width, height), 1)
    small = replace(
        size,
        width=max(round(scale * width), 1),
        height=max(round(scale * height), 1),
        repeat=size.repeat and scale * size.repeat,
    )
    return Proof([View("Map", pixels_around(genome, small, 0j, side, job.cancel))])


OFFERS = (
    Offer("A solid", "picture", ("STL",), _fields, as_made("Solid")),
    Offer("Height map", "height", _DEEP, prove=_prove_map),
    Offer("Normal map", "normal", ("PNG", "TIFF", *_DEEP), prove=_prove_map),
)
