"""The starter gallery: pictures bred with CPPN Studio, to branch from."""

from collections.abc import Mapping
from functools import cache
from importlib import resources

from cppn.formats import genome_json
from cppn.model.genome import Genome


@cache
def starters() -> Mapping[str, Genome]:
    """By title."""
    files = resources.files("cppn_resources").joinpath("starters").iterdir()
    return {
        file.name.removesuffix(".cppn").replace("-", " ").capitalize(): genome_json.decode(
            file.read_bytes()
        )
        for file in sorted(files, key=lambda file: file.name)
        if file.name.endswith(".cppn")
    }
