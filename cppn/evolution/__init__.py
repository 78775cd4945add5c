"""From picks to the next grid.

`seeding`, `moves` and `crossover` make drafts; `proposing` says which to try; `probing` and
`scoring` measure them; and `curation` fills the tiles. `breeding` and `exploring` lead the way.
`growing` and `combining` add parts, and `focusing` breeds one part or one area alone.
`editions` chooses a series from among a picture's `relatives`.
"""
