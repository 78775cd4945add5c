"""What stands beside and under the pages."""

PANEL_WIDTH = 384
"""Of Options and of the Gallery, for which the grid leaves room where it can."""
