"""Marks as curves. None is traced: each is written as the shape that it is."""
