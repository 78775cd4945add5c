"""From picks to the next grid. Start at `grids/breeding.py`. Each package uses those below it.

- `editions`: a numbered series of one family.
- `grids`: each way to fill a grid.
- `growth`: parts that come, change and go.
- `children`: one parent's mutants, and two parents' crosses.
- `moves`: single mutations.
- `drafting`: networks under construction.
- `judging`: measures pictures, and chooses among them.

All share the user's `options`. `styling` dresses a form, `conforming` keeps a picture within
its limits, `regions` finds a marked area on the plane, `chance` deals styles and palettes,
and `odds` makes uneven choices.
"""
