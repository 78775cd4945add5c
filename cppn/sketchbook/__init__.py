"""The sketchbook: every grid ever shown, in one SQLite file. `steps` makes the grids to store."""

from cppn.sketchbook.records import Favourite, Generation, Picture, Ref, Settings, Step, TreeEntry
from cppn.sketchbook.rescuing import rescue
from cppn.sketchbook.store import Sketchbook, default_path

__all__ = [
    "Favourite",
    "Generation",
    "Picture",
    "Ref",
    "Settings",
    "Sketchbook",
    "Step",
    "TreeEntry",
    "default_path",
    "rescue",
]
