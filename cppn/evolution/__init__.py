"""From picks to the next grid.

`seeding`, `moves` and `crossover` make drafts; `proposing` says which to try; `glancing`, `probing`
and `scoring` measure them; `auditioning` finishes the best; and `curation` fills the tiles.
`growth` adds, changes and crosses parts, and `growing` and `combining` add one that the user gives.
`following` shares out a grid, which `starting` or a `brood` then fills, and `likeness` orders.
`breeding` and `exploring` lead the way, and `focusing` breeds one part or one area alone.
`editions` chooses a series from among a picture's `relatives`.
"""
