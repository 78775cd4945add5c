"""Every grid so far, a row for each new start. Only what is in view is read or painted."""

from cppn_app.pages.history.page import History

__all__ = ["History"]
