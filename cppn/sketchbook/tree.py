"""Lays a sketchbook's generations out as a family tree: time runs right, branches hang below."""

from collections.abc import Sequence

import numpy as np

from cppn.sketchbook.records import TreeEntry


class Tree:
    """Each array has one entry for each entry. Parents are given as indices, and -1 for none."""

    def __init__(self, entries: Sequence[TreeEntry]) -> None:
        self.entries = entries
        self.index: dict[int, int] = {}
        self.children: list[list[int]] = [[] for _ in entries]
        parents, columns = [], [0] * len(entries)
        for index, entry in enumerate(entries):
            parents.append(parent := self.index.get(entry.parent or 0, -1))
            self.index[entry.id] = index
            if parent >= 0:
                self.children[parent].append(index)
                columns[index] = columns[parent] + 1
        self.parents, self.columns = np.array(parents, int), np.array(columns, int)
        self.lanes = self._lanes(parents, columns)

    def _lanes(self, parents: list[int], columns: list[int]) -> np.ndarray:
        reach = columns.copy()
        for index in reversed(range(len(parents))):
            if parents[index] >= 0:
                reach[parents[index]] = max(reach[parents[index]], reach[index])
        lanes = np.zeros(len(parents), int)
        lowest = np.full(max(columns, default=0) + 1, -1)
        starts = [index for index, parent in enumerate(parents) if parent < 0][::-1]
        while starts:  # later forks first, so that no branch has to cross another
            line = [starts.pop()]
            while children := self.children[line[-1]]:
                line.append(max(children, key=reach.__getitem__))
                starts += [child for child in reversed(children) if child != line[-1]]
            span = slice(columns[line[0]], columns[line[-1]] + 1)
            lanes[line] = lowest[span] = lowest[span].max() + 1
        return lanes

    def line_to(self, id: int) -> np.ndarray:
        """Which entries are this generation or lead to it."""
        on_line, parents = np.zeros(len(self.entries), bool), self.parents.tolist()
        index = self.index.get(id, -1)
        while index >= 0:
            on_line[index], index = True, parents[index]
        return on_line
