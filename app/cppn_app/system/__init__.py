"""The machine that the window runs on."""
