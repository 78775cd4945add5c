"""Mutations.

A move on a form changes a draft by an `amount`. Given the same random numbers, a smaller amount
makes a smaller change of the same kind, which is how breeding aims for a visible distance. Each
leaves its nodes' sums about as wide as a new form's, so that a lineage does not age.
"""

from collections.abc import Callable

from cppn.evolution.drafting.draft import Draft

Move = Callable[[Draft, float], None]
