"""One parent's mutants, and two parents' crosses.

`parents` makes a pick ready, with its marked `areas`, and `following` says what kinds of child it
should have. `proposing` and `crossover` make them, and `auditioning` finishes only the promising.
"""
