"""Arranges a sketchbook's generations as family trees, one row for each new start.

In a row, time runs right through columns, and branches hang below in lanes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

import numpy as np

from cppn.sketchbook.records import Ref, TreeEntry


class TreeStep(NamedTuple):
    """One generation, or a folded run of edits."""

    entries: Sequence[TreeEntry]
    run: Sequence[TreeEntry]
    """The run of two or more edits that it is, or is a part of. Otherwise empty."""
    stars: Sequence[Ref]

    @property
    def entry(self) -> TreeEntry:
        """The generation that it leads to."""
        return self.entries[-1]

    @property
    def is_folded(self) -> bool:
        return len(self.entries) > 1

    @property
    def cover(self) -> Ref:
        return self.stars[0] if self.stars else Ref(self.entry.id, self.entry.cover)


class Row(NamedTuple):
    """A new start, and all that came of it."""

    start: TreeEntry
    number: int
    """The oldest is 1."""
    steps: range
    """Indices into the tree's steps."""
    grid_count: int
    stars: Sequence[Ref]


def _families(entries: Iterable[TreeEntry]) -> list[list[TreeEntry]]:
    """Oldest first. A start's parent is only where Undo leads, so it is no relation."""
    families: list[list[TreeEntry]] = []
    family_of: dict[int | None, list[TreeEntry]] = {}
    for entry in entries:
        family = None if entry.is_start else family_of.get(entry.parent)
        if family is None:
            families.append(family := [])
        family.append(entry)
        family_of[entry.id] = family
    return families


def _runs(family: Sequence[TreeEntry], current: int | None) -> list[list[TreeEntry]]:
    """Edits that follow one another, and every other generation by itself.

    A run ends at a fork and at the current generation, so that folding hides neither.
    """
    child_counts: defaultdict[int | None, int] = defaultdict(int)
    for entry in family:
        child_counts[entry.parent] += 1
    runs: list[list[TreeEntry]] = []
    ending_at: dict[int | None, list[TreeEntry]] = {}
    for entry in family:
        is_edit = entry.action == "edit"
        run = ending_at.get(entry.parent) if is_edit else None
        if run is None:
            runs.append(run := [])
        run.append(entry)
        if is_edit and entry.id != current and child_counts[entry.id] == 1:
            ending_at[entry.id] = run
    return runs


def _lanes(steps: range, children: list[list[int]], columns: list[int]) -> list[int]:
    """For the steps of one row. The longest line of descent runs straight."""
    reach: dict[int, int] = {}
    for index in reversed(steps):
        reach[index] = max((reach[child] for child in children[index]), default=columns[index])
    lanes: dict[int, int] = {}
    lowest = [-1] * (reach[steps.start] + 1)
    branches = [steps.start]
    while branches:  # later forks first, so that no branch has to cross another
        line = [branches.pop()]
        while following := children[line[-1]]:
            line.append(max(following, key=reach.__getitem__))
            branches += [child for child in reversed(following) if child != line[-1]]
        span = slice(columns[line[0]], columns[line[-1]] + 1)
        lane = max(lowest[span]) + 1
        lowest[span] = [lane] * len(line)
        lanes.update(dict.fromkeys(line, lane))
    return [lanes[index] for index in steps]


class Tree:
    """Rows come newest first. Each array has one item for each step."""

    def __init__(
        self,
        entries: Sequence[TreeEntry],
        current: int | None = None,
        stars: Iterable[Ref] = (),
        unfolded: Set[int] = frozenset(),
    ) -> None:
        """A run of edits is folded unless one of its ids is in `unfolded`."""
        self.entries = entries
        self.rows: list[Row] = []
        self.steps: list[TreeStep] = []
        self.index: dict[int | None, int] = {}
        """For each generation's id, the step that holds it."""
        self._stars: defaultdict[int, list[Ref]] = defaultdict(list)
        for star in stars:
            self._stars[star.generation].append(star)
        for number, family in reversed(list(enumerate(_families(entries), 1))):
            self._add_row(number, family, current, unfolded)
        self.current = self.index.get(current)
        self._arrange()

    def _stars_of(self, entries: Sequence[TreeEntry]) -> list[Ref]:
        """Those of later generations first."""
        return [star for entry in reversed(entries) for star in self._stars.get(entry.id, ())]

    def _add_row(
        self, number: int, family: Sequence[TreeEntry], current: int | None, unfolded: Set[int]
    ) -> None:
        first = len(self.steps)
        for run in _runs(family, current):
            is_unfolded = any(entry.id in unfolded for entry in run)
            for entries in [[entry] for entry in run] if is_unfolded else [run]:
                for entry in entries:
                    self.index[entry.id] = len(self.steps)
                stars = self._stars_of(entries)
                self.steps.append(TreeStep(entries, run if len(run) > 1 else (), stars))
        steps = range(first, len(self.steps))
        self.rows.append(Row(family[0], number, steps, len(family), self._stars_of(family)))

    def _arrange(self) -> None:
        count = len(self.steps)
        self.children: list[list[int]] = [[] for _ in range(count)]
        parents, columns, lanes = [-1] * count, [0] * count, []
        for row in self.rows:
            for index in row.steps[1:]:
                parent = parents[index] = self.index[self.steps[index].entries[0].parent]
                self.children[parent].append(index)
                columns[index] = columns[parent] + 1
            lanes += _lanes(row.steps, self.children, columns)
        self.parents = np.array(parents, int)
        """-1 for the first of a row."""
        self.columns, self.lanes = np.array(columns, int), np.array(lanes, int)
        self.row_of = np.repeat(np.arange(len(self.rows)), [len(row.steps) for row in self.rows])
        self.starred = np.array([bool(step.stars) for step in self.steps], bool)
        self.on_line = np.zeros(count, bool)
        """Whether it is the current step, or leads to it."""
        index = -1 if self.current is None else self.current
        while index >= 0:
            self.on_line[index], index = True, parents[index]

    def row_holding(self, index: int) -> Row:
        return self.rows[int(self.row_of[index])]

    # Moving about. Each gives a step, which is the same one if there is nowhere to go.

    def before(self, index: int) -> int:
        return index if self.parents[index] < 0 else int(self.parents[index])

    def after(self, index: int) -> int:
        return min(self.children[index], key=self.lanes.__getitem__, default=index)

    def row_start(self, index: int) -> int:
        return self.row_holding(index).steps.start

    def row_end(self, index: int) -> int:
        """The step that was made last."""
        return max(self.row_holding(index).steps, key=lambda each: self.steps[each].entry.id)
