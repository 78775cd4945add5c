"""Each way to fill a grid.

`starting` makes a first one. `breeding` makes the next from a `brood` of children, or by `focusing`
on one part or area. `exploring`, `combining` and `colorways` are the other ways.
"""
