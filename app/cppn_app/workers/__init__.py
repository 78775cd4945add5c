"""Work on other threads, whose results come back on the GUI thread."""
