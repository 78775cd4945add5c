"""How a PDF says its colours: as sRGB, as a printer's CMYK, as spot inks, or on one plate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cppn.formats.artwork import OPAQUE, Colorants, Film, Spots
from cppn.formats.pdf_file import PdfFile, as_name, as_numbers
from cppn.formats.profiles import PrintersProfile, srgb_profile
from cppn.model.color import hex_to_srgb
from cppn.rendering import Pixels

_DEVICES = {"/DeviceGray": "g", "/DeviceRGB": "rg", "/DeviceCMYK": "k"}


class Paint(NamedTuple):
    space: str
    values: Sequence[float]

    @property
    def fill(self) -> str:
        if operator := _DEVICES.get(self.space):
            return f"{as_numbers(self.values)} {operator}\n"
        return f"{self.space} cs {as_numbers(self.values)} scn\n"

    @property
    def stroke(self) -> str:
        if operator := _DEVICES.get(self.space):
            return f"{as_numbers(self.values)} {operator.upper()}\n"
        return f"{self.space} CS {as_numbers(self.values)} SCN\n"


class Paints:
    """In sRGB. A colour is three bytes, as in a `Drawing`."""

    group = "/DeviceRGB"
    """In which colours are blended."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.spaces: dict[str, str] = {}
        """By name, those that have been used."""

    def _space(self, definition: str) -> str:
        name = f"/Space{len(self.spaces)}"
        self.spaces[name] = f"{self._file.add(definition)} 0 R"
        return name

    def of(self, colors: Pixels) -> list[Paint]:
        return [Paint("/DeviceRGB", each) for each in (colors / OPAQUE).tolist()]

    def solid(self, label: str, color: str) -> Paint:
        """Of the layer with this label and colour."""
        return self.of(np.frombuffer(bytes.fromhex(color[1:]), np.uint8)[None])[0]

    def on_every_plate(self) -> Paint:
        return Paint("/DeviceGray", [0])


class Greys(Paints):
    group = "/DeviceGray"

    def of(self, colors: Pixels) -> list[Paint]:
        return [Paint("/DeviceGray", each) for each in (colors[:, :1] / OPAQUE).tolist()]


class _Process(Paints):
    group = "/DeviceCMYK"

    def __init__(self, file: PdfFile, profile: PrintersProfile) -> None:
        super().__init__(file)
        self._profile = profile

    def of(self, colors: Pixels) -> list[Paint]:
        return [Paint(self.group, own) for own in (self._profile.to_cmyk(colors) / OPAQUE).tolist()]

    def on_every_plate(self) -> Paint:
        tint = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [1 1 1 1] >>"
        return Paint(self._space(f"[/Separation /All /DeviceCMYK {tint}]"), [1])


class _OnFilm(Paints):
    group = "/DeviceCMYK"

    def __init__(self, file: PdfFile, film: Film) -> None:
        super().__init__(file)
        tint = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [1] /C1 [0] >>"
        self._ink = self._space(f"[/Separation {as_name(film.name)} /DeviceGray {tint}]")

    def of(self, colors: Pixels) -> list[Paint]:
        return [Paint(self._ink, each) for each in (1 - colors[:, :1] / OPAQUE).tolist()]

    def on_every_plate(self) -> Paint:
        return Paint(self._ink, [1])


def _shown_on_screen(colors: Sequence[str], overprints: bool) -> str:
    """A program from tints to sRGB. Each ink takes its share of each channel from white.

    If it `overprints`, it takes that share of what the others leave.
    """
    count, steps = len(colors), []
    taking = "neg 1 add mul" if overprints else "sub"
    for done, lacking in enumerate((1 - hex_to_srgb(colors)).T.tolist()):
        steps.append("1")
        steps += (
            f"{count - ink + done} index {own:.5f} mul {taking}" for ink, own in enumerate(lacking)
        )
    return f"{{ {' '.join(steps)} {count + 3} 3 roll {'pop ' * count}}}"


class _InSpots(Paints):
    group = "/DeviceCMYK"

    def __init__(self, file: PdfFile, spots: Spots) -> None:
        super().__init__(file)
        self._inks, self._tints = spots
        names = [ink.name for ink in spots.inks]
        self._plates = [names.index(name) for name in names]  # a colour can come twice
        self._by_label = {ink.label: place for place, ink in enumerate(spots.inks)}
        self._screen = f"[/ICCBased {file.add_stream('/N 3', [srgb_profile()])} 0 R]"
        self._mixtures: dict[tuple[tuple[int, ...], bool], str] = {}

    def _mixture(self, *places: int, overprints: bool = False) -> str:
        if (key := (places, overprints)) not in self._mixtures:
            inks = [self._inks[place] for place in places]
            if len(inks) == 1:
                full = as_numbers(hex_to_srgb([inks[0].color])[0], 5)
                tint = f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [1 1 1] /C1 [{full}] >>"
                definition = f"[/Separation {as_name(inks[0].name)} {self._screen} {tint}]"
            else:
                program = self._file.add_stream(
                    f"/FunctionType 4 /Domain [{'0 1 ' * len(inks)}] /Range [0 1 0 1 0 1]",
                    [_shown_on_screen([ink.color for ink in inks], overprints)],
                )
                names = " ".join(as_name(ink.name) for ink in inks)
                each_alone = " ".join(
                    f"{as_name(self._inks[place].name)} {self.spaces[self._mixture(place)]}"
                    for place in places
                )
                definition = (
                    f"[/DeviceN [{names}] {self._screen} {program} 0 R "
                    f"<< /Colorants << {each_alone} >> >>]"
                )
            self._mixtures[key] = self._space(definition)
        return self._mixtures[key]

    def of(self, colors: Pixels) -> list[Paint]:
        return [self._blend(first, second, share) for first, second, share in colors.tolist()]

    def _blend(self, first: int, second: int, share: int) -> Paint:
        own = self._plates[first]
        if not share or (other := self._plates[second]) == own:
            return Paint(self._mixture(own), [1])
        return Paint(self._mixture(own, other), [1 - share / OPAQUE, share / OPAQUE])

    def solid(self, label: str, color: str) -> Paint:
        place = self._by_label[label]
        # Bare paper is no tint of any ink, which still knocks out what lies under it.
        tints = self._tints.get(place, {self._plates[place]: 1.0}) or {0: 0.0}
        return Paint(self._mixture(*tints, overprints=len(tints) > 1), [*tints.values()])

    def on_every_plate(self) -> Paint:
        """Of those painted so far. The colour All would call for four process plates too."""
        used = sorted({place for places, _ in self._mixtures for place in places})
        return Paint(self._mixture(*used), [1] * len(used)) if used else super().on_every_plate()


def paints_for(file: PdfFile, colorants: Colorants) -> Paints:
    if isinstance(colorants, PrintersProfile):
        return _Process(file, colorants)
    if isinstance(colorants, Film):
        return _OnFilm(file, colorants)
    return _InSpots(file, colorants) if colorants else Paints(file)
