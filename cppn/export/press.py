"""What a printer asks of a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from cppn.errors import OptionError, quoted, require_range
from cppn.files import PathLike
from cppn.formats.profiles import check_printers_profile
from cppn.model.genome import Genome
from cppn.rendering.scene.inking import Inking

Inks = Literal["rgb", "spot", "cmyk"]

HOLDERS = {"spot": ("PDF",), "cmyk": ("PDF", "TIFF", "JPEG")}
"""The formats that can hold a whole picture in such inks."""
MOST_BLEED, MOST_MARGIN, MOST_TRAP = 100, 1000, 3
_LONGEST_NAME = 63  # in bytes, as Acrobat and many RIPs have it
_RESERVED_NAMES = ("all", "none")  # in PDF, every plate and no plate


@dataclass(frozen=True, kw_only=True)
class Press:
    """Lengths are in millimetres. As it stands, it changes nothing."""

    bleed: float = 0.0
    """How far the picture runs on beyond the trim."""
    margin: float = 0.0
    """Bare paper between the picture and the trim."""
    marks: bool = False
    """Crop and registration marks, outside the bleed."""
    inks: Inks = "rgb"
    profile: PathLike | None = None
    """The printer's ICC profile, which CMYK needs."""
    trap: float = 0.0
    """How far each ink runs on under a darker one."""
    names: Mapping[int | str, str] = field(default_factory=dict, hash=False)
    """Of inks, each by its number or by its colour as `#rrggbb`."""

    @property
    def has_lengths(self) -> bool:
        return bool(self.bleed or self.margin or self.marks or self.trap)

    def name_for(self, number: int, color: str) -> str:
        """Empty if it has been given none."""
        given = {str(key).lower(): name.strip() for key, name in self.names.items()}
        return given.get(color.lower()) or given.get(str(number), "")

    def check(self) -> None:
        require_range("a bleed in millimetres", self.bleed, 0, MOST_BLEED)
        require_range("a margin in millimetres", self.margin, 0, MOST_MARGIN)
        require_range("a trap in millimetres", self.trap, 0, MOST_TRAP)
        if self.inks not in get_args(Inks):
            raise OptionError(f"inks must be one of {', '.join(get_args(Inks))}")
        if self.inks == "cmyk" and not self.profile:
            raise OptionError("CMYK needs your printer's ICC profile: ask them for its .icc file")
        if self.profile and self.inks != "cmyk":
            raise OptionError("a printer's profile is for CMYK inks")
        for key, name in self.names.items():
            if not re.fullmatch(r"#[0-9a-f]{6}|[1-9][0-9]*", str(key).lower()):
                raise OptionError(f"{quoted(str(key))} is neither an ink's number nor #rrggbb")
            if name.strip().lower() in _RESERVED_NAMES or not name.isprintable():
                raise OptionError(f"an ink cannot be named {quoted(name)}")
            if len(name.encode()) > _LONGEST_NAME:
                raise OptionError(f"{quoted(name)} is too long for an ink's name")

    def check_for(self, genome: Genome, kind: str, depth: int, *, as_plates: bool) -> None:
        """Raises OptionError if this format cannot hold it, or FormatError for a wrong profile."""
        inks = Inking(genome, self.name_for).inks if self.names else []
        names = [name for name, _ in sorted({(ink.given_name, ink.color) for ink in inks}) if name]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise OptionError(f"two inks are named {quoted(twice)}, and would print on one plate")
        if self.profile:
            check_printers_profile(self.profile)
            if depth != 8:
                raise OptionError("CMYK has 8 bits")
        if as_plates:
            if self.profile and kind == "SVG":
                raise OptionError("CMYK plates are PNG, TIFF or PDF")
        elif kind not in HOLDERS.get(self.inks, [kind]):
            formats = " or ".join(HOLDERS[self.inks])
            raise OptionError(f"{self.inks} inks need {formats}, or separations, and not {kind}")
        elif self.trap and self.inks == "rgb" and kind not in ("SVG", "PDF"):
            raise OptionError(f"a {kind} in RGB has no plates to trap: use separations, or CMYK")
