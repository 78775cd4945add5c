"""The ways in which a form's fields become a picture. Each module here with a `STYLE` is one.

A style's maths and its parameters' ranges are part of the file format: changing them changes
stored pictures.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module

from cppn.styles.kit import Style, StyleGroup

_MODULES = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
_FOUND: list[Style] = [module.STYLE for module in _MODULES if hasattr(module, "STYLE")]

STYLES: Mapping[str, Style] = {
    style.name: style for style in sorted(_FOUND, key=lambda style: (style.direct, style.name))
}
STYLE_GROUPS: Mapping[str, tuple[Style, ...]] = {
    group.value: tuple(style for style in STYLES.values() if style.group is group)
    for group in StyleGroup
}
"""By heading."""
