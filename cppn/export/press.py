"""What a printer asks of a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from cppn.errors import OptionError, quoted, require_range
from cppn.files import PathLike

Inks = Literal["rgb", "spot", "cmyk"]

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
