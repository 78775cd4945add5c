"""From a flat picture to a few whole shapes with few nodes."""
