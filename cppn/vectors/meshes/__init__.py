"""Closed meshes in millimetres. They stand on z = 0, and y runs up the picture."""
