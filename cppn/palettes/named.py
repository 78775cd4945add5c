"""Palettes that have names: the built-in ones, and those that the user keeps."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from pathlib import Path

import msgspec

from cppn.errors import FormatError, OptionError
from cppn.files import atomic_write, data_folder, make_folder, reading
from cppn.model.color import Palette


@cache
def built_in() -> Mapping[str, Palette]:
    text = resources.files("cppn_resources").joinpath("palettes.json").read_bytes()
    listed = json.loads(text)
    gradients = {name: Palette.even(colors) for name, colors in listed["gradients"].items()}
    return gradients | {name: Palette.flat(*colors) for name, colors in listed["flat"].items()}


def _own_file() -> Path:
    return data_folder() / "palettes.json"


def own() -> dict[str, Palette]:
    """Read afresh each time, since the window and the command line share them."""
    if not _own_file().exists():
        return {}
    with reading(_own_file()) as stream:
        try:
            return msgspec.convert(json.load(stream), dict[str, Palette])
        except (ValueError, msgspec.ValidationError) as error:
            raise FormatError(f"your palettes cannot be read ({error})") from None


def _store(palettes: Mapping[str, Palette]) -> None:
    make_folder(data_folder())
    with atomic_write(_own_file()) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(palettes)))


def named(name: str) -> Palette | None:
    """In any letter case."""
    for collection in (built_in, own):
        for title, palette in collection().items():
            if title.casefold() == name.strip().casefold():
                return palette
    return None


def keep(name: str, palette: Palette) -> None:
    """Add it to the user's own. A name that another palette has is refused."""
    if not name.strip() or not name.isprintable() or name.strip().lower() == "none":
        raise OptionError(f"a palette cannot be called {name!r}")
    if (taken := named(name)) is None:
        _store(own() | {name.strip(): palette})
    elif taken != palette:
        raise OptionError(f"another palette is already called {name!r}")


def forget(name: str) -> None:
    kept = own()
    others = {title: each for title, each in kept.items() if title.casefold() != name.casefold()}
    if others == kept:
        raise OptionError(f"none of your palettes is called {name!r}")
    _store(others)
