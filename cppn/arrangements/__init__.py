"""The ways in which a part's copies are laid out. Each module here with an `ARRANGEMENT` is one.

What `place` and `cut` compute, and the parameters' ranges, are part of the file format.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module

from cppn.arrangements.kit import Arrangement, ArrangementGroup

_MODULES = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]

ARRANGEMENTS: Mapping[str, Arrangement] = {
    module.ARRANGEMENT.name: module.ARRANGEMENT
    for module in _MODULES
    if hasattr(module, "ARRANGEMENT")
}
ARRANGEMENT_GROUPS: Mapping[str, tuple[Arrangement, ...]] = {
    group.value: tuple(rule for rule in ARRANGEMENTS.values() if rule.group is group)
    for group in ArrangementGroup
}
"""By heading."""
