"""Where palettes come from: names, pasted text, palette files, photos, pictures and chance."""

from cppn.palettes.chance import random_palette
from cppn.palettes.named import built_in, forget, keep, own
from cppn.palettes.sources import (
    export,
    find,
    from_clipboard,
    from_photo,
    from_text,
    load,
    of_genome,
)

__all__ = [
    "built_in",
    "export",
    "find",
    "forget",
    "from_clipboard",
    "from_photo",
    "from_text",
    "keep",
    "load",
    "of_genome",
    "own",
    "random_palette",
]
