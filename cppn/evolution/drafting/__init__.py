"""Networks under construction.

A `draft` knows what each of its nodes sees. `seeding` makes one from nothing, `pruning` keeps it
small, and `glancing` measures many at once, before any is made into a genome.
"""
