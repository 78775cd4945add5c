"""Data that ships with CPPN Studio: palettes, the starter gallery and the icon."""
