"""From a picture to the strokes of a few pens. All lengths here are in millimetres."""
