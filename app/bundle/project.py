"""What pyproject.toml says belongs in the bundle."""

import tomllib
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

RECIPE = Path(__file__).resolve().parent
ROOT = RECIPE.parent.parent
_PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))

NAME: str = _PYPROJECT["project"]["name"]
VERSION: str = _PYPROJECT["project"]["version"]
COMMANDS: dict[str, str] = _PYPROJECT["project"]["scripts"]
PACKAGES: list[Path] = [
    ROOT / folder for folder in _PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]
TITLE = "CPPN Studio"
WINDOW_COMMAND = "cppn-studio"

# Not the cluster extra: its workers need Python in any case.
_REQUIREMENTS: list[str] = [
    *_PYPROJECT["project"]["dependencies"],
    *_PYPROJECT["project"]["optional-dependencies"]["video"],
]


def dependencies() -> dict[str, Distribution]:
    """Those that this platform needs, direct or not."""
    found: dict[str, Distribution] = {}

    def add(requirements: list[str], extras: set[str]) -> None:
        for each in map(Requirement, requirements):
            if not each.marker or any(each.marker.evaluate({"extra": e}) for e in {"", *extras}):
                name = canonicalize_name(each.name)
                if name not in found or each.extras:
                    found[name] = distribution(name)
                    add(found[name].requires or [], each.extras)

    add(_REQUIREMENTS, set())
    return found


def unrelated_modules() -> list[str]:
    """Whatever else is installed, which a dependency's optional import would otherwise bring in."""
    wanted = {NAME, "pyinstaller", *dependencies()}
    return [
        module
        for module, owners in packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, owners)) and module.isidentifier()
    ]
