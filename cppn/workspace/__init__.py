"""What the window shows, and every change to it, recovery included. Commands use it too."""

from cppn.workspace.editor import Editor
from cppn.workspace.favourites import Favourites
from cppn.workspace.running import Runner
from cppn.workspace.workspace import Activity, Workspace

__all__ = ["Activity", "Editor", "Favourites", "Runner", "Workspace"]
