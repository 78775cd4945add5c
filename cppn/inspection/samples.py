"""A plain picture of each arrangement, by which to know it in a list."""

from dataclasses import replace

from cppn.arrangements.kit import Arrangement
from cppn.model.color import Palette
from cppn.model.form import NOWHERE, Figure
from cppn.model.genome import PLAIN_LEVELS, Genome
from cppn.model.parts import Part

_BOLD = {
    "copies": 0.1,
    "fineness": 0.15,
    "cover": 0.55,
    "forks": 0.4,
    "rings": 0,
    "bands": 0.25,
    "leaf": 0.45,
    "stem": 0.6,
    "sprigs": 0,
    "length": 0.65,
    "spread": 0.5,
    "rim": 0.6,
}
"""Positions that read at the size of an icon, for any arrangement that has these parameters."""


def sample_of(rule: Arrangement, ground: str, ink: str) -> Genome:
    palette = Palette.flat(ground, ink)
    plain = Genome((), ("x", "y", "x"), "inks", palette, levels=PLAIN_LEVELS)
    motif = plain.but(figure=Figure("x").exact(), ink=1)
    positions = {each.name: _BOLD[each.name] for each in rule.parameters if each.name in _BOLD}
    part = Part(motif, rule.name, size=0.9).with_parameters(**positions)
    if rule.is_rooted:
        part = replace(part, y=0.9, size=1.8 if rule.clings else 0.9)
    elif rule.is_paired:
        part = replace(part, x=0.5, size=0.55)
    return plain.but(figure=NOWHERE, parts=(part,))
