"""The CPPN Studio window."""
