"""Which settings each output has. The commands refuse the others, and the dialog hides them."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from cppn.export.checking import FORMATS
from cppn.export.cutting import Cut
from cppn.export.job import Job
from cppn.export.logo import Logo
from cppn.export.plot import Plot
from cppn.export.press import Press
from cppn.export.printing import VECTORS, Content, Print
from cppn.model.genome import Genome
from cppn.rendering import Pixels

Record = TypeVar("Record", Press, Plot, Logo, Cut)

_OF_PIXELS = {"samples", "depth", "dither"}
_OF_A_PAGE = {"bleed", "margin", "marks"}
_OWN = {
    "picture": {"transparent", *_OF_A_PAGE},
    "separations": {"transparent", "inks", "names", "trap", *_OF_A_PAGE},
    "indexed": {"transparent"},
    "logo": {"least", "one_color", "fit", "clear_space"},
    "strokes": {"pen", "pens", "fill", "spacing", "paper", "speed", "margin"},
    "sheets": {"least", "frame", "hole", "bridges", "sheets"},
}
_OF_A_SOLID = {"base", "rise", "sheets"}
_WITH_CMYK = ("PDF", "TIFF", "JPEG")


class Made(Protocol):
    """A plot, a logo, a stack or a solid, as its file will have it."""

    @property
    def summary(self) -> str: ...

    def preview(self, longer_side: int, /) -> Pixels: ...


class Output(NamedTuple):
    content: str
    """A print's content, or `separations`."""
    suffix: str

    @property
    def kind(self) -> str:
        return FORMATS[self.suffix.lower()]

    @property
    def is_folder(self) -> bool:
        """Whether one picture gives several files."""
        return self.content in ("separations", "sheets")

    @property
    def has_pixels(self) -> bool:
        """Whether the picture's own pixels show what it will be, as they do of plain curves."""
        return self.content not in ("strokes", "logo", "sheets") and self.kind != "STL"

    def settings(self, inks: str = "rgb") -> set[str]:
        """The names of those that make a difference to it, when it is printed in these inks."""
        if self.kind == "STL":
            return set(_OF_A_SOLID)
        names = set(_OWN.get(self.content, ()))
        if self.kind not in (*VECTORS, "DXF") or (self.kind == "PDF" and inks == "cmyk"):
            names |= _OF_PIXELS
        if self.content == "picture" and self.kind in _WITH_CMYK:
            names.add("inks")
        if self.content == "picture" and (self.kind == "SVG" or inks == "spot"):
            names |= {"names", "trap"}
        if "inks" in names and inks == "cmyk":
            names = (names | {"profile"}) - {"names", "trap"}
        return names

    def is_traced(self, genome: Genome, size: Print) -> bool:
        """Whether it is the picture as curves."""
        return self.content in ("picture", "separations") and size.is_curves(genome, self.kind)

    def print_with(self, given: Mapping[str, Any], size: Print = Print()) -> Print:
        """Settings that it does not have are left out. Lengths are in millimetres."""
        has = self.settings(given.get("inks", "rgb"))
        values = {name: value for name, value in given.items() if name in has}
        content = cast(Content, "picture" if self.content == "separations" else self.content)
        own = {name: values[name] for name in values.keys() & {"transparent", *_OF_PIXELS}}
        size = replace(size, content=content, press=_record(Press, values), **own)
        if content == "logo":
            margin = {"margin": values["clear_space"]} if "clear_space" in values else {}
            return replace(size, logo=_record(Logo, values | margin))
        return replace(size, plot=_record(Plot, values), cut=_record(Cut, values))

    def made(self, genome: Genome, size: Print, job: Job = Job()) -> Made | None:
        """None if it is a plain picture. Each of these is slow to import, and keeps its last."""
        if self.content == "strokes":
            from cppn.export.plotting import plotted

            return plotted(genome, size, job)
        if self.content == "logo":
            from cppn.export.logos import traced

            return traced(genome, size, job)
        if self.content == "sheets":
            from cppn.export.sheets import cut_out

            return cut_out(genome, size, job)
        if self.kind == "STL":
            from cppn.export.solids import solid_of

            return solid_of(genome, size, job)
        return None


def _record(record: type[Record], values: Mapping[str, Any]) -> Record:
    return record(**{f.name: values[f.name] for f in fields(record) if f.name in values})
