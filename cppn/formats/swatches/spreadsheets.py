"""A spreadsheet's rows of colours, under a heading that names the red, green and blue columns."""

import csv
import re
from collections.abc import Sequence
from itertools import product

from cppn.errors import FormatError, quoted

_HEADINGS = ("r", "g", "b"), ("red", "green", "blue")
_MOST_TITLE_LINES = 10
_LEVEL = re.compile(r"(\d{1,3})(?:[.,]0*)?")


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [each.strip() for each in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:
        return []


def _level(row: dict[str, str], name: str, line: int) -> int:
    found = _LEVEL.fullmatch(cell := row.get(name, ""))
    if not found or int(found[1]) > 255:
        raise FormatError(f"on line {line}, {quoted(cell)} is not a whole number from 0 to 255")
    return int(found[1])


def read_columns(lines: Sequence[str]) -> list[str]:
    """Of lines in lower case. It gives none if they have no such heading."""
    tops = enumerate(lines[:_MOST_TITLE_LINES], 1)
    for (top, heading), delimiter, names in product(tops, ",;\t", _HEADINGS):
        columns = _cells(heading, delimiter)
        if set(names) <= set(columns):
            rows = (
                dict(zip(columns, _cells(each, delimiter), strict=False)) for each in lines[top:]
            )
            return [
                "#" + bytes(_level(row, name, line) for name in names).hex()
                for line, row in enumerate(rows, top + 1)
                if any(map(row.get, names))
            ]
    return []
