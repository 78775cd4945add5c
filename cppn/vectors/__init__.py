"""Flat pictures as curves: `outlines` of each ink, or `strokes` for a pen."""
