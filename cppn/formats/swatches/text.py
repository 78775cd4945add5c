"""Colours as text: pasted, or in the files of GIMP, Lospec, Fractint, JASC and Paint.NET."""

import re
from collections.abc import Sequence

from cppn.errors import FormatError
from cppn.formats.swatches.spreadsheets import read_columns
from cppn.formats.swatches.tables import FULL_TABLE, without_padding

MAX_BYTES = 2**20
_PAINT_NET_TABLE = 96

_NUMBERS = r"(\d{1,3})[ \t,;]+(\d{1,3})[ \t,;]+(\d{1,3})(?![\w.])"
_ROW_OF_NUMBERS = re.compile(rf"^[ \t]*{_NUMBERS}", re.MULTILINE)
_MARKED = re.compile(
    rf"(?:#|\b0x)([0-9a-f]{{6}}(?=(?:[0-9a-f]{{2}})?\b)|[0-9a-f]{{3}}\b)|rgba?\(\s*{_NUMBERS}"
    r"|(?<![\w#])([0-9a-f]{6})\b"
)
# Something with a digit in it that was meant for a hex code, but has the wrong length or a typo.
_MISTYPED = re.compile(
    r"(?:#(?!(?:[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})\b)(?=[a-z]*\d)[0-9a-z]{4,7}"
    r"|(?<![\w#.=])(?=[a-f]*\d)(?=\d*[a-f])(?:[0-9a-f]{5}|[0-9a-f]{7}))\b"
)
_WITH_ALPHA = re.compile("[0-9a-f]{8}")


def _from_numbers(numbers: Sequence[str]) -> str:
    if max(map(int, numbers)) > 255:
        raise FormatError(f"{' '.join(numbers)} is no colour: each number runs from 0 to 255")
    return "#" + bytes(map(int, numbers)).hex()


def _colors_in(line: str) -> list[str]:
    found = list(_MARKED.finditer(line))
    has_marks = any(match[5] is None for match in found)
    colors = []
    for match in found:
        if digits := match[1] or match[5]:
            if not (has_marks and digits.isalpha() and match[5]):  # a word, such as "facade"
                colors.append(
                    "#" + (digits if len(digits) == 6 else re.sub("(.)", r"\1\1", digits))
                )
        else:
            colors.append(_from_numbers(match.groups()[1:4]))
    return colors


def _without_alpha(codes: list[str]) -> list[str]:
    """Paint.NET puts it first, and the web last."""
    is_last = all(code.endswith("ff") for code in codes) and not all(
        code.startswith("ff") for code in codes
    )
    colors = ["#" + (code[:6] if is_last else code[2:]) for code in codes]
    return without_padding(colors) if len(colors) == _PAINT_NET_TABLE else colors


def read_text(text: str) -> list[str]:
    if len(text) > MAX_BYTES:
        raise FormatError("it is too long for a palette: the limit is 1 MB")
    lines = text.lower().splitlines()
    uncommented = [word for line in lines for word in line.partition(";")[0].split()]
    if uncommented and all(map(_WITH_ALPHA.fullmatch, uncommented)):
        return _without_alpha(uncommented)
    if not _MARKED.search(text.lower()) and (colors := read_columns(lines)):
        return colors
    if rows := _ROW_OF_NUMBERS.findall("\n".join(lines)):  # what follows them is a colour's name
        colors = [_from_numbers(row) for row in rows]
        is_table = len(colors) == FULL_TABLE or "jasc-pal" in lines[0]
        return without_padding(colors) if is_table else colors
    if typo := _MISTYPED.search(text.lower()):
        raise FormatError(f"{typo[0]} is no colour: a hex code has six digits, from 0 to f")
    by_line = [tuple(colors) for colors in map(_colors_in, lines) if colors]
    if len(by_line) > 1 and min(map(len, by_line)) > 2:
        if len(set(by_line)) > 1:
            raise FormatError(f"it holds {len(by_line)} palettes, one a line: give one of them")
        return list(by_line[0])
    # A line may spell one colour twice, as in "#ff0000 rgb(255, 0, 0)".
    return [color for line in by_line for color in (line if len(set(line)) > 1 else line[:1])]


def write_map(colors: Sequence[str], title: str) -> bytes:
    rows = ("{:3} {:3} {:3} {}\n".format(*bytes.fromhex(color[1:]), color[1:]) for color in colors)
    return "".join(rows).encode()


def write_gpl(colors: Sequence[str], title: str) -> bytes:
    header = f"GIMP Palette\nName: {' '.join(title.split())}\n#\n"
    return header.encode(errors="replace") + write_map(colors, title)


def write_hex(colors: Sequence[str], title: str) -> bytes:
    return "".join(f"{color[1:]}\n" for color in colors).encode()
