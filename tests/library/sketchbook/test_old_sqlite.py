"""Debian 11 has SQLite 3.34, and a build of it may have no JSON or maths functions."""

import ast
import re

import pytest

from support import ROOT

NEWER_SYNTAX = re.compile(
    r"\bRETURNING\b|\bDROP COLUMN\b|\bMATERIALIZED\b|\bSTRICT\b|->|\b(RIGHT|FULL)( OUTER)? JOIN\b"
    r"|\bDISTINCT FROM\b|ON CONFLICT DO UPDATE|ON CONFLICT.*ON CONFLICT|\btable_list\b",
    re.IGNORECASE | re.DOTALL,
)
KNOWN_TO_3_34 = {"CAST", "coalesce", "count", "max", "integrity_check", "table_info"}
NEWER_METHODS = {"serialize", "deserialize"}
SQL = re.compile(r"\s*(SELECT|INSERT|REPLACE|UPDATE|DELETE|CREATE|ALTER|DROP|PRAGMA|WITH)\b")


def too_new(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr in NEWER_METHODS:
            found.append(node.attr)
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
        texts = [each.value for each in pieces if isinstance(each, ast.Constant)]
        text = " ".join(each for each in texts if isinstance(each, str))
        if SQL.match(text):
            found += [match[0] for match in NEWER_SYNTAX.finditer(text)]
            found += set(re.findall(r"(\w+)\(", text)) - KNOWN_TO_3_34
    return found


def test_no_statement_needs_a_newer_sqlite():
    found = {path: too_new(path.read_bytes()) for path in (ROOT / "cppn").rglob("*.py")}
    assert ROOT / "cppn/sketchbook/schema.py" in found
    assert {name: features for name, features in found.items() if features} == {}


@pytest.mark.parametrize(
    "source",
    [
        '"ALTER TABLE favourite DROP COLUMN aspect"',
        '"INSERT INTO a VALUES (?) " "RETURNING id"',
        'f"SELECT {a} FROM b WHERE id IN (SELECT value FROM json_each(?))"',
        '"SELECT unixepoch()"',
        "connection.serialize()",
    ],
)
def test_newer_features_are_seen(source):
    assert too_new(source)
