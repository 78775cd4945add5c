"""What fills the window: the grid, the history and the inspector."""
