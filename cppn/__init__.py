"""Breed pictures drawn by small networks. Names load on first use, so importing this is free."""

from importlib import import_module
from typing import TYPE_CHECKING

from cppn.errors import (
    Cancelled,
    CppnError,
    FormatError,
    GenomeError,
    OptionError,
    SketchbookError,
    WriteError,
)

if TYPE_CHECKING:
    from cppn.arrangements import ARRANGEMENTS
    from cppn.editing.blending import blended
    from cppn.editing.retouching import erased, pulled
    from cppn.editing.titles import with_title
    from cppn.evolution.editions.edition import Edition, edition
    from cppn.evolution.grids.breeding import breed
    from cppn.evolution.grids.colorways import colorways
    from cppn.evolution.grids.combining import combine
    from cppn.evolution.grids.exploring import explore
    from cppn.evolution.grids.starting import first_generation
    from cppn.evolution.growth.growing import with_part
    from cppn.evolution.options import PRESETS, Options, Region
    from cppn.evolution.styling import with_style
    from cppn.formats.loading import load, save
    from cppn.model.activations import FUNCTIONS
    from cppn.model.color import Palette
    from cppn.model.editing import with_palette
    from cppn.model.genome import Genome
    from cppn.model.network import Node
    from cppn.model.outline import Outline
    from cppn.model.parts import Part
    from cppn.model.view import View
    from cppn.motion.choosing import with_motion
    from cppn.rendering import render, render_many, render_signals
    from cppn.sketchbook import Sketchbook
    from cppn.sketching import from_sketch
    from cppn.styles import STYLES

_HOMES = {
    "ARRANGEMENTS": "arrangements",
    "Part": "model.parts",
    "combine": "evolution.grids.combining",
    "with_part": "evolution.growth.growing",
    "FUNCTIONS": "model.activations",
    "Palette": "model.color",
    "with_palette": "model.editing",
    "breed": "evolution.grids.breeding",
    "first_generation": "evolution.grids.starting",
    "explore": "evolution.grids.exploring",
    "PRESETS": "evolution.options",
    "Options": "evolution.options",
    "Region": "evolution.options",
    "with_style": "evolution.styling",
    "load": "formats.loading",
    "save": "formats.loading",
    "Genome": "model.genome",
    "Node": "model.network",
    "Outline": "model.outline",
    "with_title": "editing.titles",
    "View": "model.view",
    "STYLES": "styles",
    "render": "rendering",
    "render_many": "rendering",
    "render_signals": "rendering",
    "Sketchbook": "sketchbook",
    "from_sketch": "sketching",
    "with_motion": "motion.choosing",
    "colorways": "evolution.grids.colorways",
    "edition": "evolution.editions.edition",
    "Edition": "evolution.editions.edition",
    "erased": "editing.retouching",
    "pulled": "editing.retouching",
    "blended": "editing.blending",
}

__all__ = [
    "ARRANGEMENTS",
    "FUNCTIONS",
    "PRESETS",
    "STYLES",
    "Cancelled",
    "CppnError",
    "Edition",
    "FormatError",
    "Genome",
    "GenomeError",
    "Node",
    "OptionError",
    "Options",
    "Outline",
    "Palette",
    "Part",
    "Region",
    "Sketchbook",
    "SketchbookError",
    "View",
    "WriteError",
    "blended",
    "breed",
    "colorways",
    "combine",
    "edition",
    "erased",
    "explore",
    "first_generation",
    "from_sketch",
    "load",
    "pulled",
    "render",
    "render_many",
    "render_signals",
    "save",
    "with_motion",
    "with_palette",
    "with_part",
    "with_style",
    "with_title",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cppn' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"cppn.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
