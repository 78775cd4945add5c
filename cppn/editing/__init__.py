"""Changes that people make to a picture by hand, and that need it measured or drawn."""
