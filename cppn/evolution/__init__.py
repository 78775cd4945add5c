"""Breeding: `seeding` starts pictures, moves and `crossover` vary them, `curation` chooses."""
